"""Inside a kernel: matplotlib's figures as SVG."""

import io
from functools import cache
from typing import Any

from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

_POINTS_AN_INCH = 72
_text_size = cache(RendererSVG(1, 1, io.StringIO()).get_text_width_height_descent)


class _Renderer(RendererSVG):
    """matplotlib measures each text once for a renderer. This does it once for a page."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _text_size(s, prop.copy(), ismath)


def svg(figure: Figure) -> str:
    """What `savefig` gives, without the trial drawing that it makes first. It has no date."""
    text, canvas, dpi = io.StringIO(), figure.canvas, figure.dpi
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
