"""Inside a kernel: an axis's new ticks are all alike, and copying one is quicker than making it."""

from copy import copy
from typing import Any

from matplotlib.axis import Axis, Tick, XTick, YTick


def copy_new_ticks() -> None:
    for kind in ("major", "minor"):
        setattr(Axis, f"get_{kind}_ticks", _by_copying(kind))


def _by_copying(kind: str) -> Any:
    get_ticks = getattr(Axis, f"get_{kind}_ticks")

    def by_copying(axis: Axis, numticks: int | None = None) -> Any:
        if numticks is None:
            numticks = len(getattr(axis, f"get_{kind}ticklocs")())
        ticks = getattr(axis, f"{kind}Ticks")
        if numticks > len(ticks):
            new = get_ticks(axis, len(ticks) + 1)[-1]
            if type(new) in (XTick, YTick):
                ticks += [_copy_of(new) for _ in range(numticks - len(ticks))]
        return get_ticks(axis, numticks)

    return by_copying


def _copy_of(tick: Tick) -> Tick:
    twin = copy(tick)
    for part in ("tick1line", "tick2line", "gridline", "label1", "label2"):
        setattr(twin, part, copy(getattr(tick, part)))
    # A label's font is changed in place, so each needs a copy of its own.
    for label in (twin.label1, twin.label2):
        label.set_fontproperties(label.get_fontproperties())
    return twin
