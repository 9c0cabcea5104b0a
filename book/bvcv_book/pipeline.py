"""The way of a page: read, check, execute, fill in values."""

from collections.abc import Iterator
from concurrent.futures import Future, as_completed
from contextlib import contextmanager

from bvcv_book import exercises, questions
from bvcv_book.book import Book, read_text
from bvcv_book.explorers.cells import collect_explorers
from bvcv_book.faults import BookError, Fault
from bvcv_book.files import digest
from bvcv_book.run.cache import Cache
from bvcv_book.run.job import Job, Outcome
from bvcv_book.run.plan import Plan
from bvcv_book.run.pool import running
from bvcv_book.source.cells import check_cells
from bvcv_book.source.claims import check_claims
from bvcv_book.source.page import Page, read_page
from bvcv_book.source.prose import check_prose
from bvcv_book.source.reference import REFERENCE, fill_reference
from bvcv_book.source.settings import check_settings
from bvcv_book.source.snippets import Snippets, insert_snippets


class ExecutedBook:
    """Pages with their outputs and values in place. Where there are faults, as far as they got.

    Asking for a page that is still running waits for it, so Sphinx can read the first pages
    while the last ones run.
    """

    def __init__(self, book: Book, previous: ExecutedBook | None) -> None:
        """Pages of `previous` are taken over, where nothing that made them has changed."""
        self.book, self.snippets, self._cache = book, Snippets(book), Cache(book)
        # What all the pages depend on.
        self._basis = digest(book.config, self._cache.shared_key), self.snippets.all
        self.plans: dict[str, Plan] = {}
        # Of the pages that have finished.
        self.outcomes: dict[str, Outcome] = {}
        self._runs: dict[Future[Outcome], Job] = {}
        self._started = 0
        if previous and previous._basis != self._basis:
            previous = None
        for name in book.docnames:
            if previous and previous._still_holds(name, self._cache):
                self.plans[name] = previous.plans[name]
                self.outcomes[name] = previous.outcomes[name]
            else:
                self.plans[name] = Plan(book, prepare_page(book, name, self.snippets))

    @contextmanager
    def executing(self) -> Iterator[None]:
        """Runs the pages that the cache lacks. An error in the block stops them."""
        jobs = []
        # In the order in which Sphinx will ask for them.
        for name in sorted(self.plans.keys() - self.outcomes.keys()):
            job = self.plans[name].job
            if outcome := self._cache.get(job) if job.steps else Outcome():
                self._complete(name, outcome)
            else:
                jobs.append(job)
        with running(jobs) as self._runs:
            self._started = len(jobs)
            yield
            while self._runs:
                self._take_next_outcome()

    def page(self, docname: str) -> Page:
        while docname not in self.outcomes:
            self._take_next_outcome()
        return self.plans[docname].page

    @property
    def pages(self) -> dict[str, Page]:
        return {docname: self.page(docname) for docname in self.plans}

    @property
    def faults(self) -> list[Fault]:
        in_pages = [fault for page in self.pages.values() for fault in page.faults]
        return [*self.book.faults, *check_settings(self.book), *self.snippets.faults, *in_pages]

    def _take_next_outcome(self) -> None:
        run = next(as_completed(self._runs))
        job, outcome = self._runs[run], run.result()
        self._cache.put(job, outcome)
        self._complete(job.name, outcome)
        del self._runs[run]
        result = "failed" if outcome.problems else f"ran in {outcome.seconds:.1f} s"
        progress(f"[{self._started - len(self._runs)}/{self._started}] {job.name}.md {result}")

    def _complete(self, docname: str, outcome: Outcome) -> None:
        plan = self.plans[docname]
        plan.complete(outcome)
        collect_explorers(plan.page)
        fill_reference(plan.page, self.snippets, [other.page for other in self.plans.values()])
        self.outcomes[docname] = outcome

    def _still_holds(self, docname: str, cache: Cache) -> bool:
        if docname not in self.outcomes or not cache.unchanged(self.outcomes[docname].reads):
            return False
        page = self.page(docname)
        # The reference is made from the other pages, so its own text does not tell.
        if page.faults or REFERENCE in page.text:
            return False
        try:
            return read_text(self.book.root, page.file) == page.text
        except BookError:
            return False


def execute_book(book: Book) -> ExecutedBook:
    executed = ExecutedBook(book, None)
    with executed.executing():
        return executed


def prepare_page(book: Book, docname: str, snippets: Snippets) -> Page:
    """The page, checked and ready to run."""
    page = read_page(book, docname)
    check_cells(page)
    check_prose(page)
    check_claims(page)
    insert_snippets(page, snippets)
    questions.prepare(page)
    exercises.prepare(page, snippets)
    return page


def progress(message: str) -> None:
    print(message, flush=True)
