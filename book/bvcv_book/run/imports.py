"""Inside a kernel: finding modules, and importing the author's from their source."""

import marshal
import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from bvcv_book.files import digest

# A page may look for a module, write it, and look again; but not after this many misses.
_HOPELESS = 50
_INSTALLED = tuple(f"{prefix}{os.sep}" for prefix in (sys.prefix, sys.base_prefix))


class _SourceOnlyLoader(SourceFileLoader):
    """Python trusts a .pyc while size and second match, which `0.3` to `0.4` can leave so."""

    def __init__(self, shared: Path, fullname: str, path: str) -> None:
        super().__init__(fullname, path)
        self._shared = shared

    def get_code(self, fullname: str) -> CodeType:
        """Another kernel of this build may have compiled the same text already."""
        source = self.get_data(self.path)
        compiled = self._shared / digest(self.path, source)
        with suppress(OSError, EOFError):
            return marshal.loads(compiled.read_bytes())
        # A warning is a fault in any case, and only this kernel would hear of it.
        with warnings.catch_warnings(action="error", category=SyntaxWarning):
            code = self.source_to_code(source, self.path)
        with suppress(OSError), compiled.open("xb") as file:
            marshal.dump(code, file)
        return code


def remember_missing_modules() -> None:
    """scikit-learn looks for pandas at each fit, and Python would search every folder again."""
    find, misses = PathFinder.find_spec, Counter[tuple[str, ...]]()

    def find_spec(name: str, path: Sequence[str] | None = None, target: Any = None) -> Any:
        search = name, *(path or sys.path)
        spec = find(name, path, target) if misses[search] < _HOPELESS else None
        misses[search] += not spec
        return spec

    PathFinder.find_spec = find_spec  # type: ignore[method-assign,assignment]


def compile_afresh(is_own: Callable[[Path], bool], shared: Path) -> None:
    """Modules in folders that are the book's own are never taken from a .pyc."""

    def finder(folder: str) -> FileFinder:
        path = Path(folder).resolve()
        if not (is_own(path) and path.is_dir()):
            raise ImportError
        loader: Any = partial(_SourceOnlyLoader, shared)
        return FileFinder(folder, (loader, SOURCE_SUFFIXES))

    sys.path_hooks.insert(0, finder)
    # Finders for the libraries' folders have listed them already, and are worth keeping.
    for folder in [*sys.path_importer_cache]:
        if not folder.startswith(_INSTALLED):
            del sys.path_importer_cache[folder]
