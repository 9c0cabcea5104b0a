"""A page as a list of steps for its kernel, and the kernel's answers put back in the page."""

from collections import defaultdict
from dataclasses import replace

import nbformat
from nbformat import NotebookNode

from bvcv_book.book import Book
from bvcv_book.faults import Fault
from bvcv_book.run.job import Job, Outcome, Problem, Step
from bvcv_book.source.page import HIDDEN_TAGS, Page, tags
from bvcv_book.source.settings import cell_timeout
from bvcv_book.source.values import Slot, fill_slots, find_slots


class Plan:
    def __init__(self, book: Book, page: Page) -> None:
        self.page = page
        self._slots = find_slots(page)
        slots_after = defaultdict(list)
        for slot in self._slots:
            if slot.computed:
                slots_after[slot.after].append(slot)
        # What each step belongs to, in the order of running.
        self.owners: list[NotebookNode | Slot] = []
        for index, cell in enumerate(page.notebook.cells):
            if cell.cell_type == "code" and "proof" not in tags(cell):
                self.owners.append(cell)
            self.owners += slots_after[index]
        self.job = Job(
            name=page.docname,
            root=book.root,
            folder=(book.root / page.file).parent,
            steps=tuple(map(_step, self.owners)),
            preload=book.preload,
            timeout=cell_timeout(book),
        )
        # Exercises stand alone and their proofs show nothing, so those have a kernel of their own.
        self._proof_cells = [cell for cell in page.cells("code") if "proof" in tags(cell)]
        steps = tuple(Step("proof", cell.source) for cell in self._proof_cells)
        self.proofs = replace(self.job, name=f"{page.file}.proofs", steps=steps)

    def proof_faults(self, outcome: Outcome) -> list[Fault]:
        return [
            Fault(self.page.file, self._proof_cells[problem.step].metadata.line, problem.cause)
            for problem in outcome.problems
        ]

    def line(self, problem: Problem) -> int:
        owner = self.owners[problem.step]
        if isinstance(owner, Slot):
            return owner.line
        if "snippet" in owner.metadata:
            return int(owner.metadata.line)
        return int(owner.metadata.body_line) + problem.offset

    def complete(self, outcome: Outcome) -> None:
        """Turn the page's notebook into the executed one that every output is made from."""
        for problem in outcome.problems:
            self.page.fault(self.line(problem), problem.cause)
        for owner, result in zip(self.owners, outcome.results, strict=False):
            if not isinstance(owner, Slot):
                owner.outputs = nbformat.from_dict(result)
            elif result is not None:
                owner.value = result
        fill_slots(self._slots)
        for index, cell in enumerate(self.page.notebook.cells):
            cell.id = f"cell-{index}"
            if tags(cell) & HIDDEN_TAGS:
                cell.metadata.tags = sorted(tags(cell) | {"remove-cell"})


def _step(owner: NotebookNode | Slot) -> Step:
    if isinstance(owner, Slot):
        return Step("value", owner.expression)
    return Step("claims" if "claims" in tags(owner) else "cell", owner.source)
