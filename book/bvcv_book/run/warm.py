"""Imported by the process that kernels are forked from: work that each would otherwise repeat."""

import sys
from contextlib import suppress
from importlib import import_module

lazy from matplotlib.figure import Figure

lazy from bvcv_book.run.drawing import svg

# What a shell imports only as it starts, or as it first shows a figure.
for name in ("application", "oinspect", "pylabtools"):
    import_module(f"IPython.core.{name}")

if "matplotlib.pyplot" in sys.modules:
    # A first drawing takes twice as long as the next. If it fails, a page will say why.
    with suppress(Exception):
        figure = Figure(layout="constrained")
        figure.subplots().set(xlabel="$x$")
        svg(figure)
