"""The build's kernel takes short cuts, and must still behave as an ordinary one does."""

import pytest
from bs4 import BeautifulSoup

from support import SmallBook, cell

MAGIC = """
folder = %pwd
print(len(folder) > 0)
"""
LATE_MODULE = """
import importlib.util, pathlib, sys, tempfile
folder = pathlib.Path(tempfile.mkdtemp())
sys.path.append(str(folder))
missing = [importlib.util.find_spec(name) for name in ["late", *["absent"] * 100]]
(folder / "late.py").write_text("SIZE = 7")
importlib.invalidate_caches()
import late
print(set(missing), late.SIZE)
"""
FIGURE = """
```{code-cell} ipython3
---
mystnb:
  figure: {name: fig-one, caption: A plot.}
  image: {alt: A plot.}
---
import matplotlib.pyplot as plt
ax = plt.subplots()[1]
```
"""
ONE_TICK = """
labels = ax.get_xticklabels()
labels[3].set(size=20, color="red")
print([int(label.get_size()) for label in labels], sum(t.get_color() == "red" for t in labels))
"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    lessons = {
        "magic": "# A\n" + cell(MAGIC),
        "late": "# B\n" + cell(LATE_MODULE),
        "ticks": "# C\n" + FIGURE + cell(ONE_TICK),
    }
    config = {"bvcv": {"preload": ["matplotlib.pyplot"]}}
    book = SmallBook(tmp_path_factory.mktemp("kernel"), lessons, config=config)
    book.build()
    return {name: BeautifulSoup(book.html(name), "html.parser") for name in lessons}


def printed(page):
    return page.select_one(".cell_output pre").text.strip()


def test_a_magic_runs_and_is_coloured_as_one(pages):
    assert printed(pages["magic"]) == "True"
    assert pages["magic"].select_one(".cell_input .k").text == "pwd"


def test_a_module_can_be_written_after_it_was_looked_for(pages):
    assert printed(pages["late"]) == "{None} 7"


def test_a_tick_of_a_figure_that_has_been_shown_can_be_changed_alone(pages):
    assert printed(pages["ticks"]) == "[10, 10, 10, 20, 10, 10] 1"
