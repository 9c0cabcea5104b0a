"""A page's code as its script needs it: each cell's key, prerequisites and libraries."""

import ast
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from nbformat import NotebookNode

from bvcv_book.files import digest
from bvcv_book.live.package import Package
from bvcv_book.source.page import Page, is_shown, tags
from bvcv_kit.live.needs import needs, parse, prerequisites


@dataclass(frozen=True)
class _Cell:
    source: str
    key: str | None
    is_claims: bool


def live_keys(page: Page) -> dict[int, str]:
    """What each live cell's edits are stored under, by the cell's place in the notebook.

    A key comes from what the cell is and never from where it is, so it outlasts a reordering.
    """
    cells = page.notebook.cells
    live = [n for n, c in enumerate(cells) if c.cell_type == "code" and c.source.strip()]
    names = {n: _name(cells[n]) for n in live if is_shown(cells[n])}
    # Twins are told apart by what stands above them, and failing that by all that does.
    for reach in (1, len(cells)):
        counts = Counter(names.values())
        for n, name in names.items():
            if counts[name] > 1:
                above = [cell.source for cell in cells[max(0, n - reach) : n]]
                names[n] = digest(name, above)[:10]
    return {n: f"{page.docname}#{name}" for n, name in names.items()}


def describe_cells(page: Page, package: Package) -> list[dict[str, Any]]:
    """The live cells, whose text the page shows, and the hidden ones that they need."""
    keys = live_keys(page)
    cells = [
        _Cell(cell.source, keys.get(n), "claims" in tags(cell))
        for n, cell in enumerate(page.notebook.cells)
        if cell.cell_type == "code" and "proof" not in tags(cell)
    ]
    return _described(tuple(cells), package)


@lru_cache(maxsize=256)
def _described(cells: tuple[_Cell, ...], package: Package) -> list[dict[str, Any]]:
    everything = needs([cell.source for cell in cells], package.habits)
    live = [n for n, cell in enumerate(cells) if cell.key]
    kept = [cells[n] for n in prerequisites(everything, live)]
    sources = [_without_asserts(cell.source) if cell.is_claims else cell.source for cell in kept]
    return [
        ({"key": cell.key} if cell.key else {"source": source})
        | {**found, "libraries": package.libraries(source)}
        for cell, source, found in zip(kept, sources, needs(sources, package.habits), strict=True)
    ]


def _name(cell: NotebookNode) -> str:
    if "parameters" in tags(cell):
        return "parameters"
    figure = cell.metadata.get("mystnb", {}).get("figure")
    if isinstance(figure, dict) and figure.get("name"):
        return str(figure["name"])
    snippets = [path.rpartition(".")[2] for path in cell.metadata.get("snippet", [])]
    return ",".join(snippets) or digest(cell.source)[:10]


def _without_asserts(source: str) -> str:
    """A claims cell that advances a generator must run, and must not judge a reader's changes."""

    class KeepTests(ast.NodeTransformer):
        def visit_Assert(self, node: ast.Assert) -> ast.Expr:
            return ast.Expr(node.test)

    return ast.unparse(KeepTests().visit(deepcopy(parse(source))))
