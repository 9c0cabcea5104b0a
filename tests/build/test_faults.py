"""One book with every kind of fault in it. Each line marked HERE must be named, with its cause."""

import re
import shutil
import subprocess
import sys

import pytest

from support import SmallBook, cell, snapshot

PLOT = "import matplotlib.pyplot as plt"
FAULTS = {
    "raises": (cell("a = 1\n\n1 / 0  # HERE"), "ZeroDivisionError: division by zero"),
    "raises-again": (cell("1 / 0") + cell("[][0]  # HERE"), "IndexError"),
    "raises-in-package": (
        cell("from bvcv_snippets import kfold_indices\nkfold_indices(3, 9)  # HERE"),
        r"ValueError: k must .*\(in bvcv_snippets/",
    ),
    "syntax": (cell("a = 1\nb = = 2  # HERE"), "SyntaxError"),
    "yaml-options": (
        "```{code-cell}\n---\ntags: [hide-input]\n---\n\n\n\n1 / 0  # HERE\n```",
        "ZeroDivisionError",
    ),
    "exits": (cell("raise SystemExit(0)  # HERE"), "SystemExit"),
    "warns": (cell("import numpy as np\nnp.log(0)  # HERE"), "RuntimeWarning: divide by zero"),
    "stderr": (cell("import sys\nprint('oh', file=sys.stderr)  # HERE"), "stderr: oh"),
    "hangs": (cell("while True: pass  # HERE"), "timed out"),
    "dies": (cell("import os; os._exit(3)  # HERE"), "kernel died.*3"),
    "floods": (cell("print('x' * 10**6)  # HERE"), "prints more than"),
    "figure-fails": (cell(PLOT + r"; plt.title('$\\nonsense$');  # HERE"), "failed to draw"),
    "global-random": (cell("import numpy as np; np.random.rand()  # HERE"), "global random state"),
    "unseeded": (cell("import numpy as np\nr = np.random.RandomState()  # HERE"), "without a seed"),
    "lazy-import": (cell("a = 1\nlazy import json  # HERE"), "lazy import is too new"),
    "unpacks-list": (cell("a = [*p for p in ['ab']]  # HERE"), "comprehension is too new"),
    "unpacks-dict": (cell("a = {**p for p in [{}]}  # HERE"), "comprehension is too new"),
    "new-builtin": (cell("a = frozendict(b=1)  # HERE"), "`frozendict` is too new"),
    "new-in-checks": (
        "::::{exercise} A\n:label: new\n:solution: theirs\n\n```{starter}\ndef theirs(x): ...\n```"
        "\n\n```{checks}\na = 1\nlazy import json  # HERE\n```\n::::",
        "too new",
    ),
    "stray-seed": (cell("SEED = 0  # HERE"), "tagged `parameters`"),
    "tag-raises": ("```{code-cell}\n:tags: [raises-exception] # HERE\n1\n```", "errors through"),
    "tag-skip": ("```{code-cell}\n:tags: [skip-execution] # HERE\n1\n```", "errors through"),
    "tag-typo": ("```{code-cell}\n:tags: [claim] # HERE\n1\n```", "tag `claim`"),
    "tag-alone": ("```{code-cell}\n:tags: claims # HERE\n1\n```", "square brackets"),
    "caption-with-colon": (
        "```{code-cell}\n---\nmystnb:\n  figure:\n    caption: Look: HERE\n---\n1\n```",
        r"bad cell options: .*`name: \|`",
    ),
    "unclosed-cell": ("```{code-cell}\n1\n\nText\n\n" + cell("2"), "cell is never closed"),
    "unclosed-last-cell": ("```{code-cell}\n1", "cell is never closed"),
    "short-outer-fence": (":::{note}\n:::{tip} HERE\nA\n:::\n:::", "needs more :"),
    "false-claim": (
        "It is odd.\n" + cell("n = 2") + cell("assert n % 2, 'It is odd'  # HERE", "claims"),
        "false claim: It is odd",
    ),
    "second-false-claim": (
        "Big. Odd.\n" + cell("n = 2\nassert n > 5, 'Big'\nassert n % 2, 'Odd'  # HERE", "claims"),
        "false claim: Odd",
    ),
    "drifted-claim": (
        "It is small.\n" + cell("n = 2\nassert n < 5, 'It is tiny'  # HERE", "claims"),
        "does not occur",
    ),
    "bare-claim": (cell("n = 2\nassert n  # HERE", "claims"), "message must be"),
    "empty-claim": ("So.\n" + cell("assert 1 < 2, 'So'  # HERE", "claims"), "cannot fail"),
    "decimal": ("One line,\nand 0.25 HERE.", "0.25 is typed by hand"),
    "percent": ("About 5% HERE.", "5% is typed by hand"),
    "scientific": ("About 1e3 HERE.", "1e3 is typed by hand"),
    "power": (r"About $8\times10^{7}$ HERE.", "typed by hand"),
    "integer": ("All 21 rows HERE.", "21 is typed by hand"),
    "number-in-maths": (r"So $\sigma\approx0.3$ HERE.", "0.3 is typed by hand"),
    "number-in-table": ("| a |\n|---|\n| 1,000 HERE |", "1,000 is typed by hand"),
    "number-in-note": (":::{note}\nIt is .5 HERE\n:::", r"\.5 is typed by hand"),
    "number-in-caption": (
        "```{code-cell}\n---\nmystnb:\n  figure:\n    caption: |\n"
        "      A\n      0.5 HERE\n---\n1\n```",
        "0.5 is typed by hand",
    ),
    "value-fails": ("Text,\n{eval}`missing` HERE", "NameError"),
    "value-too-early": ("{eval}`late` HERE\n" + cell("late = 1"), "NameError"),
    "value-nan": (cell("x = float('nan')") + "{eval}`x` HERE", "not a finite"),
    "value-formatted-inf": (cell("x = 1e999") + "{eval}`f'{x:.1f}'` HERE", "not a finite"),
    "value-list": (cell("x = [1]") + "{eval}`x` HERE", "not a finite"),
    "value-literal": ("{eval}`round(0.123, 2)` HERE", "only a literal"),
    "value-in-heading": (cell("x = 1") + "## {eval}`x` HERE", "heading"),
    "nested-cell": ("````{note}\n```{code-cell} HERE\n1\n```\n````", "would not be run"),
    "colon-cell": (":::{code-cell} HERE\n1\n:::", "would not be run"),
    "listed-cell": ("- item\n\n  ```{code-cell} HERE\n  1\n  ```", "would not be run"),
    "braceless-cell": ("```code-cell HERE\n1\n```", "would not be run"),
    "other-language": ("```{code-cell} HERE\n1\n```", "would not be run"),
    "unclosed-fence": (":::{note} HERE\nText", "never closed"),
    "inline-maths": (cell("1") + "\n\nOne,\ntwo $\\nonsense$ HERE", "bad maths: Undefined"),
    "display-maths": ("$$\n\\frac{HERE\n$$", "bad maths"),
    "unclosed-maths": ("So $x HERE.\n\nMore.", "bad maths"),
    "reference": (cell("1") + "\nOne,\ntwo {ref}`nowhere` HERE", "nowhere"),
    "numref-of-prose": ("(sec-plain)=\nWords.\n\n{numref}`sec-plain` HERE", "sec-plain"),
    "link": ("[a](absent.md) HERE", "absent"),
    "anchor": ("[a](raises.md#absent) HERE", "absent"),
    "term": (":::{note}\nA\n\n{term}`unheard` HERE\n:::", "unheard"),
    "citation": ("{cite:t}`nobody` HERE", "nobody"),
    "no-alt": (cell(PLOT + "; plt.plot([1]);"), "no alt text"),
    "no-alt-image": ("![](dot.svg) HERE", "no alt text"),
    "retyped": (cell("a = 1\ndef kfold_indices(n):  # HERE\n    return n"), "again"),
    "retyped-in-text": ("```python\ndef cv_mse():  # HERE\n    pass\n```", "again"),
    "renamed-copy": (cell("def mine(x):  # HERE\n    a = x\n    b = a\n    return b"), "again"),
    "unknown-snippet": ("```{code-cell} python\n:snippet: absent\n```", "defines no `absent`"),
}


