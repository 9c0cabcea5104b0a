"""Each chapter as a notebook that carries the book's code, and all of them in one archive."""

import json
import posixpath
import re
import zipfile
from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from bvcv_book.downloads.cells import Cell, code_cell, markdown_cell
from bvcv_book.downloads.markdown import PAGE_LINK
from bvcv_book.reader_files import write_zip, zipped
from bvcv_book.source.page import KERNEL_METADATA

_REQUIREMENTS = "numpy>=2\nscikit-learn\nmatplotlib\n"
_HOW_TO = (
    "*This notebook needs NumPy, scikit-learn and matplotlib. Run its cells from the top, folded "
    "ones too. To have an exercise marked, run its cell.*"
)
_UNPACK = """\
# Unpacks the book's code into a temporary folder, so that the cells below can import it.
import base64, io, sys, tempfile, zipfile

_book_code = tempfile.TemporaryDirectory()
_packed = "{packed}"
zipfile.ZipFile(io.BytesIO(base64.b64decode(_packed))).extractall(_book_code.name)
sys.path.insert(0, _book_code.name)"""
_ENTER = """

# The cells below name their files from the chapter's own folder.
import os

_folder = os.path.join(_book_code.name, {!r})
os.makedirs(_folder, exist_ok=True)
os.chdir(_folder)
sys.path.insert(0, _folder)"""


def notebook_name(docname: str) -> str:
    return f"{posixpath.basename(docname)}.ipynb"


def unpacking(files: Mapping[str, bytes], folder: str | None = None) -> Cell:
    """A cell that carries `files`. With `folder`, the notebook then runs in that one of them."""
    source = _UNPACK.format(packed=_packed(tuple(files.items())))
    return code_cell(source + ("" if folder is None else _ENTER.format(folder)), folded=True)


def single(cells: list[Cell], setup: list[Cell], site_url: str) -> bytes:
    """Its links lead to the hosted book, and are plain text where that address is not known."""

    def link(match: re.Match[str]) -> str:
        address = f"{site_url}/{quote(match['docname'])}.html{match['anchor']}"
        if site_url:
            return f"[{match['text']}]({address})"
        # A link to a whole page is usually its title, which would melt into the sentence.
        return match["text"] if match["anchor"] else f"<i>{match['text']}</i>"

    return _notebook(cells, link, setup)


def for_archive(cells: list[Cell], setup: list[Cell]) -> bytes:
    """Its links lead to the notebooks beside it."""
    return _notebook(cells, lambda m: f"[{m['text']}]({quote(notebook_name(m['docname']))})", setup)


def write_archive(path: Path, files: Mapping[str, bytes | Path]) -> None:
    # Neither compressed nor held in memory: this is made again at every save.
    write_zip(path, {**files, "requirements.txt": _REQUIREMENTS.encode()}, zipfile.ZIP_STORED)


def _notebook(cells: list[Cell], link: Callable[[re.Match[str]], str], setup: list[Cell]) -> bytes:
    if any(cell["cell_type"] == "code" for cell in cells):
        cells = [markdown_cell(_HOW_TO), *setup, *cells]
    finished = [
        cell | {"id": f"cell-{index}", "source": PAGE_LINK.sub(link, cell["source"])}
        for index, cell in enumerate(cells)
    ]
    notebook = {"cells": finished, "metadata": KERNEL_METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, sort_keys=True).encode()


@lru_cache(maxsize=1)
def _packed(code: tuple[tuple[str, bytes], ...]) -> str:
    return b64encode(zipped(dict(code))).decode()
