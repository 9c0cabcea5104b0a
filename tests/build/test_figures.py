"""The build takes short cuts through matplotlib's drawing, and must still draw what it would."""

import io
import re

import matplotlib.pyplot as plt
import numpy as np

from support import SmallBook

PLOTS = {
    "shared": "for ax in fig.subplots(2, 2, sharex=True, sharey=True).flat: ax.plot(x, 1e9 + x)",
    "twin": "ax = fig.subplots(); ax.semilogy(x, 10**x); ax.twinx().plot(x, 1e-7 * x)",
    "colour-bar": "fig.colorbar(fig.subplots().imshow(np.outer(x, x)), label='two\\nlines')",
    "rasterized": "fig.subplots().text(0, 0, 'twice', rasterized=True, size=30)",
    "wrapped": "fig.subplots().set_title('a long title ' * 12, wrap=True)",
    "legend": "fig.subplots().plot(x, label='$x^2$'); fig.legend(loc='outside right upper')",
    "polar": "fig.add_subplot(projection='polar').plot(x, x)",
    "solid": "fig.add_subplot(projection='3d').plot(x, x, x)",
    "own-ticks": "ax = fig.subplots(); ax.loglog(x + 1); ax.xaxis.majorTicks[0].label1.set(c='r')",
    "grid": "ax = fig.subplots(); ax.minorticks_on(); ax.grid(which='both'); ax.tick_params(top=1)",
    # The process that kernels are forked from has measured these ticks in the usual font.
    "font": "plt.rc('font', **{'sans-serif': 'STIXGeneral'}); fig.subplots()",
    "labelled": "fig.subplots().set_xticks(x, list('abcdefghi'), size=14)[4].label1.set(size=30)",
    "dates": "fig.subplots().plot(np.arange(9).astype('M8[Y]'), x); fig.autofmt_xdate()",
}
PAGE = """# {name}

```{{code-cell}} ipython3
---
mystnb:
  figure: {{name: fig-{name}, caption: A plot.}}
  image: {{alt: A plot.}}
---
import matplotlib.pyplot as plt
import numpy as np

def plot(fig, x=np.arange(9)):
    {plot}
    return fig

plot(plt.figure(layout="constrained"));
```

```{{code-cell}} ipython3
# A PDF embeds the fonts, which the drawing above has opened in its own way.
plot(plt.figure(layout="constrained")).savefig({saved!r})
plt.close()
```
"""


def saved(plot):
    """Here, where matplotlib is untouched."""
    text = io.BytesIO()
    with plt.rc_context({"svg.hashsalt": "bvcv"}):
        fig = plt.Figure(layout="constrained")
        exec(plot, {"fig": fig, "x": np.arange(9), "np": np, "plt": plt})
        fig.savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue().strip()


def test_a_figure_is_what_savefig_gives(tmp_path):
    pages = {
        name: PAGE.format(name=name, plot=plot, saved=str(tmp_path / f"{name}.pdf"))
        for name, plot in PLOTS.items()
    }
    book = SmallBook(tmp_path / "book", pages, config={"bvcv": {"preload": ["matplotlib.pyplot"]}})
    book.build()
    shown = {name: re.search(r'src="\.\./(_images/[^"]+)', book.html(name))[1] for name in PLOTS}
    assert not [
        name
        for name, image in shown.items()
        if (book.site / image).read_bytes().strip() != saved(PLOTS[name])
    ]