def marked_line(book, name):
    return book.line_of(name, "HERE" if "HERE" in FAULTS[name][0] else "{code-cell}")


@pytest.fixture(scope="module")
def spoiled(tmp_path_factory):
    """A book that built once and then went wrong: the book, its good site, and two more tries."""
    config = {"execute": {"timeout": 5}, "bvcv": {"preload": ["matplotlib.pyplot"]}}
    book = SmallBook(tmp_path_factory.mktemp("spoiled"), {"good": "# Good\n"}, config=config)
    book.build()
    good_site = snapshot(book.site)
    for name, (text, _) in FAULTS.items():
        book.write(f"lessons_src/{name}.md", f"# Title\n\n{text}\n")
    book.list_lessons(["good", *FAULTS, "lenient", "latin", "options", "untitled", "absent"])
    book.write("lessons_src/lenient.md", "---\nmystnb:\n  execution_allow_errors: true\n---\n# A\n")
    book.write("lessons_src/options.md", "# A\n\n```{code-cell}\n---\na: [\n---\n1\n```\n")
    (book.root / "lessons_src/latin.md").write_bytes("# A\n\ncafé\n".encode("latin-1"))
    book.write("lessons_src/untitled.md", "Title\n\n## A section\n")
    book.write("lessons_src/forgotten.md", "# Forgotten\n")
    book.write("lessons_src/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    book.write("bvcv_snippets/modern.py", "import os\nlazy from json import dumps\n")
    book.write("bvcv_snippets/extra.py", "def theirs(x):\n    a = x\n    b = a\n    return b\n")
    book.edit("_config.yml", "execute:\n", "execute:\n  allow_errors: true\n")
    return book, good_site, book.try_build(), book.try_build()


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_is_named_with_file_line_and_cause(spoiled, name):
    book, _, first, _ = spoiled
    reported = [line for line in first.stderr.split("\n") if f"/{name}.md:" in line]
    expected = rf"lessons_src/{name}.md:{marked_line(book, name)}: .*{FAULTS[name][1]}"
    assert any(re.match(expected, line) for line in reported), reported


@pytest.mark.parametrize(
    "fault",
    [
        r"lessons_src/forgotten.md:1: .*missing from _toc.yml",
        r"lessons_src/lenient.md:3: .*errors through",
        r"lessons_src/latin.md:3: .*UTF-8",
        r"lessons_src/options.md:6: bad cell options",
        r"lessons_src/untitled.md:1: the page has no title",
        r"bvcv_snippets/modern.py:2: a lazy import is too new",
        r"_config.yml:\d+: `allow_errors: True` would let errors through",
        r"_toc.yml:\d+: there is no page lessons_src/absent.md",
    ],
)
def test_faults_of_whole_files(spoiled, fault):
    assert re.search(f"^{fault}", spoiled[2].stderr, re.MULTILINE), spoiled[2].stderr


def test_an_unchanged_rebuild_fails_in_the_same_way(spoiled):
    _, _, first, second = spoiled
    assert first.returncode == second.returncode == 1
    assert first.stderr == second.stderr


def test_the_last_good_site_is_left_whole(spoiled):
    book, good_site, _, _ = spoiled
    assert snapshot(book.site) == good_site


def test_plain_jupyter_book_gives_the_same_pages_and_fails_on_the_same_faults(tmp_path):
    text = "# One\n" + cell("n = 6 * 7") + "It is {eval}`n`, or $n$.\n"
    book = SmallBook(tmp_path / "book", {"one": text})
    book.build("--out", tmp_path / "ours")
    program = shutil.which("jupyter-book", path=sys.executable.rpartition("/")[0])

    def plain():
        return subprocess.run(
            [program, "build", "."], cwd=book.root, capture_output=True, text=True
        )

    assert plain().returncode == 0
    ours, theirs = snapshot(tmp_path / "ours"), snapshot(book.site)
    assert {name for name, _ in ours.items() ^ theirs.items()} == {".buildinfo", ".bvcv-files.json"}
    for fault, cause in [("{ref}`nowhere`", "nowhere"), (cell("1 / 0"), "ZeroDivisionError")]:
        book.write("lessons_src/one.md", f"{text}\n{fault}")
        for result in (plain(), plain()):
            assert result.returncode != 0
            assert cause in result.stderr
    unsound = (
        "::::{exercise} A\n:label: ex-a\n:solution: standard_error\n\n"
        "```{starter}\ndef standard_error(x): ...\n```\n\n```{checks}\nCASES = []\n```\n::::\n"
    )
    book.write("lessons_src/one.md", f"{text}\n{unsound}")
    assert (result := plain()).returncode != 0
    assert "3 CASES" in result.stderr


@pytest.mark.parametrize(
    ("file", "text", "fault"),
    [
        ("_config.yml", "title: A\nexecute: [\n", "_config.yml:3: not valid YAML"),
        ("_toc.yml", "format: jb-book\nroot: book/pages/index\nparts: 3\n", "_toc.yml:1: "),
    ],
)
def test_broken_settings_are_reported_without_a_traceback(tmp_path, file, text, fault):
    book = SmallBook(tmp_path, {"one": "# One\n"})
    book.write(file, text)
    result = book.try_build()
    assert result.returncode == 1
    assert fault in result.stderr
    assert "Traceback" not in result.stderr
