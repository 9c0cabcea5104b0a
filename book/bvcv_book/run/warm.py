"""Imported by the process that kernels are forked from: what spares each of them work."""

import sys
from contextlib import suppress
from importlib import import_module

lazy from matplotlib.figure import Figure

lazy from bvcv_book.run.drawing import svg
lazy from bvcv_book.run.ticks import copy_new_ticks

# What a shell imports only as it starts, or as it first shows a figure.
for name in ("application", "oinspect", "pylabtools"):
    import_module(f"IPython.core.{name}")
import_module("bvcv_book.explorers.record")
import_module("bvcv_kit.marking")

if "matplotlib.pyplot" in sys.modules:
    copy_new_ticks()
    import_module("bvcv_kit.explore.still")
    # A first drawing takes twice as long as the next. If it fails, a page will say why.
    with suppress(Exception):
        figure = Figure(layout="constrained")
        figure.subplots().set(xlabel="$x$")
        svg(figure)
