"""A Sphinx application that is kept between builds while the book's settings stay the same."""

import os
import shutil
import uuid
from contextlib import ExitStack
from pathlib import Path

from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils

from bvcv_book.book import CONFIG, TOC, Book
from bvcv_book.faults import BookError, Fault, SetupError
from bvcv_book.files import write_whole
from bvcv_book.pipeline import ExecutedBook
from bvcv_book.render.extension import take_faults
from bvcv_book.render.state import set_executed


class Renderer:
    def __init__(self) -> None:
        self._app: Sphinx | None = None
        self._docutils = ExitStack()
        self._name = uuid.uuid4().hex

    def render(self, executed: ExecutedBook, settings_key: str) -> Path:
        """The staged site. Raises BookError, with the execution's faults too."""
        work = executed.book.state / "sphinx"
        self._discard_what_is_stale(work, settings_key)
        set_executed(executed)
        try:
            app = self._app = self._app or self._start(executed.book, work)
            app.build()
        except SphinxError as error:
            self._close()
            if isinstance(error.__cause__, SetupError | OSError):
                raise error.__cause__ from None
            fault = Fault(TOC if "[etoc]" in str(error) else CONFIG, 1, str(error))
            faults = [*executed.faults, *executed.proof_faults, *take_faults(), fault]
            raise BookError(faults) from error
        write_whole(work / "stamp", f"{settings_key} {self._name}".encode())
        if faults := take_faults():
            raise BookError(faults)
        return Path(app.outdir)

    def included(self) -> set[Path]:
        """The author's files that pages include, such as images."""
        if not (app := self._app):
            return set()
        names = (name for names in app.env.dependencies.values() for name in names)
        paths = {os.path.normpath(Path(app.srcdir, name)) for name in names}
        return {Path(path) for path in paths if not path.startswith(str(app.outdir.parent))}

    def _discard_what_is_stale(self, work: Path, settings_key: str) -> None:
        stamp = work / "stamp"
        settings, _, renderer = (stamp.read_text() if stamp.is_file() else "").partition(" ")
        # Missing while Sphinx runs, so that what an interruption leaves is thrown away.
        stamp.unlink(missing_ok=True)
        if settings != settings_key:
            shutil.rmtree(work, ignore_errors=True)
        # Another command may have built here since this application last did.
        if (settings, renderer) != (settings_key, self._name):
            self._close()

    def _close(self) -> None:
        self._app = None
        self._docutils.close()

    def _start(self, book: Book, work: Path) -> Sphinx:
        command_line = {"latex_individualpages": False, "external_toc_path": str(book.root / TOC)}
        try:
            overrides, _ = get_final_config(
                user_yaml=book.root / CONFIG,
                cli_config=command_line,
                sourcedir=book.root,
                raise_on_invalid=True,
            )
        # Jupyter Book raises whatever a wrongly shaped setting happens to cause.
        except Exception as error:
            raise SphinxError(error) from None
        self._docutils.enter_context(patch_docutils(None))
        self._docutils.enter_context(docutils_namespace())
        return Sphinx(
            book.root, None, work / "html", work / "doctrees", "html", overrides, None, None
        )
