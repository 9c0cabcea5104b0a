import re
from textwrap import dedent
from zipfile import ZipFile

import pytest

from bvcv_kit.marking import mark
from support import SmallBook, cell

CHECKS = '''
import numpy as np

rng = np.random.RandomState(0)
CASES = [(rng.normal(size=(b, 4)), rng.normal(size=4)) for b in (2, 4, 7)]
CASES.append(([], [1.0]))

def wrong_order(preds, truth):
    """You squared before averaging."""
    return np.mean((preds - truth) ** 2), solution(preds, truth)[1]

def wrong_divisor(preds, truth):
    """Divide by B."""
    return solution(preds, truth)[0], np.var(preds, axis=0, ddof=1).mean()
'''
STARTER = "def bias_variance(preds, truth):\n    return ..., ..."
GUARD = "if len(preds) == 0: raise ValueError('no fits')"
BIAS = "np.mean((np.mean(preds, 0) - truth) ** 2)"


def marked(*body):
    source = "import numpy as np\ndef bias_variance(preds, truth):\n    " + "\n    ".join(body)
    return mark(source, CHECKS, "bvcv_snippets.decompose.bias_variance")


@pytest.mark.parametrize(
    "body",
    [
        [f"return {BIAS}, preds.var(0).mean()"],
        [f"return np.array([{BIAS}, np.mean(preds[..., :] ** 2) - np.mean(preds.mean(0) ** 2)])"],
        ["from fractions import Fraction as F", f"return F({BIAS}), F(preds.var(0).mean())"],
        [f"yield {BIAS}", "preds -= preds.mean(0)", "yield (preds**2).mean()"],
    ],
)
def test_a_right_answer_passes_however_it_is_written(body):
    assert marked(GUARD, *body).passed


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore:the matrix subclass")
@pytest.mark.parametrize(
    ("body", "message"),
    [
        ([GUARD, f"return {BIAS}, np.var(preds, 0, ddof=1).mean()"], "Divide by B."),
        (["return np.mean((np.array(preds) - truth)**2), np.var(preds, 0).mean()"], "You squared"),
        ([f"return {BIAS}, np.var(preds, 0).mean()"], "should raise a ValueError"),
        (["return ..."], "Line 3 still has a ..."),
        (["pass"], "returns nothing"),
        (["x = 1", "return x / 0"], "Line 4 of your code raised ZeroDivisionError"),
        (["return ("], "Line 3 of your code raised SyntaxError"),
        (["raise SystemExit"], "raised SystemExit"),
        (["return 1.0"], "returns one number, not 2 numbers"),
        (["return 10**400, 2**70"], "yours returns (1000"),
        (["return np.matrix([1.0, 2.0])"], "returns an array of shape (1, 2), not 2 numbers"),
        (["return 1.0, 2.0"], "returns (1.0, 2.0), not ("),
        (["from bvcv_snippets import bias_variance as b", "return b(preds, truth)"], "book's own"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(body, message):
    verdict = marked(*body)
    assert not verdict.passed
    assert message in verdict.message


def test_a_missing_library_is_named_even_where_an_error_was_expected():
    checks = CHECKS + "CASES.reverse()"
    source = "def bias_variance(preds, truth):\n    import not_loaded"
    verdict = mark(source, checks, "bvcv_snippets.decompose.bias_variance")
    assert "ModuleNotFoundError: No module named 'not_loaded'" in verdict.message


def test_importing_the_books_function_is_not_an_answer():
    source = "from bvcv_snippets import bias_variance"
    assert "book's own" in mark(source, CHECKS, "bvcv_snippets.decompose.bias_variance").message


def test_what_the_checks_put_off_limits_is_not_an_answer():
    source = """
from bvcv_snippets.ridge import RidgeModel
def bias_variance(preds, truth):
    return RidgeModel(1)
"""
    checks = CHECKS + "OFF_LIMITS = ['RidgeModel']"
    verdict = mark(source, checks, "bvcv_snippets.decompose.bias_variance")
    assert "book's own RidgeModel" in verdict.message


def test_a_judge_accepts_any_answer_that_meets_it():
    checks = dedent("""
        CASES = [(4, 2), (7, 3), (9, 9)]
        def judge(splits, n, k):
            if sorted(row for _, test in splits for row in test) != list(range(n)):
                return "Some row is never tested."
    """)
    dealt = "def kfold_indices(n, k):\n return [([], range(i, n - {}, k)) for i in range(k)]"
    path = "bvcv_snippets.folds.kfold_indices"
    assert mark(dealt.format(0), checks, path).passed
    assert mark(dealt.format(1), checks, path).message == "Some row is never tested."


def exercise(label, starter=STARTER, checks=CHECKS, solution="bias_variance"):
    return (
        f"::::{{exercise}} Split $x^2$\n:label: {label}\n:solution: {solution}\n\nThe task.\n\n"
        f"```{{starter}}\n{starter}\n```\n\n:::{{hint}}\nA nudge.\n:::\n\n"
        f"```{{checks}}\n{checks}\n```\n::::\n\n"
    )


def test_the_page_gets_its_solution_from_the_package(tmp_path):
    text = "# One\n\n## Exercises\n\n" + exercise("ex-a", checks=CHECKS + "# </script><b>")
    book = SmallBook(tmp_path, {"one": text})
    book.build()
    html = book.html("one")
    folded = re.search(r'<details class="answer">(.*?)</details>', html, re.DOTALL)[1]
    assert "average_fit" in folded
    assert "<summary>Hint 1</summary>" in html
    assert "</script><b>" not in html


def test_editing_an_exercise_proves_it_again_and_runs_no_page(tmp_path):
    text = "# One\n\n" + cell("print(1)") + "\n" + exercise("ex-a")
    book = SmallBook(tmp_path, {"one": text})
    book.build()
    book.edit("lessons_src/one.md", "ddof=1", "ddof=0")
    for _ in range(2):
        result = book.try_build()
        assert f"one.md:{book.line_of('one', '{exercise}')}: " in result.stderr
        assert "wrong_divisor passes" in result.stderr
        assert " ran in " not in result.stdout


def test_data_that_only_the_checks_read_is_followed_and_reaches_readers(tmp_path):
    checks = CHECKS + "CASES = CASES[: int(np.loadtxt('../data/count.txt'))]"
    book = SmallBook(tmp_path, {"one": "# One\n\n" + exercise("ex-a", checks=checks)})
    book.write("data/count.txt", "4")
    book.build()
    assert "data/count.txt" in ZipFile(book.site / "_static/live/book.zip").namelist()
    book.write("data/count.txt", "2")
    assert "at least 3 CASES" in book.try_build().stderr


def test_an_unsound_exercise_fails_the_build_at_its_line(tmp_path):
    passing = f"import numpy as np\ndef bias_variance(preds, truth):\n    {GUARD}\n"
    passing += f"    return {BIAS}, preds.var(0).mean()"
    harmless = 'def wrong_none(p, t):\n    "Never seen."\n    return solution(p, t)'
    twin = 'def wrong_twin(p, t):\n    "Shadowed."\n    return wrong_divisor(p, t)'
    drifting = 'def wrong_drift(p, t):\n    "Never the same."\n    return rng.rand(), rng.rand()'
    faulty = {
        "the starter already passes": exercise("ex-a", starter=passing),
        "wrong_none passes": exercise("ex-b", checks=CHECKS + harmless),
        "wrong_twin does not get its own message": exercise("ex-c", checks=CHECKS + twin),
        "wrong_drift does not get its own message": exercise("ex-k", checks=CHECKS + drifting),
        "at least 3 CASES": exercise("ex-d", checks="CASES = [([[1]], [1])]"),
        "the solution fails": exercise("ex-e", checks=CHECKS + "judge = lambda *_: 'No.'"),
        "write one argument as (x,)": exercise("ex-i", checks="CASES = [1, 2, 3]"),
        "wrong_name fails on every case, with NameError": exercise(
            "ex-j", checks=CHECKS + 'def wrong_name(p, t):\n    "Lost."\n    return absent'
        ),
        "defines no `missing`": exercise("ex-f", solution="missing"),
        "defines `bias_variance`": exercise("ex-g", starter="def other(): ..."),
        "needs a `:label:`": exercise("Ex H"),
        "used twice": exercise("ex-a"),
    }
    book = SmallBook(tmp_path, {"one": "# One\n\n" + "".join(faulty.values())})
    faults = book.try_build().stderr
    line = 3
    for cause, text in faulty.items():
        assert re.search(rf"lessons_src/one.md:{line}: .*{re.escape(cause)}", faults), faults
        line += text.count("\n")
