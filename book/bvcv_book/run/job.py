"""What a kernel is asked to do, and what it answers."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class Step:
    kind: Literal["cell", "claims", "value", "proof"]
    source: str


@dataclass(frozen=True)
class Job:
    """It holds no line numbers, so moving prose about leaves a cached result good."""

    name: str
    root: Path
    folder: Path
    steps: tuple[Step, ...]
    preload: tuple[str, ...]
    timeout: float
    draw: bool = True


@dataclass(frozen=True)
class Problem:
    """Something wrong at `offset` lines into step number `step`."""

    step: int
    offset: int
    cause: str


@dataclass
class Outcome:
    """`results` has a cell's outputs, or an expression's value, for each step that was reached."""

    results: list[Any] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # The fingerprint of each file that the page read, as it was when read.
    reads: dict[str, str | None] = field(default_factory=dict)
    # The book's files that it wrote, each with the first step to do so.
    writes: dict[str, int] = field(default_factory=dict)
    seconds: float = 0
