"""Checks on a page's code cells."""

import ast
import re

from nbformat import NotebookNode

from bvcv_book.source.newer_python import too_new
from bvcv_book.source.page import Page, tags
from bvcv_book.source.settings import LETS_ERRORS_THROUGH
from bvcv_book.source.trees import parse, walk

_OPTIONS = {"tags", "mystnb", "snippet", "line", "body_line"}
_TAGS = {"parameters", "claims", "explorer", "hide-input", "remove-input", "remove-cell"}
_TAGS |= {"hide-cell", "hide-output", "remove-output"}
_LENIENT_TAGS = {"raises-exception", "skip-execution", "remove-stderr"}
_LENIENT_METADATA = re.compile(r"execution|allow_errors|output_stderr|nbmake")
_GENERATORS = {"RandomState", "default_rng"}


def seed_assignment(cell: NotebookNode) -> ast.Assign | None:
    for statement in parse(cell.source).body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "SEED":
            return statement
    return None


def check_cells(page: Page) -> None:
    _check_metadata(page, page.notebook.metadata, 1)
    for cell in page.cells("raw"):
        page.fault(cell.metadata.line, "raw cells are not supported")
    lines = page.text.split("\n")
    for cell in page.cells("code"):
        line = cell.metadata.line
        language = lines[line - 1].partition("}")[2].strip()
        if language.lower() not in ("", "python", "python3", "ipython", "ipython3"):
            page.fault(line, f"this code cell would not be run as `{language}`: cells are Python")
        if _is_unclosed(lines[line - 1 :]):
            page.fault(line, "this code cell is never closed")
        for option in cell.metadata.keys() - _OPTIONS:
            page.fault(line, f"unknown cell option `{option}`")
        _check_metadata(page, cell.metadata, line)
        _check_tags(page, cell)
        _check_randomness(page, cell)
        check_readers_can_run(page, cell.source, cell.metadata.body_line)


def check_readers_can_run(page: Page, source: str, first_line: int) -> None:
    for line, cause in too_new(parse(source)):
        page.fault(first_line + line - 1, cause)


def _is_unclosed(lines: list[str]) -> bool:
    """Whether the next fence like the first line's opens something, or there is none."""
    fence = lines[0].partition("{")[0].strip()
    following = (line.strip() for line in lines[1:] if line.lstrip().startswith(fence))
    return set(next(following, "")) != set(fence)


def _check_metadata(page: Page, metadata: NotebookNode, line: int) -> None:
    options = metadata.get("mystnb", {})
    if not isinstance(options, dict):
        page.fault(line, "`mystnb` must hold `name: value` options")
        options = metadata["mystnb"] = {}
    for name in [*metadata, *options]:
        if _LENIENT_METADATA.search(str(name)):
            page.fault(page.line_of(name, line), f"`{name}` {LETS_ERRORS_THROUGH}")


def _check_tags(page: Page, cell: NotebookNode) -> None:
    line = cell.metadata.line
    for tag in tags(cell) - _TAGS:
        cause = LETS_ERRORS_THROUGH if tag in _LENIENT_TAGS else "is not one that the book knows"
        page.fault(page.line_of(tag, line), f"the tag `{tag}` {cause}")


def _check_randomness(page: Page, cell: NotebookNode) -> None:
    first = cell.metadata.body_line - 1
    for node in walk(parse(cell.source)):
        if isinstance(node, ast.Name) and node.id == "SEED" and isinstance(node.ctx, ast.Store):
            seed = seed_assignment(cell) if "parameters" in tags(cell) else None
            if not (seed and seed.lineno == node.lineno and ast.unparse(seed.value).isdigit()):
                cause = "set SEED once, to a whole number, in a cell tagged `parameters`"
                page.fault(first + node.lineno, cause)
        elif isinstance(node, ast.Call) and not (node.args or node.keywords):
            name = ast.unparse(node.func).rpartition(".")[2]
            if name in _GENERATORS:
                cause = f"{name}() without a seed gives other numbers at every build"
                page.fault(first + node.lineno, cause)
