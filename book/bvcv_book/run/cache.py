"""Keeping a page's results for as long as nothing that they depend on has changed."""

import json
import sys
from dataclasses import asdict
from functools import cache
from pathlib import Path

from bvcv_book.book import DATA, LESSONS, SNIPPETS, Book
from bvcv_book.files import content_digest, digest, source_files, tree_digest, write_whole
from bvcv_book.run.job import Job, Outcome


def distributions() -> list[Path]:
    """A folder for each installed library, named for its version."""
    return [path for folder in sys.path for path in Path(folder).glob("*.*-info")]


def installed_versions() -> str:
    return digest(sys.version, sorted({path.name for path in distributions()}))


@cache
def _kernel_code() -> str:
    """All that a kernel has imported before it starts to note what a page reads."""
    package = Path(__file__).parents[1]
    folders = (package / "run", package / "explorers", package.with_name("bvcv_kit"))
    return digest(*map(tree_digest, folders))


class Cache:
    """One entry a page, and only for a run with no fault.

    Modules, and files that Python opens, are noted as a page reads them. The data files beside
    the code are always part of the key, since C libraries open files unseen.
    """

    def __init__(self, book: Book) -> None:
        self._book = book
        data = {
            path.relative_to(book.root).as_posix(): content_digest(path)
            for folder in (SNIPPETS, LESSONS, DATA)
            for path in source_files(book.root / folder)
            if path.suffix not in (".py", ".md")
        }
        # A new module in one of these places could take over an import.
        importable = [
            path.relative_to(book.root).as_posix()
            for folder in (book.root, book.root / LESSONS)
            for path in sorted([*folder.glob("*.py"), *folder.glob("*/__init__.py")])
        ]
        self.shared_key = digest(data, importable, installed_versions(), _kernel_code())
        self._digest_now = cache(lambda name: content_digest(book.root / name))

    def unchanged(self, reads: dict[str, str | None]) -> bool:
        return all(self._digest_now(name) == seen for name, seen in reads.items())

    def get(self, job: Job) -> Outcome | None:
        try:
            entry = json.loads(self._path(job).read_bytes())
            outcome = Outcome(**entry["outcome"]) if entry["key"] == self._key(job) else None
        except OSError, ValueError, KeyError, TypeError:
            return None
        return outcome if outcome and self.unchanged(outcome.reads) else None

    def put(self, job: Job, outcome: Outcome) -> None:
        if not outcome.problems:
            entry = {"key": self._key(job), "outcome": asdict(outcome)}
            write_whole(self._path(job), json.dumps(entry).encode())

    def _key(self, job: Job) -> str:
        return digest(self.shared_key, job.timeout, [(s.kind, s.source) for s in job.steps])

    def _path(self, job: Job) -> Path:
        return self._book.state / "results" / f"{job.name}.json"
