"""Inside a kernel: matplotlib's figures as SVG."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from typing import Any

from matplotlib import rcParams
from matplotlib.axis import Axis, Tick, XTick, YTick
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

_POINTS_AN_INCH = 72
_FONT_SETTINGS = [name for name in rcParams if name.startswith(("font.", "text.", "mathtext."))]


@cache
def _measurer(font_settings: str) -> Callable[..., Any]:
    return cache(RendererSVG(1, 1, io.StringIO()).get_text_width_height_descent)


class _Renderer(RendererSVG):
    """matplotlib measures each text once for a renderer. This does it once for a page."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._measure = _measurer(repr([rcParams[name] for name in _FONT_SETTINGS]))

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return self._measure(s, prop.copy(), ismath)


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


def _open_with_fonts_in_memory(file: Any, *arguments: Any, **options: Any) -> Any:
    """FreeType seeks about for each glyph, and Python would refill a large buffer each time."""
    opened = open(file, *arguments, **options)  # noqa: PTH123, SIM115
    if arguments != ("rb",) or not str(file).endswith((".ttf", ".otf")):
        return opened
    with opened:
        font = io.BytesIO(opened.read())
    font.name = opened.name
    return font


@contextmanager
def _remembering(owner: type, name: str, state: Callable[[Any], object]) -> Iterator[None]:
    """A method gives its last answer again, until the `state` of its object changes."""
    method, answers = getattr(owner, name), dict[object, tuple[object, object]]()

    def remembered(self: object, *arguments: object) -> object:
        now, last = state(self), answers.get(self)
        if last is None or last[0] != now:
            last = answers[self] = now, method(self, *arguments)
        return last[1]

    with _replaced(owner, name, remembered):
        yield


@contextmanager
def _copying_ticks(kind: str) -> Iterator[None]:
    """An axis's new ticks are all alike, and copying one is ten times as quick as making one."""
    get_ticks = getattr(Axis, f"get_{kind}_ticks")

    def by_copying(axis: Axis, numticks: int | None = None) -> Any:
        ticks = getattr(axis, f"{kind}Ticks")
        if numticks and numticks > len(ticks):
            new = get_ticks(axis, len(ticks) + 1)[-1]
            if type(new) in (XTick, YTick):
                ticks += [_copy_of(new) for _ in range(numticks - len(ticks))]
        return get_ticks(axis, numticks)

    with _replaced(Axis, f"get_{kind}_ticks", by_copying):
        yield


def _copy_of(tick: Tick) -> Tick:
    twin = copy(tick)
    for part in ("tick1line", "tick2line", "gridline", "label1", "label2"):
        setattr(twin, part, copy(getattr(tick, part)))
    # A label's font is changed in place, so each needs a copy of its own.
    for label in (twin.label1, twin.label2):
        label.set_fontproperties(label.get_fontproperties())
    return twin


def _span(axis: Axis) -> object:
    return tuple(axis.get_view_interval()), axis.axes.bbox.bounds


def _wording(text: Text) -> object:
    if text.get_wrap():
        return object()
    alignment = text.get_horizontalalignment(), text.get_verticalalignment()
    return text.get_text(), text.get_fontsize(), text.get_rotation(), alignment, text.figure.dpi


# In one drawing, matplotlib works out each axis's ticks and each text's box about ten times.
@_remembering(Axis, "_update_ticks", _span)
@_remembering(Axis, "_get_ticklabel_bboxes", _span)
@_remembering(Text, "_get_layout", _wording)
@_copying_ticks("major")
@_copying_ticks("minor")
@_replaced(io, "open", _open_with_fonts_in_memory)
def svg(figure: Figure) -> str:
    """What `savefig` gives, without the trial drawing that it makes first. It has no date."""
    text, canvas, dpi = io.StringIO(), figure.canvas, figure.dpi
    # Three-dimensional axes find their shape only in the trial.
    if any(ax.name != "rectilinear" for ax in figure.axes):
        figure.savefig(text, format="svg", metadata={"Date": None})
        return text.getvalue()
    width, height = figure.get_size_inches()
    size = width * _POINTS_AN_INCH, height * _POINTS_AN_INCH
    vectors = _Renderer(*size, text, image_dpi=dpi, metadata={"Date": None})
    try:
        # The layout asks the canvas for a renderer to measure with.
        vars(FigureCanvasSVG(figure))["get_renderer"] = lambda: vectors
        figure.dpi = _POINTS_AN_INCH
        figure.draw(MixedModeRenderer(figure, width, height, dpi, vectors))  # type: ignore[arg-type]
        vectors.finalize()
    finally:
        figure.dpi = dpi
        figure.set_canvas(canvas)
    return text.getvalue()
