"""Inside a kernel: matplotlib's figures as SVG."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from matplotlib import rcParams
from matplotlib.axis import Axis
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import TextToPath

_POINTS_AN_INCH = 72
_FONT_SETTINGS = [name for name in rcParams if name.startswith(("font.", "text.", "mathtext."))]


@cache
def _typesetter(font_settings: str) -> TextToPath:
    typesetter = TextToPath()
    measure = cache(typesetter.get_text_width_height_descent)
    vars(typesetter)["get_text_width_height_descent"] = lambda s, prop, ismath: measure(
        s, prop.copy(), ismath
    )
    return typesetter


class _Renderer(RendererSVG):
    """matplotlib measures each text and parses its maths for each figure, and this for a page."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._text2path = _typesetter(repr([rcParams[name] for name in _FONT_SETTINGS]))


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
