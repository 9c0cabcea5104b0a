"""Deciding whether an answer is right and, if not, which mistake it is."""

import ast
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib import import_module
from types import FrameType
from typing import Any

from bvcv_kit.marking.results import Result, call, form, preview

_FILENAME = "<your code>"


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        text = f"{'Passed' if self.passed else 'Not yet'}. {self.message}"
        return {"application/json": asdict(self), "text/plain": text}


def mark(answer: str | Callable[..., Any], checks: str, solution_path: str) -> Verdict:
    """Mark source code, or a function that is already defined, against an exercise's checks."""
    marker = Marker(checks, solution_path)
    return marker.mark_source(answer) if isinstance(answer, str) else marker.mark_function(answer)


class Marker:
    def __init__(self, checks: str, solution_path: str) -> None:
        module, _, self.name = solution_path.rpartition(".")
        self._package = module.partition(".")[0]
        self._solution = getattr(import_module(module), self.name)
        defined: dict[str, Any] = {"__name__": "checks", "solution": self._solution}
        exec(compile(checks, "<checks>", "exec"), defined)
        self.cases: list[Any] = list(defined.get("CASES", []))
        self.mistakes = {name: f for name, f in defined.items() if name.startswith("wrong_")}
        self.expected = self.results(self._solution)
        self._judge = defined.get("judge")
        self._off_limits = {self.name, *defined.get("OFF_LIMITS", [])}

    def results(self, function: Callable[..., Any]) -> list[Result]:
        return [call(function, case) for case in self.cases]

    def mark_source(self, source: str) -> Verdict:
        defined: dict[str, Any] = {"__name__": "__main__"}
        try:
            tree = ast.parse(source, _FILENAME)
            if gap := _first_gap(tree):
                return Verdict(False, f"Line {gap} still has a ... for you to fill in.")
            exec(compile(tree, _FILENAME, "exec"), defined)
        except (Exception, SystemExit) as error:
            return Verdict(False, _describe(error, _FILENAME))
        if not callable(defined.get(self.name)):
            return Verdict(False, f"Your code must define a function called {self.name}.")
        return self.mark_function(defined[self.name])

    def mark_function(self, function: Callable[..., Any]) -> Verdict:
        with self._watching_for_solution() as borrowed:
            results = self.results(function)
        if borrowed:
            message = f"That uses the book's own {borrowed[0]}. Write the steps yourself."
            return Verdict(False, message)
        return self.verdict(
            results, getattr(getattr(function, "__code__", None), "co_filename", "")
        )

    def verdict(self, results: list[Result], filename: str = "") -> Verdict:
        complaints = (self._complaint(n, result, filename) for n, result in enumerate(results))
        if complaint := next(filter(None, complaints), None):
            return Verdict(False, self._known_mistake(results) or complaint)
        return Verdict(True, f"Your {self.name} is right on all {len(self.cases)} test inputs.")

    @cached_property
    def _mistaken(self) -> list[tuple[list[Result], str]]:
        return [(self.results(wrong), feedback(wrong)) for wrong in self.mistakes.values()]

    def _known_mistake(self, results: list[Result]) -> str | None:
        everywhere = range(len(self.cases))
        # The second pass recognizes a mistake in an answer that does not check its input yet.
        valid = [n for n in everywhere if not self.expected[n].error]
        for cases in (everywhere, valid):
            for wrong, message in self._mistaken:
                shows = any(not wrong[n].matches(self.expected[n]) for n in cases)
                crashes = all(wrong[n].error for n in cases)
                if shows and not crashes and all(results[n].matches(wrong[n]) for n in cases):
                    return message
        return None

    def _complaint(self, index: int, result: Result, filename: str) -> str | None:
        case, expected = self.cases[index], self.expected[index]
        if expected.error and not isinstance(result.error, ModuleNotFoundError):
            if result.matches(expected) or isinstance(result.error, ValueError):
                return None
            return f"For {self._call_text(case)}, it should raise a ValueError: {expected.error}."
        if result.error:
            return f"{_describe(result.error, filename)} This was with {self._call_text(case)}."
        if result.value is None:
            return "Your function returns nothing. Is its return line missing?"
        if self._judge:
            ruling = call(self._judge, case, result.value)
            if not ruling.error:
                return ruling.value and str(ruling.value)
        elif result.matches(expected):
            return None
        where = f"For {self._call_text(case)}"
        if form(result.value) != form(expected.value):
            return f"{where}, yours returns {form(result.value)}, not {form(expected.value)}."
        return f"{where}, yours returns {preview(result.value)}, not {preview(expected.value)}."

    def _call_text(self, case: Any) -> str:
        names = inspect.signature(self._solution).parameters
        arguments = case.items() if isinstance(case, dict) else zip(names, case, strict=False)
        return f"{self.name}({', '.join(f'{name}={_brief(value)}' for name, value in arguments)})"

    @contextmanager
    def _watching_for_solution(self) -> Iterator[list[str]]:
        """Notes calls to the package's functions that would do the task, under whatever alias."""
        borrowed: list[str] = []

        # It returns nothing, so Python tells it only of calls.
        def watch(frame: FrameType, *_: object) -> None:
            name = frame.f_code.co_qualname.partition(".")[0]
            if name in self._off_limits:
                module = frame.f_globals.get("__name__", "")
                if module.partition(".")[0] == self._package:
                    borrowed.append(name)

        previous = sys.gettrace()
        sys.settrace(watch)
        try:
            yield borrowed
        finally:
            sys.settrace(previous)


def feedback(wrong: Callable[..., Any]) -> str:
    return " ".join((wrong.__doc__ or "").split())


def _first_gap(tree: ast.Module) -> int | None:
    """The first `...` that stands for missing code; in `a[..., 0]` it is real code."""
    subscripts = (node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript))
    indexing = {id(part) for index in subscripts for part in ast.walk(index)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return min(
        (c.lineno for c in constants if c.value is ... and id(c) not in indexing), default=None
    )


def _describe(error: BaseException, filename: str) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == filename]
    text = str(error)
    if isinstance(error, SyntaxError):
        lines, text = [error.lineno], error.msg
    place = f"Line {lines[-1]} of your code" if lines else "Your code"
    return f"{place} raised {type(error).__name__}: {text[:300].strip().rstrip('.')}."


def _brief(value: Any) -> str:
    if callable(value):
        return str(getattr(value, "__name__", "a function"))
    text = preview(value)
    return text if len(text) <= 48 and " at 0x" not in text else f"<{form(value)}>"
