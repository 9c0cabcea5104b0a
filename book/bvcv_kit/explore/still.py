"""One frame drawn with matplotlib, for print, downloads and pages without JavaScript."""

import textwrap
from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from bvcv_kit.explore.frame import Frame
from bvcv_kit.explore.marks import Mark
from bvcv_kit.explore.panel import Floats, Panel
from bvcv_kit.explore.style import GREY, INK, Style

_WIDTH = 5.2
_CHARACTERS_A_LINE = 62
_LINE_HEIGHT = 0.19
_RC: dict[Any, Any] = {
    "font.size": 11,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.facecolor": "none",
    "axes.titley": 1,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
}


def draw_still(panels: Mapping[str, Panel], frame: Frame, setting: Mapping[str, str]) -> Figure:
    """The panels one above another, with the setting over them and the figures under them."""
    above, below = _wrapped(setting), _wrapped(frame.figure_texts)
    heights = [panel.height * (2.9 if len(panels) == 1 else 2.3) for panel in panels.values()]
    size = (_WIDTH, sum(heights) + _LINE_HEIGHT * len(above + below))
    with plt.rc_context(_RC):
        figure = plt.figure(figsize=size, layout="constrained", facecolor="none")
        plt.close(figure)
        column = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
        for ax, (name, panel) in zip(column, panels.items(), strict=True):
            _draw_axes(ax, panel)
            for order, mark in enumerate(frame.marks[name]):
                _draw_mark(ax, panel, mark, 3 + order)
            _draw_heading(ax, panel, frame.marks[name])
        figure.suptitle("\n".join(above), x=0.01, ha="left", fontsize=10, color=GREY)
        figure.supxlabel("\n".join(below), x=0.01, ha="left", fontsize=10)
    return figure


def _wrapped(values: Mapping[str, str]) -> list[str]:
    pairs = (
        f"{label}: {text}".replace(" ", "\N{NO-BREAK SPACE}") for label, text in values.items()
    )
    return textwrap.wrap("    ".join(pairs), _CHARACTERS_A_LINE, break_on_hyphens=False)


def _draw_axes(ax: Axes, panel: Panel) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel=panel.x.label, ylabel=panel.y.label)
    ax.set_box_aspect(panel.aspect)
    for own, axis, side in ((panel.x, ax.xaxis, "bottom"), (panel.y, ax.yaxis, "left")):
        places = np.clip([place for place, _ in own.ticks], 0, 1)
        axis.set_ticks(places, [text for _, text in own.ticks], parse_math=False)
        ax.spines[side].set_visible(bool(own.ticks))


def _draw_heading(ax: Axes, panel: Panel, marks: tuple[Mark, ...]) -> None:
    key = {mark.style.label: _swatch(mark) for mark in marks if mark.style.label}
    if not key:
        ax.set_title(panel.title, loc="left", fontsize=11)
        return
    columns = max(1, 52 // (max(map(len, key)) + 5))
    ax.legend(
        key.values(),
        key.keys(),
        title=panel.title or None,
        alignment="left",
        loc="lower center" if panel.aspect else "lower left",
        bbox_to_anchor=(0.5 if panel.aspect else 0, 1),
        ncols=columns,
        frameon=False,
        fontsize=10,
        borderpad=0,
        borderaxespad=0.3,
        columnspacing=1.1,
        handlelength=1.7,
        handletextpad=0.5,
    )


def _swatch(mark: Mark) -> Artist:
    if mark.kind == "boxes" or (mark.kind == "area" and not mark.style.hollow):
        return Patch(**_fill(mark.style))
    look = _stroke(mark.style) | _marker(mark.style)
    look["alpha"] = max(mark.style.alpha, 0.6)
    if mark.kind == "points":
        look["linestyle"] = "none"
    return Line2D([], [], **look)


def _draw_mark(ax: Axes, panel: Panel, mark: Mark, order: int) -> None:
    x, y = np.broadcast_arrays(panel.x.place(mark.x), panel.y.place(mark.y))
    style = mark.style
    if mark.kind == "text":
        return _draw_text(ax, x.item(), y.item(), mark, order)
    if mark.kind == "boxes":
        x, y = x[[0, 1, 1, 0]].T, y[[0, 0, 1, 1]].T
    paths = list(np.stack([x, y], axis=-1))
    if mark.kind in ("area", "boxes"):
        ax.add_collection(PolyCollection(paths, zorder=order, **_fill(style)), autolim=False)
        return None
    if mark.kind == "line":
        ax.add_collection(LineCollection(paths, zorder=order, **_stroke(style)), autolim=False)
        for path in paths if style.arrow else []:
            _draw_arrowhead(ax, path, style, order)
    if style.marker:
        # A marker on the panel's edge is drawn whole, and one beyond it not at all.
        inside = (np.abs(x - 0.5) <= 0.5001) & (np.abs(y - 0.5) <= 0.5001)
        look = _stroke(style) | _marker(style)
        look["linestyle"] = "none"
        ax.plot(x[inside], y[inside], zorder=order, clip_on=False, in_layout=False, **look)
    return None


def _draw_arrowhead(ax: Axes, path: Floats, style: Style, order: int) -> None:
    if len(path) > 1 and (path[-1] != path[-2]).any():
        tip, tail = path[-1], path[-1] + (path[-2] - path[-1]) / 100
        head = {"arrowstyle": "->", "shrinkA": 0, "shrinkB": 0, "linestyle": "-"}
        ax.annotate("", tuple(tip), tuple(tail), arrowprops=_stroke(style) | head, zorder=order)


def _draw_text(ax: Axes, x: float, y: float, mark: Mark, order: int) -> None:
    dx, dy = mark.offset
    ax.annotate(
        mark.text,
        (min(max(x, 0), 1), min(max(y, 0), 1)),
        xytext=(dx, dy),
        textcoords="offset points",
        ha="left" if dx > 0 else "right" if dx < 0 else "center",
        va="bottom" if dy > 0 else "top" if dy < 0 else "center",
        color=mark.style.color,
        alpha=mark.style.alpha,
        fontsize=10,
        zorder=order,
        annotation_clip=False,
    )


def _stroke(style: Style) -> dict[str, Any]:
    return {name: getattr(style, name) for name in ("color", "linestyle", "linewidth", "alpha")}


def _marker(style: Style) -> dict[str, Any]:
    is_outline = style.hollow or style.marker in ("x", "+")
    return {
        "marker": style.marker,
        "markersize": style.markersize,
        "markerfacecolor": "none" if style.hollow else style.color,
        "markeredgewidth": 1.4 if is_outline else 0,
    }


def _fill(style: Style) -> dict[str, Any]:
    if style.hollow:
        outline = _stroke(style)
        return {"facecolor": "none", "edgecolor": outline.pop("color"), **outline}
    look = {"facecolor": style.color, "edgecolor": "white", "linewidth": 0, "alpha": style.alpha}
    return look | ({"hatch": "////"} if style.hatch else {})
