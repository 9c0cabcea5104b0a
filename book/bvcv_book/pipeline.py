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
from bvcv_book.run.job import Job, Outcome, Problem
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
        self._proofs: dict[Job, Outcome] = {}
        self._runs: dict[Future[Outcome], Job] = {}
        self._pages_started = self._pages_finished = 0
        if previous and previous._basis != self._basis:
            previous = None
        for name in book.docnames:
            if previous and previous._still_holds(name, self._cache):
                self.plans[name] = previous.plans[name]
                self.outcomes[name] = previous.outcomes[name]
            else:
                self.plans[name] = Plan(book, prepare_page(book, name, self.snippets))
            proof = previous._proofs.get(self.plans[name].proofs) if previous else None
            if proof and not proof.problems and self._cache.unchanged(proof.reads):
                self._proofs[self.plans[name].proofs] = proof

    @contextmanager
    def executing(self) -> Iterator[None]:
        """Runs the pages that the cache lacks. An error in the block stops them."""
        jobs = []
        # In the order in which Sphinx will ask for them. The proofs run while it writes.
        pages = [self.plans[name].job for name in sorted(self.plans.keys() - self.outcomes.keys())]
        proofs = [plan.proofs for plan in self.plans.values() if plan.proofs not in self._proofs]
        for job in [*pages, *proofs]:
            if outcome := self._cache.get(job) if job.steps else Outcome():
                self._complete(job, outcome)
            else:
                jobs.append(job)
        with running(jobs) as self._runs:
            self._pages_started = sum(job.name in self.plans for job in jobs)
            yield
            while self._runs:
                self._take_next_outcome()

    def page(self, docname: str) -> Page:
        while docname not in self.outcomes:
            self._take_next_outcome()
        return self.plans[docname].page

    def proof(self, docname: str) -> Outcome:
        """Of the page's exercises."""
        while (job := self.plans[docname].proofs) not in self._proofs:
            self._take_next_outcome()
        return self._proofs[job]

    @property
    def reads(self) -> dict[str, str | None]:
        """Of all that has finished."""
        return {**outcome.reads for outcome in [*self.outcomes.values(), *self._proofs.values()]}

    @property
    def pages(self) -> dict[str, Page]:
        return {docname: self.page(docname) for docname in self.plans}

    @property
    def faults(self) -> list[Fault]:
        in_pages = [fault for page in self.pages.values() for fault in page.faults]
        in_pages += self._shared_files()
        return [*self.book.faults, *check_settings(self.book), *self.snippets.faults, *in_pages]

    @property
    def proof_faults(self) -> list[Fault]:
        """Apart from the others, since asking waits for the proofs."""
        return [*plan.proof_faults(self.proof(name)) for name, plan in self.plans.items()]

    def _shared_files(self) -> Iterator[Fault]:
        """What a page found in a file that another writes would depend on which ran first."""
        for writer, outcome in self.outcomes.items():
            plan = self.plans[writer]
            for name, step in outcome.writes.items():
                for user, other in self.outcomes.items():
                    if user != writer and (name in other.reads or name in other.writes):
                        cause = (
                            f"this writes {name}, which {user}.md uses: each page must run alone"
                        )
                        yield Fault(plan.page.file, plan.line(Problem(step, 0, cause)), cause)

    def _take_next_outcome(self) -> None:
        run = next(as_completed(self._runs))
        job, outcome = self._runs[run], run.result()
        self._cache.put(job, outcome)
        self._complete(job, outcome)
        del self._runs[run]
        if job.name in self.plans:
            self._pages_finished += 1
            result = "failed" if outcome.problems else f"ran in {outcome.seconds:.1f} s"
            progress(f"[{self._pages_finished}/{self._pages_started}] {job.name}.md {result}")

    def _complete(self, job: Job, outcome: Outcome) -> None:
        if not (plan := self.plans.get(job.name)):
            self._proofs[job] = outcome
            return
        plan.complete(outcome)
        collect_explorers(plan.page)
        fill_reference(plan.page, self.snippets, [other.page for other in self.plans.values()])
        self.outcomes[job.name] = outcome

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
