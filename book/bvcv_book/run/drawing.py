"""Inside a kernel: matplotlib's figures as SVG."""

import io

from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure

# matplotlib remembers the sizes of texts for as long as the renderer that measured them.
_MEASURER = RendererSVG(1, 1, io.StringIO())


class _Canvas(FigureCanvasSVG):
    def get_renderer(self) -> RendererSVG:
        return _MEASURER


def svg(figure: Figure) -> str:
    """What `savefig` gives, without the trial drawing that it makes first. It has no date."""
    text, canvas, dpi = io.StringIO(), figure.canvas, figure.dpi
    try:
        _Canvas(figure).print_svg(text, metadata={"Date": None})
    finally:
        figure.dpi = dpi
        figure.set_canvas(canvas)
    return text.getvalue()
