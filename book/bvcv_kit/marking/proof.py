"""Run at build time: showing that an exercise's checks can be trusted."""

from collections.abc import Iterator

from bvcv_kit.marking.marker import Marker, feedback

MIN_CASES = 3


class UnsoundExerciseError(Exception):
    pass


def prove(starter: str, solution: str, checks: str, solution_path: str) -> None:
    """The solution passes, the starter fails, and each known mistake gets its own message."""
    if flaws := list(_flaws(Marker(checks, solution_path), starter, solution)):
        raise UnsoundExerciseError("; ".join(flaws))


def _flaws(marker: Marker, starter: str, solution: str) -> Iterator[str]:
    if not all(isinstance(case, tuple | list | dict) for case in marker.cases):
        yield "each of the CASES must be a tuple of arguments: write one argument as (x,)"
        return
    if len(marker.cases) < MIN_CASES:
        yield f"the checks must list at least {MIN_CASES} CASES"
    for number, result in enumerate(marker.expected, 1):
        if result.error and not isinstance(result.error, ValueError):
            yield f"on case {number} the solution raises {result.error!r}"
    if all(result.error for result in marker.expected):
        yield "the solution returns a result on none of the CASES"
    if not (verdict := marker.mark_source(solution)).passed:
        yield f"the solution fails: {verdict.message}"
    if marker.mark_source(starter).passed:
        yield "the starter already passes"
    messages = [feedback(wrong) for wrong in marker.mistakes.values()]
    for name, wrong in marker.mistakes.items():
        # Run afresh, since a mistake that varies from run to run could never be recognized.
        results = marker.results(wrong)
        verdict = marker.verdict(results, "<checks>")
        if all(result.error for result in results):
            yield f"{name} fails on every case, with {results[0].error!r}"
        elif not feedback(wrong) or messages.count(feedback(wrong)) > 1:
            yield f"{name} needs a docstring of its own, to be its feedback"
        elif verdict.passed:
            yield f"{name} passes: add a case that shows it up"
        elif verdict.message != feedback(wrong):
            yield f'{name} does not get its own message, but "{verdict.message}"'
