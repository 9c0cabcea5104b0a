"""The author's loop: one `bvcv serve`, edited as authors and their editors do."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest
from playwright.sync_api import expect

from support import ROOT, SmallBook, bvcv, cell, snapshot

PATIENCE = 90
LONG = "# One\n\n" + "A paragraph.\n\n" * 150 + "(end)=\n## End\n\nFirst wording.\n"
NOISE = "# Noise\n" + cell("from bvcv_snippets.example import SIGMA") + "It is {eval}`SIGMA`.\n"
FIGURE = (
    "\n```{code-cell}\n---\nmystnb:\n  image: {alt: Dots.}\n---\n"
    "import matplotlib.pyplot as plt\nplt.plot([1, 2]);\n```\n"
)


class Served:
    def __init__(self, book, **options):
        self.book = book
        command = [sys.executable, "-m", "bvcv_book", "serve", "--port", "0"]
        self.process = subprocess.Popen(
            command, cwd=book.root, stdout=subprocess.PIPE, text=True, **options
        )
        found = (re.search(r"(http://127.0.0.1:\d+)/", line) for line in self.process.stdout)
        self.url = next(filter(None, found))[1]

    def get(self, path, **headers):
        try:
            with urlopen(Request(f"{self.url}/{path}", headers=headers)) as response:
                return response.status, response.read().decode()
        except HTTPError as error:
            return error.code, error.read().decode()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.get("_bvcv/status")
            time.sleep(0.05)

    def shows(self, lesson, text):
        self.until(lambda: text in self.get(f"lessons_src/{lesson}.html")[1])
        self.until(lambda: not json.loads(self.get("_bvcv/status")[1])["building"])


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    book = SmallBook(tmp_path_factory.mktemp("served"), {"one": LONG, "noise": NOISE})
    ignore = shutil.ignore_patterns("node_modules", "__pycache__")
    shutil.copytree(ROOT / "book/web", book.root / "book/web", ignore=ignore)
    served = Served(book)
    with served.process:
        try:
            served.shows("one", "First wording")
            yield served
        finally:
            children = psutil.Process(served.process.pid).children(recursive=True)
            served.process.terminate()
        assert served.process.wait(30) == 0
    assert children
    served.until(lambda: not any(c.is_running() and c.status() != "zombie" for c in children))


def test_a_save_reloads_in_place_and_a_fault_shows_until_it_is_mended(served, page):
    page.goto(f"{served.url}/lessons_src/one.html")
    page.evaluate("scrollTo({top: 2500, behavior: 'instant'})")
    served.book.edit("lessons_src/one.md", "First wording", "Second wording")
    expect(page.get_by_text("Second wording")).to_be_attached(timeout=PATIENCE * 1000)
    page.wait_for_function("Math.abs(scrollY - 2500) < 2")

    served.book.edit("lessons_src/one.md", "Second wording", "<b>0.25</b>")
    place = f"lessons_src/one.md:{served.book.line_of('one', '0.25')}: the number 0.25"
    expect(page.locator("#bvcv-faults")).to_contain_text(place, timeout=PATIENCE * 1000)
    expect(page.get_by_text("Second wording")).to_be_attached()
    served.book.edit("lessons_src/one.md", "<b>0.25</b>", "Second wording")
    expect(page.locator("#bvcv-faults")).to_have_count(0, timeout=PATIENCE * 1000)


def test_the_token_is_in_the_served_page_and_nowhere_in_the_site(served):
    html = served.get("lessons_src/one.html")[1]
    token = json.loads(re.search(r'id="bvcv-local-kernel">(.*?)</script>', html)[1])["token"]
    assert len(token) >= 32
    assert not any(token.encode() in content for content in snapshot(served.book.site).values())


def test_other_host_names_and_files_outside_the_site_are_refused(served):
    assert served.get("lessons_src/one.html", Host="elsewhere.example")[0] == 400
    assert served.get("%2e%2e/%2e%2e/_config.yml")[0] == 404


def test_a_port_in_use_is_named(served):
    result = bvcv("serve", served.book.root, "--port", served.url.rpartition(":")[2])
    assert result.returncode == 2
    assert "try --port" in result.stderr


def test_nothing_is_built_with_machinery_or_a_library_that_has_been_replaced(tmp_path):
    book, installed = SmallBook(tmp_path / "book", {"one": "# One\n\nFirst.\n"}), tmp_path / "lib"
    shutil.copytree(ROOT / "book/bvcv_kit", installed / "bvcv_kit")
    (installed / "bvcv_book").symlink_to(ROOT / "book/bvcv_book")
    (library := installed / "library-1.dist-info").mkdir()
    served = Served(book, env=os.environ | {"PYTHONPATH": str(installed)})
    with served.process:
        try:
            served.shows("one", "First.")
            for loaded in (library, installed / "bvcv_kit/explore/marks.py"):
                loaded.rename(tmp_path / "away")
                book.write("lessons_src/one.md", f"# One\n\nAfter {loaded.suffix}.\n")
                fault = f"{loaded} has changed since it was loaded: restart bvcv serve"
                served.until(lambda fault=fault: fault in served.get("_bvcv/status")[1])
                assert f"After {loaded.suffix}." not in book.html("one")
                (tmp_path / "away").rename(loaded)
                served.shows("one", f"After {loaded.suffix}.")
        finally:
            served.process.terminate()


def test_after_every_kind_of_edit_the_site_equals_a_cold_build(served, tmp_path):
    book = served.book
    book.edit("bvcv_snippets/example.py", "SIGMA = 0.3", "SIGMA = 0.4")
    served.shows("noise", "It is 0.4.")

    book.write("lessons_src/.noise.md.swp", NOISE + "Renamed into place." + FIGURE)
    (book.root / "lessons_src/.noise.md.swp").replace(book.root / "lessons_src/noise.md")
    served.shows("noise", "Renamed into place")

    for word in "abcdefghij":
        book.write("lessons_src/noise.md", f"{NOISE}Save {word}.{FIGURE.replace('2]', '3]')}")
        time.sleep(0.03)
    served.shows("noise", "Save j.")

    book.write("lessons_src/new.md", "# New\n\nSee {ref}`end`.\n")
    book.write("lessons_src/brief.md", "# Brief\n" + FIGURE)
    book.list_lessons(["new", "one", "brief", "noise"])
    served.shows("brief", "Dots.")
    (book.root / "lessons_src/brief.md").unlink()
    book.list_lessons(["new", "one", "noise"])
    served.shows("brief", "No page here")

    book.edit("_config.yml", "title: Bias", "title: [Bias")
    served.until(lambda: "not valid YAML" in served.get("_bvcv/status")[1])
    book.edit("_config.yml", "title: [Bias", "title: Another")
    served.shows("one", "Another")

    with (book.root / "book/web/src/main.css").open("a") as styles:
        styles.write(".added { color: red; }\n")
    served.until(lambda: ".added" in served.get("_static/bvcv/main.css")[1])

    book.edit("lessons_src/one.md", "## End", "## Finish")
    served.shows("new", "Finish")
    book.edit("lessons_src/one.md", "# One", "# Retitled")
    book.write("lessons_src/noise.md", NOISE + "No figure now.")
    served.shows("noise", "No figure now")

    shutil.copytree(book.root, tmp_path / "cold", ignore=shutil.ignore_patterns("_build"))
    assert bvcv("build", tmp_path / "cold").returncode == 0
    cold, warm = snapshot(tmp_path / "cold/_build/html"), snapshot(book.site)
    assert {name for name, _ in cold.items() ^ warm.items()} == set()
