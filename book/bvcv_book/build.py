"""The main job: execute, render to a staging folder, and publish only what has no fault."""

import json
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from bvcv_book.book import DATA, LESSONS, SNIPPETS, Book, load_book
from bvcv_book.faults import BookError, SetupError
from bvcv_book.files import content_digest, write_whole
from bvcv_book.inputs import content_key, settings_key
from bvcv_book.publish import publish
from bvcv_book.render import load_myst_nb
from bvcv_book.run.pool import warm_up
lazy from bvcv_book.pdf import add_pdf
lazy from bvcv_book.pipeline import ExecutedBook
lazy from bvcv_book.render.renderer import Renderer


class Builder:
    """Builds one book, as often as asked. Each build reuses what it can of the one before."""

    def __init__(self, root: Path) -> None:
        self.root = root
        # Files that the pages' code read or their text included, with their fingerprints.
        self.reads: dict[str, str | None] = {}
        self._renderer: Renderer | None = None
        self._executed: ExecutedBook | None = None

    def build(
        self, out: Path | None = None, *, stay_warm: bool = False, with_pdf: bool = False
    ) -> bool:
        """Publish the site to `out` and say whether it changed. Raises BookError on any fault.

        `stay_warm` loads everything even if there is nothing to do, so the next build is quick.
        """
        book = replace(load_book(self.root), with_pdf=with_pdf)
        target = (out or book.default_out).resolve()
        _refuse_source_folder(book, target)
        with _lock(book):
            staged = None if stay_warm else _already_staged(book)
            staged = staged or self._stage(book)[0]
            if with_pdf:
                add_pdf(book, staged)
            return publish(staged, target, owns_folder=out is None)

    def check(self) -> ExecutedBook:
        """Everything that a build does, short of publishing."""
        book = load_book(self.root)
        with _lock(book):
            return self._stage(book)[1]

    def _stage(self, book: Book) -> tuple[Path, ExecutedBook]:
        _receipt(book).unlink(missing_ok=True)
        # Taken first: a file saved during this build then counts as changed for the next.
        settings, content = settings_key(book), content_key(book)
        # The pages' libraries load on one core, while the pipeline loads and reads on another.
        warm_up(book.preload)
        executed = self._executed = ExecutedBook(book, self._executed)
        try:
            with executed.executing():
                load_myst_nb()
                self._renderer = self._renderer or Renderer()
                staged = self._renderer.render(executed, settings)
        finally:
            included = self._renderer.included() if self._renderer else ()
            self.reads = {str(path): content_digest(path) for path in included}
            self.reads |= executed.reads
        if executed.faults:
            raise BookError(executed.faults)
        entry = {"key": [settings, content], "reads": self.reads, "site": str(staged)}
        write_whole(_receipt(book), json.dumps(entry).encode())
        return staged, executed


def _receipt(book: Book) -> Path:
    """Says what the staged site was made from. There is none unless it had no fault."""
    return book.state / "staged.json"


def _already_staged(book: Book) -> Path | None:
    try:
        entry = json.loads(_receipt(book).read_bytes())
    except OSError, ValueError:
        return None
    if entry["key"] != [settings_key(book), content_key(book)]:
        return None
    if any(content_digest(book.root / name) != seen for name, seen in entry["reads"].items()):
        return None
    return Path(entry["site"]) if Path(entry["site"]).is_dir() else None


def _lock(book: Book) -> FileLock:
    book.state.mkdir(parents=True, exist_ok=True)
    return FileLock(book.state / "lock")


def _refuse_source_folder(book: Book, out: Path) -> None:
    inside = [book.root / name for name in (LESSONS, SNIPPETS, DATA, "book")] + [book.state]
    if book.root.is_relative_to(out) or any(out.is_relative_to(folder) for folder in inside):
        raise SetupError(f"--out {out} would mix the site with the book's source")
    if book.state.is_relative_to(out):
        raise SetupError(f"--out {out} holds the build's own cache; choose a folder inside it")
    if out.is_file():
        raise SetupError(f"--out {out} is a file, not a folder")
