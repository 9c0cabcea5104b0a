"""Which earlier cell gives each name the value that a cell had in the book."""

import ast
import builtins
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypedDict

from bvcv_kit.live.effects import Effects
from bvcv_kit.live.values import Habits, Knowledge

_MAGIC = re.compile(r"^([ \t]*)%%?[a-z]\w* ?", re.MULTILINE)


class Needs(TypedDict):
    # Each name that the cell uses, with the cell that last set or changed it.
    needs: dict[str, int]
    # Each name that it sets or changes, with the cell that the value then counts as coming from.
    writes: dict[str, int]
    shadows: list[str]


@lru_cache(maxsize=128)
def parse(source: str) -> ast.Module:
    """A tree that is not to be changed; empty for code that the kernel will refuse anyway."""
    for text in (source, _MAGIC.sub(r"\1", source)):
        with suppress(SyntaxError, ValueError, RecursionError):
            return ast.parse(text)
    return ast.Module([], [])


def needs(sources: Sequence[str], habits: dict[str, Habits]) -> list[Needs]:
    """For a page's cells in order. `habits` describes the functions that they may import."""
    known = Knowledge(dict(habits))
    cells = [Effects(known).of_cell(parse(source)) for source in sources]
    last: dict[str, int] = {}
    found = []
    for index, cell in enumerate(cells):
        needed = {name: last[name] for name in sorted(cell.reads) if name in last}
        # Importing NumPy again beside matplotlib must not make later cells need matplotlib.
        last |= dict.fromkeys(cell.writes - cell.repeated_imports, index)
        writes = {name: last.get(name, index) for name in sorted(cell.writes)}
        shadows = [name for name in writes if hasattr(builtins, name)]
        found.append(Needs(needs=needed, writes=writes, shadows=shadows))
    return found


def prerequisites(cells: Sequence[Needs], targets: Iterable[int]) -> list[int]:
    """`targets` and every cell that they need, in page order."""
    wanted = set(targets)
    for index in reversed(range(len(cells))):
        if index in wanted:
            wanted |= set(cells[index]["needs"].values())
    return sorted(wanted)


def habits_of(definitions: Sequence[ast.stmt]) -> dict[str, Habits]:
    """The habits of these functions, and of these classes' methods."""
    known = Knowledge({})
    # The second pass is for functions that hand their work to one defined later.
    for definition in [*definitions, *definitions]:
        Effects(known).visit(definition)
    defined = {name: value.habits for name, value in known.values.items()}
    return {name: habits for name, habits in sorted((known.habits | defined).items()) if habits}
