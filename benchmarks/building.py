"""The author's side: cold builds, saves and builds with nothing to do."""

from collections.abc import Iterator
from statistics import median

from benchmarks.books import CHAPTERS, Books, Ours
from benchmarks.common import Row, seconds

# Every third chapter, light and heavy alike.
EDITED = CHAPTERS[::3]
ROUNDS = 3
# One pair's ratio can be a tenth from the next.
COLD_ROUNDS = 5


def measure(books: Books) -> Iterator[Row]:
    ours, stock = books.ours, books.stock
    # In turn, so that a slow spell on the machine falls on both.
    our_times, stock_times = [], []
    for count in range(COLD_ROUNDS):
        our_times.append(seconds(Ours(books.folder / f"cold-{count}").build))
        stock_times.append(seconds(books.new_stock(f"cold-stock-{count}").build))
    yield Row("Cold build", median(our_times), "s", 4, median(stock_times))
    yield Row("Build with nothing changed", seconds(ours.build, 5), "s", 3, seconds(stock.build, 3))
    with ours.serving() as served:
        for in_cell, work, goal in [(False, "Save a prose edit", 6), (True, "Save a cell edit", 4)]:
            our_times, stock_times = [], []
            for chapter in EDITED * ROUNDS:
                our_times.append(served.save(chapter, in_cell=in_cell))
                stock.edit(chapter, "Edited", in_cell=in_cell)
                stock_times.append(seconds(stock.build))
            yield Row(work, median(our_times), "s", goal, median(stock_times))
