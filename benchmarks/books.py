"""Copies of the book to edit and build: ours, and the stock peer's."""

import json
import re
import subprocess
import tarfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from urllib.request import urlopen

import yaml

from benchmarks.common import BIN, ROOT, run
from bvcv_book.assets import find_node, prepared
from bvcv_book.book import load_book
from bvcv_book.files import copy_project

PAGES = load_book(ROOT).docnames
CHAPTERS = [Path(name).name for name in PAGES if name.startswith("lessons_src/")]


class Ours:
    def __init__(self, root: Path) -> None:
        self.root, self.site = root, root / "_build/html"
        copy_project(ROOT, root)

    def build(self) -> None:
        run(BIN / "bvcv", "build", self.root)

    def print(self) -> None:
        run(BIN / "bvcv", "pdf", self.root)

    def edit(self, chapter: str, marker: str, *, in_cell: bool) -> None:
        """Put `marker` in the first paragraph, or in a new line of the middle visible cell."""
        path = self.root / f"lessons_src/{chapter}.md"
        text = path.read_text(encoding="utf-8")
        if in_cell:
            cells = list(re.finditer(r"^```\{code-cell\}.*\n(?![-:])", text, re.MULTILINE))
            at, added = cells[len(cells) // 2].end(), f"{marker} = 0\n"
        else:
            at, added = text.index("\n\n", text.index("\n# ")) + 2, f"{marker} "
        path.write_text(text[:at] + added + text[at:], encoding="utf-8")

    @contextmanager
    def serving(self) -> Iterator[Served]:
        command: list[str | Path] = [BIN / "bvcv", "serve", self.root, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Served(self, process)
            finally:
                process.terminate()


class Served:
    def __init__(self, book: Ours, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self._book, self._lines, self.pid, self._saves = book, process.stdout, process.pid, 0
        self._url = self._await(r"http://\S+/")
        self._await("Built in")

    def save(self, chapter: str, *, in_cell: bool = False) -> float:
        """Seconds from the save until the server gives the new page."""
        self._saves += 1
        marker = f"Edit{self._saves}x{self.pid}"
        started = time.perf_counter()
        self._book.edit(chapter, marker, in_cell=in_cell)
        self._await("Built in")
        with urlopen(f"{self._url}lessons_src/{chapter}.html") as response:
            if marker.encode() not in response.read():
                raise RuntimeError(f"the edit to {chapter} was not served")
        return time.perf_counter() - started

    def _await(self, pattern: str) -> str:
        return next(filter(None, (re.search(pattern, line) for line in self._lines)))[0]


class Stock:
    """Plain Jupyter Book, with its cache and default theme, on our downloadable notebooks."""

    def __init__(self, root: Path, archive: Path) -> None:
        self.root, self.site = root, root / "_build/html"
        with zipfile.ZipFile(archive) as notebooks:
            notebooks.extractall(root)
        (self.site / "_static").mkdir(parents=True)
        (self.site / "_static/mathjax").symlink_to(_mathjax())
        first, *rest = (Path(name).name for name in PAGES)
        toc = {"format": "jb-book", "root": first, "chapters": [{"file": name} for name in rest]}
        config = {
            "execute": {"execute_notebooks": "cache", "timeout": 120},
            "sphinx": {"config": {"mathjax_path": "mathjax/tex-mml-chtml.js"}},
        }
        (root / "_toc.yml").write_text(yaml.safe_dump(toc))
        (root / "_config.yml").write_text(yaml.safe_dump(config))

    def build(self) -> None:
        run(BIN / "jupyter-book", "build", self.root)
        if failed := list(self.site.glob("reports/*.log")):
            raise RuntimeError(f"the stock build did not run every notebook: {failed}")

    def edit(self, chapter: str, marker: str, *, in_cell: bool) -> None:
        path = self.root / f"{chapter}.ipynb"
        notebook = json.loads(path.read_bytes())
        kind = "code" if in_cell else "markdown"
        cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == kind)
        cell["source"] += f"\n\n{marker} = 0" if in_cell else f"\n\n{marker}"
        path.write_text(json.dumps(notebook))


def _mathjax() -> Path:
    def fetch(folder: Path) -> None:
        run(find_node("npm"), "pack", "mathjax@3.2.2", "--pack-destination", folder)
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            archive.extractall(folder, filter="data")

    return prepared("peers", "mathjax-3-2-2", fetch) / "package/es5"


class Books:
    """One built copy of each, made when a benchmark first asks for it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def ours(self) -> Ours:
        book = Ours(self.folder / "ours")
        book.build()
        return book

    @cached_property
    def stock(self) -> Stock:
        book = self.new_stock("stock")
        book.build()
        return book

    def new_stock(self, name: str) -> Stock:
        return Stock(self.folder / name, self.ours.site / "notebooks.zip")
