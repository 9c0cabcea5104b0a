"""An exercise as it is written, checked before anything runs."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

from bvcv_book.source.cells import check_readers_can_run
from bvcv_book.source.markup import Block, all_blocks
from bvcv_book.source.page import Page, code_cell
from bvcv_book.source.snippets import Snippets
from bvcv_book.source.trees import parse

_LABEL = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


@dataclass(frozen=True)
class Marking:
    """The code of a marked exercise. Its fields are the arguments of `bvcv_kit.marking.prove`."""

    starter: str
    solution: str
    checks: str
    solution_path: str


def marking(block: Block, snippets: Snippets) -> Marking | None:
    """None for a pencil exercise. Raises LookupError, with the cause, for a malformed one."""
    names = re.findall(r"[\w.]+", block.options.get("solution", ""))
    starters, checks = (
        [dedent(child.body).strip("\n") for child in block.children if child.name == name]
        for name in ("starter", "checks")
    )
    if not (names or starters or checks):
        return None
    if not names or len(starters) != 1 or len(checks) != 1:
        raise LookupError("a marked exercise needs `:solution:`, one {starter} and one {checks}")
    return Marking(starters[0], snippets.text(names), checks[0], snippets.find(names[-1]).path)


def exercises_in(page: Page) -> Iterator[tuple[int, Block]]:
    """Each exercise, with its line in the page."""
    for cell in page.cells("markdown"):
        for block in all_blocks(cell.source):
            if block.name == "exercise":
                yield cell.metadata.line + block.line, block


def prepare(page: Page, snippets: Snippets) -> None:
    """Check each exercise, and end the page with hidden cells that prove the marked ones."""
    for line, block in list(exercises_in(page)):
        if not _LABEL.fullmatch(block.options.get("label", "")):
            page.fault(line, "an exercise needs a `:label:` of lower-case words joined by hyphens")
        try:
            code = marking(block, snippets)
        except LookupError as error:
            page.fault(line, str(error))
            continue
        if code is None:
            if not any(child.name == "solution" for child in block.children):
                page.fault(line, "an exercise with no checks needs a {solution}")
            continue
        for part in block.children:
            if part.name in ("starter", "checks"):
                check_readers_can_run(page, dedent(part.body), line - block.line + part.body_line)
        name = code.solution_path.rpartition(".")[2]
        defined = (ast.FunctionDef, ast.ClassDef)
        if not any(isinstance(n, defined) and n.name == name for n in parse(code.starter).body):
            page.fault(line, f"the starter must be valid Python that defines `{name}`")
        proof = f"import bvcv_kit.marking; bvcv_kit.marking.prove(**{vars(code)!r})"
        page.notebook.cells.append(code_cell(proof, line, ["proof"]))
