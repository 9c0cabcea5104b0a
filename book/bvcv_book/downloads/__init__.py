"""What a reader can take away, and the links that offer it."""

import json
import posixpath
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from docutils import nodes
from sphinx.application import Sphinx

from bvcv_book.book import PDF
from bvcv_book.downloads import notebooks
from bvcv_book.downloads.cells import PageCells
from bvcv_book.downloads.notices import notices
from bvcv_book.files import digest, write_whole
from bvcv_book.reader_files import contents, files_read, package_files
from bvcv_book.render.state import SITE_FILES, executed

ARCHIVE = "notebooks.zip"
NOTICES = "licences.txt"


def _folder(app: Sphinx, docname: str) -> Path:
    """Holds the page's cells, and the notebooks made from them."""
    return Path(app.doctreedir, "bvcv-notebooks", f"{docname}.page")


def _convert_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    # A page with faults may lack its parts, and is not published.
    cells = [] if executed(app).page(docname).faults else PageCells(app, docname).of(doctree)
    shutil.rmtree(_folder(app, docname), ignore_errors=True)
    write_whole(_folder(app, docname) / "cells.json", json.dumps(cells).encode())


def _notebooks(app: Sphinx, docname: str, code: dict[str, bytes], version: str) -> list[Path]:
    """The page's notebook to stand alone, and to go in the archive."""
    book, folder = executed(app).book, _folder(app, docname)
    own = contents(files_read(executed(app), [docname]))
    paths = [folder / f"{digest(version, own)}.{kind}.ipynb" for kind in ("alone", "archived")]
    if not paths[-1].is_file():
        for stale in folder.glob("*.ipynb"):
            stale.unlink()
        cells = json.loads((folder / "cells.json").read_bytes())
        setup = [notebooks.unpacking(code | own, posixpath.dirname(docname) if own else None)]
        write_whole(paths[0], notebooks.single(cells, setup, book.site_url))
        write_whole(paths[1], notebooks.for_archive(cells, setup if own else []))
    return paths


def _files(app: Sphinx) -> dict[str, bytes | Path]:
    book, pages = executed(app).book, executed(app).pages
    code = contents(package_files(book))
    version, together = digest(code), {}
    files: dict[str, bytes | Path] = {NOTICES: notices(book)}
    for docname, page in pages.items():
        alone, archived = _notebooks(app, docname, code, version)
        together[notebooks.notebook_name(docname)] = archived
        if page.is_lesson:
            files[f"{docname}.ipynb"] = alone
    # Written in its place, since it is the largest file that a save changes.
    archive = Path(app.outdir, ARCHIVE)
    notebooks.write_archive(archive, together | code)
    return files | {ARCHIVE: archive}


def _offer(app: Sphinx, docname: str, _: str, context: dict[str, Any], __: object) -> None:
    book, page = executed(app).book, executed(app).pages.get(docname)

    def file(text: str, name: str, download: bool = True) -> dict[str, object]:
        return {"text": text, "href": quote(context["pathto"](name, 1)), "download": download}

    links = (
        [file("This chapter as a notebook", f"{docname}.ipynb")] if page and page.is_lesson else []
    )
    links.append(file("All notebooks", ARCHIVE))
    if book.with_pdf:
        links.append(file("The book as a PDF", PDF, download=False))
    if page and (repository := book.repository):
        path = "/".join(filter(None, [repository.folder, page.file]))
        report = urlencode({"title": f"A mistake in {page.file}"})
        links += [
            {
                "text": "Edit this page",
                "href": f"{repository.url}/edit/{quote(f'{repository.branch}/{path}')}",
            },
            {"text": "Report a mistake", "href": f"{repository.url}/issues/new?{report}"},
        ]
    context["bvcv_page_links"] = [*links, file("Licences", NOTICES, download=False)]


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _convert_page, priority=900)
    app.connect("html-page-context", _offer)
    app.connect(SITE_FILES, _files)
