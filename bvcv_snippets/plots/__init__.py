"""The book's figures. Each chapter's own are in a module beside this."""

from typing import Any, SupportsFloat

import matplotlib.pyplot as plt
from cycler import cycler
from matplotlib.axes import Axes

from bvcv_snippets import palette
from bvcv_snippets.palette import GREY, INK

# At this width, 11-point text is still readable on a phone.
WIDTH = 5.2

_STYLE: dict[Any, Any] = {
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.titley": 1,  # or matplotlib searches for room at each draw
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.facecolor": "none",
    "axes.prop_cycle": cycler(
        color=[palette.BLUE, palette.ORANGE, palette.GREEN]
    ),
    "text.color": INK,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "lines.markersize": 5,
}


def panels(
    rows: int = 1,
    columns: int = 1,
    *,
    height: float = 3.2,
    **options: Any,
) -> Any:
    """The axes of a new figure in the book's style and width.

    `options` go to `plt.subplots`, whose second result this is.
    """
    plt.rcParams.update(_STYLE)
    size = (WIDTH, height)
    return plt.subplots(
        rows, columns, figsize=size, layout="constrained", **options
    )[1]


def label(
    ax: Axes,
    x: SupportsFloat,
    y: SupportsFloat,
    text: str,
    color: str = INK,
    *,
    dx: float = 4,
    dy: float = 0,
) -> None:
    """Name a line beside (x, y), `dx` and `dy` points away from it."""
    ax.annotate(
        text,
        (float(x), float(y)),
        xytext=(dx, dy),
        textcoords="offset points",
        color=color,
        ha="left" if dx > 0 else "right" if dx < 0 else "center",
        va="bottom" if dy > 0 else "top" if dy < 0 else "center",
    )
