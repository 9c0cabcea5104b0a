"""Inside a kernel: noting which of the author's files a page depends on."""

import os
import site
import sys
from pathlib import Path
from typing import Any

from bvcv_book.book import USER_CACHE
from bvcv_book.files import content_digest
from bvcv_book.run.imports import compile_afresh


def _prefixes(*places: Path | str) -> tuple[str, ...]:
    """As text, since every file that an import opens is compared with them."""
    return tuple(os.path.normcase(f"{place}{os.sep}") for place in places)


class Reads:
    """Fingerprints every file opened for reading, other than the libraries' and the system's."""

    def __init__(self, root: Path, shared: Path) -> None:
        self.seen: dict[str, str | None] = {}
        # Those in the book's folder that were opened for writing.
        self.changed: set[str] = set()
        self._root, self._shared = root, shared
        self._written: set[Path] = set()
        self._busy = False
        installed = [Path(place).resolve() for place in (sys.prefix, sys.base_prefix)]
        self._libraries = _prefixes(*installed, site.getusersitepackages(), shared)
        system = ("/dev", "/proc", "/sys", "/etc", "/usr/share", "/usr/lib", USER_CACHE.parent)
        self._system = _prefixes(*system)

    def start(self) -> None:
        compile_afresh(
            lambda path: path.is_relative_to(self._root) and self.is_authored(path), self._shared
        )

        # It is called at every `id()` too, and a method there would take three times as long.
        def hook(event: str, args: tuple[Any, ...]) -> None:
            if event in {"open", "os.listdir", "os.scandir"} and not self._busy:
                self._audit(event, args)

        sys.addaudithook(hook)

    def is_authored(self, path: Path) -> bool:
        [name] = _prefixes(path)
        if name.startswith(self._libraries):
            return False
        return path.is_relative_to(self._root) or not name.startswith(self._system)

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if not isinstance(args[0], str | bytes | os.PathLike):
            return
        # Looking for a module or a distribution lists every folder on the path.
        if event != "open" and "importlib" in sys._getframe(2).f_globals.get("__name__", ""):
            return
        self._busy = True
        try:
            flags = args[2] if event == "open" else os.O_RDONLY
            self._note(Path(os.path.abspath(os.fsdecode(args[0]))), flags)  # noqa: PTH100
        finally:
            self._busy = False

    def _note(self, path: Path, flags: int) -> None:
        if not self.is_authored(path):
            return
        if flags & (os.O_WRONLY | os.O_RDWR) and path.is_relative_to(self._root):
            self.changed.add(path.relative_to(self._root).as_posix())
        if flags & (os.O_TRUNC | os.O_EXCL):
            self._written.add(path)
        if path in self._written:
            return
        if path.suffix == ".pyc":
            # An editable installation's module is read through its cached bytecode.
            path = path.parents[1] / f"{path.name.partition('.')[0]}.py"
        name = path.relative_to(self._root) if path.is_relative_to(self._root) else path
        if name.as_posix() not in self.seen:
            self.seen[name.as_posix()] = content_digest(path)
