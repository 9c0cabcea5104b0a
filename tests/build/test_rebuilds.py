"""Nothing is ever stale, nothing is lost, and the same source gives the same bytes."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from support import SmallBook, bvcv, cell, snapshot

NOISE = "# Noise\n" + cell("from bvcv_snippets.example import SIGMA") + "It is {eval}`SIGMA`.\n"
FIGURE = (
    "---\nkernelspec:\n  name: python3\n---\n\n# Figure\n\n$x^2$ and {numref}`fig-a`\n\n"
    "```{code-cell} ipython3\n---\nmystnb:\n  figure: {name: fig-a, caption: Dots.}\n"
    "  image: {alt: Dots.}\n---\nimport matplotlib.pyplot as plt\n"
    "print({'a', 'b', 'c', 'd'})\nplt.plot([1, 2], 'o');\n```\n"
)


def test_a_change_in_the_package_reaches_every_number_or_fails_a_claim(tmp_path):
    claim = "It is small.\n" + cell("assert SIGMA < 0.5, 'It is small'", "claims")
    book = SmallBook(tmp_path, {"noise": NOISE + claim, "other": "# Other\n" + cell("1")})
    module = book.root / "bvcv_snippets/example.py"
    assert book.build().stdout.count(" ran in ") == 2
    # Same size and same time: the one edit that Python's own bytecode cache would miss.
    subprocess.run([sys.executable, "-m", "compileall", "-q", module], check=True)
    before = module.stat()
    book.edit("bvcv_snippets/example.py", "SIGMA = 0.3", "SIGMA = 0.4")
    os.utime(module, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert book.build().stdout.count(" ran in ") == 1
    assert "It is 0.4." in book.html("noise")

    book.edit("lessons_src/noise.md", "It is {eval}", "\n\nNow it is {eval}")
    assert " ran in " not in book.build().stdout
    assert "Now it is 0.4." in book.html("noise")

    book.edit("bvcv_snippets/example.py", "SIGMA = 0.4", "SIGMA = 0.6")
    hostile = os.environ | {"PYTHONOPTIMIZE": "1"}
    assert "false claim: It is small" in book.try_build(env=hostile).stderr


def test_data_files_helper_modules_and_folder_listings_are_followed(tmp_path):
    code = """
        from pathlib import Path
        from helper import WORD
        print(WORD, Path("../tables/a.txt").read_text(), len(list(Path("../tables").iterdir())))
    """
    book = SmallBook(tmp_path, {"one": "# One\n" + cell(code)})
    book.write("helper.py", "WORD = 'red'")
    book.write("tables/a.txt", "fox")
    book.build()
    for file, text, expected in [
        ("tables/a.txt", "hen", "red hen 1"),
        ("helper.py", "WORD = 'big'", "big hen 1"),
        ("tables/b.txt", "", "big hen 2"),
    ]:
        book.write(file, text)
        book.build()
        assert expected in book.html("one")


@pytest.mark.parametrize("use", ["open('n.txt').read()", "open('n.txt', 'w').write('2')"])
def test_pages_cannot_hand_each_other_a_file(tmp_path, use):
    writing = cell("1") + cell("print(1, file=open('../lessons_src/n.txt', 'w'))")
    book = SmallBook(tmp_path, {"a": "# A\n" + cell(use), "b": "# B\n" + writing})
    # As an earlier build would have left it, so that no cell fails.
    book.write("lessons_src/n.txt", "1\n")
    fault = (
        f"b.md:{book.line_of('b', 'n.txt')}: this writes lessons_src/n.txt, which lessons_src/a.md"
    )
    for _ in range(2):
        assert fault in book.try_build().stderr
    book.edit("lessons_src/a.md", use, "0")
    book.build()


def test_a_modules_warning_fails_every_page_that_imports_it(tmp_path):
    pages = {name: f"# {name}\n" + cell("import helper") for name in ("a", "b", "c", "d")}
    book = SmallBook(tmp_path, pages)
    book.write("lessons_src/helper.py", "n = 1\nsame = n is 1\n")
    faults = book.try_build().stderr
    for name in pages:
        assert re.search(rf'{name}.md:3: .*"is" with.*helper.py:2', faults), faults


def test_an_unchanged_page_is_checked_when_what_it_links_to_goes(tmp_path):
    book = SmallBook(tmp_path, {"a": "# A\n\n{ref}`spot`\n", "b": "# B\n\n(spot)=\n## Spot\n"})
    book.build()
    book.edit("lessons_src/b.md", "(spot)=", "")
    for _ in range(2):
        assert "lessons_src/a.md:3: undefined label" in book.try_build().stderr


def test_other_pages_follow_a_title_whose_words_stay_the_same(tmp_path):
    book = SmallBook(tmp_path, {"a": "# A\n", "b": "# The k rule\n"})
    book.build()
    book.edit("lessons_src/b.md", " k ", " `k` ")
    book.build()
    assert "The <code>k</code> rule" in book.html("a")


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("clean"), {"noise": NOISE, "figure": FIGURE})
    book.build()
    return snapshot(book.site)


def test_files_as_people_save_them_build_to_the_same_bytes(tmp_path, clean):
    book = SmallBook(tmp_path / "Mes cours d'été [1]", {"noise": NOISE, "figure": FIGURE})
    for name in ("lessons_src/noise.md", "lessons_src/figure.md", "_config.yml", "_toc.yml"):
        text = (book.root / name).read_text(encoding="utf-8")
        (book.root / name).write_text(f"\n \n{text}", encoding="utf-8-sig", newline="\r\n")
    book.build()
    assert snapshot(book.site) == clean


def test_a_build_that_cannot_fork_gives_the_same_bytes(tmp_path, clean):
    book = SmallBook(tmp_path, {"noise": NOISE, "figure": FIGURE})
    book.build(env=os.environ | {"BVCV_NO_FORK": "1"})
    assert snapshot(book.site) == clean


def test_environments_in_the_root_are_never_read(tmp_path, clean):
    book = SmallBook(tmp_path, {"noise": NOISE, "figure": FIGURE})
    for folder in (".venv/lib", "node_modules/katex"):
        book.write(f"{folder}/page.md", "# Stray\n" + cell("1 / 0"))
        # Opening a pipe that nobody writes to would hang the build.
        os.mkfifo(book.root / folder / "trap.md")
    book.build(timeout=200)
    assert snapshot(book.site) == clean


def test_a_page_whose_name_has_spaces_and_accents_builds(tmp_path):
    book = SmallBook(tmp_path, {"première leçon": NOISE})
    book.build()
    assert "It is 0.3." in book.html("première leçon")


def test_out_keeps_files_that_no_build_wrote(tmp_path):
    book, out = SmallBook(tmp_path / "book", {"a": "# A\n", "b": "# B\n"}), tmp_path / "www"
    (out / "lessons_src").mkdir(parents=True)
    mine = [out / "CNAME", out / "lessons_src/notes.html", out / "index.html"]
    for path in mine:
        path.write_text("mine")
    assert "holds index.html, which no build wrote" in book.try_build("--out", out).stderr
    assert mine.pop().rename(tmp_path / "moved").read_text() == "mine"

    book.build("--out", out)
    assert (out / "lessons_src/b.html").is_file()
    (book.root / "lessons_src/b.md").unlink()
    book.list_lessons(["a"])
    book.build("--out", out)
    assert not (out / "lessons_src/b.html").exists()
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert "with the book's source" in book.try_build("--out", book.root).stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_leaves_the_site_and_cache_usable(tmp_path, clean, how):
    book = SmallBook(tmp_path / "book", {"noise": NOISE, "figure": FIGURE})
    book.build()
    started = tmp_path / "started"
    book.write("lessons_src/noise.md", NOISE + cell(f"open({str(started)!r}, 'w')\nwhile 1: pass"))
    build = subprocess.Popen([sys.executable, "-m", "bvcv_book", "build", book.root])
    while not started.exists():
        assert build.poll() is None
        time.sleep(0.05)
    children = psutil.Process(build.pid).children(recursive=True)
    build.send_signal(how)
    assert build.wait(30) != 0
    _, alive = psutil.wait_procs(children, timeout=3)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert snapshot(book.site) == clean

    book.write("lessons_src/noise.md", NOISE)
    shutil.rmtree(book.site)
    assert " ran in " not in book.build().stdout
    assert snapshot(book.site) == clean


@pytest.mark.parametrize("losing", ["Brief()", "swallow()"])
@pytest.mark.parametrize(
    ("command", "ending"),
    [(["build"], (130, "bvcv: interrupted")), (["serve", "--port", "0"], (0, ""))],
)
def test_an_interrupt_that_is_dropped_still_stops_the_command(tmp_path, losing, command, ending):
    config = {"sphinx": {"local_extensions": {"unlucky": "."}}}
    book = SmallBook(
        tmp_path, {"one": "# One\n" + cell("import time; time.sleep(30)")}, config=config
    )
    book.write(
        "unlucky.py",
        "import signal\n"
        "class Brief:\n"
        "    def __del__(self):\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "def swallow():\n"
        "    try: signal.raise_signal(signal.SIGINT)\n"
        "    except BaseException: pass\n"
        "def setup(app):\n"
        f"    {losing}\n",
    )
    book.edit("_config.yml", "- bvcv_book", "- bvcv_book\n    - unlucky")
    result = bvcv(*command, book.root, timeout=120)
    assert (result.returncode, result.stderr.strip()) == ending
