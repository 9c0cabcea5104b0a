"""Noticing saves.

It looks at the build's own list of inputs and does not watch the folder, so it follows files
outside the book, never enters a .venv, and does not care how an editor replaces a file.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bvcv_book.book import Book, load_book
from bvcv_book.build import Builder
from bvcv_book.faults import BookError, SetupError
from bvcv_book.files import content_digest
from bvcv_book.inputs import content_files, machinery_files, settings_files
from bvcv_book.run.cache import distributions

_POLL_SECONDS = 0.04
_SETTLE_SECONDS = 0.01

_Stamps = dict[Path, tuple[int, int, int] | None]


class Watcher:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._book = Book(builder.root, {})
        loaded = [*machinery_files(), *distributions()]
        self._loaded = {path: (_stamp(path), content_digest(path)) for path in loaded}

    def refuse_outdated_code(self) -> None:
        """The old code's results would be shown, and kept for later builds, as the new code's."""
        for path, (stamp, seen) in self._loaded.items():
            if _stamp(path) != stamp and content_digest(path) != seen:
                raise SetupError(f"{path} has changed since it was loaded: restart bvcv serve")

    def changes(self) -> Iterator[None]:
        """Yields at once, and again whenever an input differs from when it last yielded."""
        while True:
            with suppress(BookError):
                self._book = load_book(self._builder.root)
            before = self._look()
            yield
            if self._newly_read_files_are_current(before):
                while self._look() == before:
                    time.sleep(_POLL_SECONDS)
            # A save may be several steps: truncate and write, or write and rename.
            while (now := self._look()) != before:
                before = now
                time.sleep(_SETTLE_SECONDS)

    def _newly_read_files_are_current(self, before: _Stamps) -> bool:
        """Start watching what the last build read; False if it was saved again meanwhile."""
        current = True
        for name, seen in self._builder.reads.items():
            if (path := self._builder.root / name) not in before:
                before[path] = _stamp(path)
                current &= content_digest(path) == seen
        for path in before.keys() - set(self._inputs()):
            # Gone from the list though not from the disk: no longer an input, and no change.
            if _stamp(path) == before[path]:
                del before[path]
        return current

    def _inputs(self) -> list[Path]:
        read = [self._builder.root / name for name in self._builder.reads]
        return [*settings_files(self._book), *content_files(self._book), *read, *self._loaded]

    def _look(self) -> _Stamps:
        return {path: _stamp(path) for path in self._inputs()}


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
