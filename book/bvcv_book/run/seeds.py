"""Re-running each page under other seeds, so that no claim rests on a lucky one."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import as_completed
from dataclasses import replace

from bvcv_book.faults import Fault
from bvcv_book.run.job import Job, Outcome, Step
from bvcv_book.run.plan import Plan
from bvcv_book.run.pool import running
from bvcv_book.source.cells import seed_assignment
from bvcv_book.source.page import tags
from bvcv_book.source.values import Slot

# Far from the small seeds that pages give to their one particular sample.
_FIRST_OFFSET = 1001


def sweep(plan: Plan, baseline: Outcome, count: int) -> Iterator[Fault]:
    found = _find_seed(plan)
    if found is None:
        return
    step, assignment = found
    own_seed = ast.literal_eval(assignment.value)
    seeds = [own_seed + _FIRST_OFFSET + n for n in range(count)]
    # Drawing is the slow part. One seed's figures are enough to see whether they change.
    jobs = {_reseeded(plan.job, step, assignment, seed, seed == seeds[0]): seed for seed in seeds}
    failing = defaultdict(list)
    changed = False
    with running(list(jobs)) as runs:
        for run in as_completed(runs):
            job, outcome = runs.pop(run), run.result()
            for problem in outcome.problems:
                failing[plan.line(problem), problem.cause].append(jobs[job])
            # Printing the seed itself is not a result that depends on it.
            results = re.sub(rf"(?<![\d.]){jobs[job]}\b", str(own_seed), _shown(outcome, job.draw))
            changed |= results != _shown(baseline, job.draw)
    for (line, cause), bad in failing.items():
        listed = ", ".join(map(str, sorted(set(bad))))
        yield Fault(plan.page.file, line, f"{cause} (with SEED = {listed})")
    if not changed:
        cause = "this page declares SEED, but none of its results changes with it"
        yield Fault(plan.page.file, plan.page.line_of("SEED =", 1), cause)


def _find_seed(plan: Plan) -> tuple[int, ast.Assign] | None:
    for step, owner in enumerate(plan.owners):
        is_parameters = not isinstance(owner, Slot) and "parameters" in tags(owner)
        if is_parameters and (assignment := seed_assignment(owner)):  # type: ignore[arg-type]
            return step, assignment
    return None


def _reseeded(job: Job, step: int, assignment: ast.Assign, seed: int, draw: bool) -> Job:
    lines = job.steps[step].source.split("\n")
    value = assignment.value
    line = lines[value.lineno - 1].encode()
    lines[value.lineno - 1] = (
        f"{line[: value.col_offset].decode()}{seed}{line[value.end_col_offset :].decode()}"
    )
    steps = (*job.steps[:step], Step("cell", "\n".join(lines)), *job.steps[step + 1 :])
    return replace(job, steps=steps, draw=draw)


def _shown(outcome: Outcome, with_figures: bool) -> str:
    def is_figure(output: dict[str, object]) -> bool:
        return "<Figure" in str(output.get("data", {}).get("text/plain"))  # type: ignore[attr-defined]

    results = [
        [output for output in result if with_figures or not is_figure(output)]
        if isinstance(result, list)
        else result
        for result in outcome.results
    ]
    return json.dumps(results, sort_keys=True)
