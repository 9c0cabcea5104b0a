"""What the book's package means for live cells: its habits, and the libraries that it pulls in."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from bvcv_book.book import SNIPPETS, Book
from bvcv_book.files import source_files
from bvcv_book.source.trees import parse_python, walk
from bvcv_kit.live.needs import habits_of, parse
from bvcv_kit.live.values import Habits

_ALWAYS_THERE = {*sys.stdlib_module_names, "numpy", "IPython", "bvcv_kit", SNIPPETS}
_DEFINITION = ast.FunctionDef | ast.ClassDef
_IMPORT = ast.Import | ast.ImportFrom


@dataclass(eq=False)
class Package:
    habits: dict[str, Habits] = field(default_factory=dict)
    # What each module imports as it loads, and what each function imports or calls as it runs.
    _leads_to: dict[str, set[str]] = field(default_factory=dict)

    def libraries(self, source: str) -> list[str]:
        """The import names of what the browser must fetch before it can run `source`."""
        tree = parse(source)
        reached, waiting = set(), {*_imports(tree, ""), *_calls(tree)}
        while waiting:
            reached.add(step := waiting.pop())
            waiting |= self._leads_to.get(step, set()) - reached
        return sorted({s.partition(".")[0] for s in reached if "(" not in s} - _ALWAYS_THERE)


@lru_cache(maxsize=1)
def read_package(book: Book) -> Package:
    folder = book.own_or_bundled(SNIPPETS)
    paths = [path for path in source_files(folder) if path.suffix == ".py"]
    names = [".".join(path.relative_to(folder.parent).with_suffix("").parts) for path in paths]
    # A module that is not UTF-8 has been reported already.
    sources = [path.read_text("utf-8-sig", "replace") for path in paths]
    return _package(tuple(zip(names, sources, strict=True)))


@lru_cache(maxsize=1)
def _package(modules: tuple[tuple[str, str], ...]) -> Package:
    package, definitions = Package(), []
    for name, source in modules:
        folder, at_load = name.rpartition(".")[0], set[str]()
        for node in _statements(source):
            if isinstance(node, _DEFINITION):
                definitions.append(node)
                steps = {*_imports(node, folder), *_calls(node)}
                package._leads_to.setdefault(f"{node.name}()", set()).update(steps)
            elif not (isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)):
                at_load |= {*_imports(node, folder)}
        package._leads_to[name.removesuffix(".__init__")] = at_load
    package.habits = habits_of(definitions)
    return package


def _statements(source: str) -> list[ast.stmt]:
    try:
        return parse_python(source).body
    # It has been reported already.
    except SyntaxError:
        return []


def _imports(tree: ast.AST, folder: str) -> Iterator[str]:
    """Each module that may be imported, with the packages above it."""
    for node in walk(tree):
        if isinstance(node, _IMPORT):
            origin = []
            if isinstance(node, ast.ImportFrom):
                above = folder.rsplit(".", node.level - 1)[0] if node.level else ""
                origin = [*filter(None, [above, node.module])]
            for alias in node.names:
                parts = ".".join([*origin, alias.name]).split(".")
                yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))


def _calls(tree: ast.AST) -> Iterator[str]:
    for node in walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield f"{node.func.id}()"
