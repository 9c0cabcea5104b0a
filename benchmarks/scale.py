"""A book ten times this size, and a long sitting with this one."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
import yaml

from benchmarks.books import CHAPTERS, Ours
from benchmarks.common import Row, seconds

TIMES = 10
SAVES = 200


def measure(folder: Path) -> Iterator[Row]:
    usual, large = Ours(folder / "usual"), Ours(folder / "large")
    multiply(large)
    usual_seconds, usual_pdf = seconds(usual.build), seconds(usual.print)
    usual.build()
    with _peak_memory() as peak:
        large_seconds = seconds(large.build)
        with large.serving() as served:
            edit = median(served.save(chapter) for chapter in CHAPTERS[::3])
    yield Row("Ten times the book: cold build", large_seconds, "s", TIMES * usual_seconds)
    yield Row("Ten times the book: prose edit", edit, "s", 1.5)
    yield Row("Ten times the book: largest process", peak[0] / 1e6, "MB", 1000)
    with _peak_memory() as peak:
        large_pdf = seconds(large.print)
    yield Row("Ten times the book: PDF, after a build", large_pdf, "s", TIMES * usual_pdf)
    yield Row("Ten times the book: PDF, largest process", peak[0] / 1e6, "MB", 1000)

    with usual.serving() as served:
        sizes = []
        for save in range(SAVES):
            served.save(CHAPTERS[save % len(CHAPTERS)])
            sizes.append(psutil.Process(served.pid).memory_info().rss / 1e6)
    yield Row("Memory after 40 saves", sizes[39], "MB")
    yield Row(f"Memory after {SAVES} saves", sizes[-1], "MB", 1.1 * sizes[39])


def multiply(book: Ours) -> None:
    """Add copies of every chapter, each with labels of its own."""
    toc = yaml.safe_load((book.root / "_toc.yml").read_bytes())
    for letter in "abcdefghi"[: TIMES - 1]:
        names = [f"lessons_src/{letter}-{chapter}" for chapter in CHAPTERS]
        for chapter, name in zip(CHAPTERS, names, strict=True):
            text = (book.root / f"lessons_src/{chapter}.md").read_text(encoding="utf-8")
            text = re.sub(r"\b(q|ex|fig|eq|sec)-(?=[a-z])", rf"\1-{letter}-", text)
            (book.root / f"{name}.md").write_text(text, encoding="utf-8")
        chapters = [{"file": name} for name in names]
        toc["parts"].append({"caption": f"Copy {letter}", "numbered": 1, "chapters": chapters})
    (book.root / "_toc.yml").write_text(yaml.safe_dump(toc))


@contextmanager
def _peak_memory() -> Iterator[list[int]]:
    """The largest resident size that any process started from this one reaches."""
    peak, done = [0], threading.Event()

    def sample() -> None:
        while not done.wait(0.2):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    peak[0] = max(peak[0], child.memory_info().rss)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield peak
    finally:
        done.set()
