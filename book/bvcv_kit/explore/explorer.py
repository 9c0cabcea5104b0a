"""An explorer: a function from the controls' values to a frame."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any

from bvcv_kit.explore.controls import MAX_SETTINGS, Control
from bvcv_kit.explore.frame import Frame
from bvcv_kit.explore.panel import Panel

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_PANELS = 4

Setting = dict[str, Any]
# The index of each control's value.
Position = tuple[int, ...]


class ExplorerError(Exception):
    """A frame function failed, or an explorer is not fit to publish."""


@dataclass(frozen=True)
class Challenge:
    """With `after`, a setting counts once the reader has also seen it with these values."""

    text: str
    after: Setting = field(default_factory=dict)


class Explorer:
    """Shown as a cell's last line, it is a still figure. The book's build makes it interactive."""

    def __init__(
        self,
        function: Callable[..., Frame],
        *,
        controls: Mapping[str, Control],
        panels: Mapping[str, Panel],
        challenges: Mapping[str, str | Challenge] | None = None,
        still: Setting | None = None,
    ):
        if not controls or not 1 <= len(panels) <= MAX_PANELS:
            raise ValueError(f"an explorer needs a control, and from 1 to {MAX_PANELS} panels")
        sizes = [len(control.values) for control in controls.values()]
        if math.prod(sizes) > MAX_SETTINGS:
            raise ValueError(
                f"the controls have {' × '.join(map(str, sizes))} = {math.prod(sizes):,} "
                f"settings, and the limit is {MAX_SETTINGS:,}"
            )
        self._function, self.controls, self.panels = function, dict(controls), dict(panels)
        self._frames: dict[Position, Frame] = {}
        self._still = self.position(still or {})
        self.challenges = {
            key: Challenge(given) if isinstance(given, str) else given
            for key, given in (challenges or {}).items()
        }
        for key, challenge in self.challenges.items():
            if not re.fullmatch(r"[\w-]+", key):
                raise ValueError(f"a challenge's key is letters, digits and hyphens, not {key!r}")
            self.position(challenge.after)

    def position(self, setting: Setting) -> Position:
        """Controls that `setting` leaves out are at their start."""
        if unknown := sorted(setting.keys() - self.controls.keys()):
            raise ValueError(f"there is no control named {unknown[0]!r}")
        return tuple(
            control.index(setting[name]) if name in setting else control.start
            for name, control in self.controls.items()
        )

    def frame(self, **setting: Any) -> Frame:
        """The frame at one setting. Controls left out are at their start."""
        return self._frame_at(self.position(setting))

    def frames(self) -> Iterator[tuple[Setting, Frame]]:
        """Every setting with its frame. The last control changes fastest."""
        for position in product(*(range(len(c.values)) for c in self.controls.values())):
            yield self._setting_at(position), self._frame_at(position)

    def settings_meeting(self, challenge: str) -> list[Setting]:
        """The settings that meet the challenge with this key."""
        if challenge not in self.challenges:
            raise ValueError(f"there is no challenge named {challenge!r}")
        return [setting for setting, frame in self.frames() if frame.met.get(challenge)]

    def still_frame(self) -> Frame:
        return self._frame_at(self._still)

    def still(self) -> Figure:
        """One frame, as a matplotlib figure."""
        from bvcv_kit.explore.still import draw_still

        controls = zip(self.controls.values(), self._still, strict=True)
        setting = {control.label: control.texts[index] for control, index in controls}
        return draw_still(self.panels, self.still_frame(), setting)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self.still())

    def _setting_at(self, position: Position) -> Setting:
        controls = zip(self.controls.items(), position, strict=True)
        return {name: control.values[index] for (name, control), index in controls}

    def _frame_at(self, position: Position) -> Frame:
        if position not in self._frames:
            setting = self._setting_at(position)
            try:
                self._frames[position] = self._checked(self._function(**setting))
            except Exception as error:
                cause = f"at {describe(setting)}: {type(error).__name__}: {error}"
                raise ExplorerError(cause).with_traceback(error.__traceback__) from None
        return self._frames[position]

    def _checked(self, frame: object) -> Frame:
        if not isinstance(frame, Frame):
            raise TypeError(f"the function returned {type(frame).__name__}, not a Frame")
        if frame.marks.keys() != self.panels.keys():
            raise ValueError(f"the frame draws {[*frame.marks]}; the panels are {[*self.panels]}")
        if unknown := sorted(frame.met.keys() - self.challenges.keys()):
            raise ValueError(f"there is no challenge named {unknown[0]!r}")
        return frame


def describe(setting: Setting) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in setting.items())
