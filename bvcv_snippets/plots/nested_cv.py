"""Figures for the chapter on nested cross-validation."""

from collections.abc import Mapping

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from bvcv_snippets.folds import kfold_indices
from bvcv_snippets.palette import BLUE, GREY, INK, SKY
from bvcv_snippets.plots import panels
from bvcv_snippets.plots.k_fold import (
    HELD_OUT_CELL,
    TRAINING_CELL,
    cell_axes,
    cell_key,
    draw_cells,
)
from bvcv_snippets.searches import LOG_ALPHAS, LOG_WIDTHS, Loss, Trials

_CHOOSING_CELL = {
    "facecolor": "none",
    "edgecolor": BLUE,
    "hatch": "//////",
}


def plot_two_loops(n: int, k: int) -> None:
    """Each outer split, with the first opened up into its inner ones."""
    outer = kfold_indices(n, k)
    rows = outer[0][0]
    inner = {0.2 + j: f"inner {j}" for j in range(1, k + 1)}
    others = {k + 0.6 + j: f"outer {j + 1}" for j in range(1, k)}
    ax = cell_axes(n, {0: "outer 1", **inner, **others})
    for at, (train, test) in zip([0, *others], outer, strict=True):
        draw_cells(ax, train, at, TRAINING_CELL)
        draw_cells(ax, test, at, HELD_OUT_CELL)
    for at, (a, b) in zip(
        inner, kfold_indices(len(rows), k), strict=True
    ):
        draw_cells(ax, rows[a], at, TRAINING_CELL)
        draw_cells(ax, rows[b], at, _CHOOSING_CELL)
    for name in ax.get_yticklabels()[1 : k + 1]:
        name.set_color(BLUE)
    gap = outer[0][1].mean(), float(np.mean(list(inner)))
    ax.text(*gap, "out of\nreach", color=GREY, ha="center", va="center")
    cell_key(
        ax,
        {
            "training": TRAINING_CELL,
            "for choosing": _CHOOSING_CELL,
            "for scoring": HELD_OUT_CELL,
        },
    )


def plot_searches(loss: Loss, searches: Mapping[str, Trials]) -> None:
    """The loss over all settings, and where each search looked."""
    steps = np.linspace(0, 1, 25)
    losses = [loss(row) for row in np.dstack(np.meshgrid(steps, steps))]
    levels = np.percentile(losses, [0, 5, 15, 30, 50])
    shades = LinearSegmentedColormap.from_list("", [SKY, "#eef6fc"])
    axes = panels(2, 2, height=4.8, sharex=True, sharey=True)
    names = ["the loss", *searches]
    for ax, name in zip(axes.flat, names, strict=True):
        colours = shades(np.linspace(0, 1, len(levels) - 1))
        ax.contourf(steps, steps, losses, levels, colors=colours)
        ax.set(title=name, xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
        ax.set_xticks([0, 1], [f"{10**p:g}" for p in LOG_WIDTHS])
        ax.set_yticks([0, 1], [f"{10**p:g}" for p in LOG_ALPHAS])
        if name in searches:
            tried, found = searches[name]
            ax.plot(*tried.T, "o", color=INK, markersize=4)
            best = tried[found.argmin()]
            ax.plot(*best, "o", color=INK, ms=12, fillstyle="none")
    axes[0, 0].text(0.02, 0.9, "high", color=INK)
    low = np.unravel_index(np.argmin(losses), (len(steps), len(steps)))
    axes[0, 0].plot(steps[low[1]], steps[low[0]], "x", color=INK, ms=8)
    for ax in axes[-1]:
        ax.set_xlabel("width", labelpad=-8)
    for ax in axes[:, 0]:
        ax.set_ylabel("alpha", labelpad=-24)
