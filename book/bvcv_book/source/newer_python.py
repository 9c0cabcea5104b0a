"""What the build's Python would run, and a reader's browser would not."""

import ast
from collections.abc import Iterator

from bvcv_book.source.trees import walk

# Pyodide's. `ast.parse(feature_version=…)` lets all of the following through.
READERS_PYTHON = "3.14"


def too_new(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and cause of each use of newer syntax or a newer built-in."""
    for node in walk(tree):
        match node:
            case ast.Import(is_lazy=1) | ast.ImportFrom(is_lazy=1):
                feature = "a lazy import"
            case (
                ast.ListComp(elt=ast.Starred())
                | ast.SetComp(elt=ast.Starred())
                | ast.GeneratorExp(elt=ast.Starred())
                | ast.DictComp(value=None)
            ):
                feature = "unpacking in a comprehension"
            case ast.Call(func=ast.Name("frozendict" | "sentinel" as name)):
                feature = f"`{name}`"
            case _:
                continue
        yield node.lineno, f"{feature} is too new: readers' browsers run Python {READERS_PYTHON}"
