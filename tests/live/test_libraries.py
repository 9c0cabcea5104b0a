"""Loading libraries on demand, from a loopback stand-in for Pyodide's distribution."""

import hashlib
import io
import json
import shutil
from importlib.metadata import distribution
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from live.reader import Lesson
from support import hosted


def _wheel(name):
    """The installed copy of a pure-Python library, packed again."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as wheel:
        for file in distribution(name).files:
            if file.suffix != ".pyc":
                wheel.writestr(file.as_posix(), file.read_binary())
    return packed.getvalue()


@pytest.fixture(scope="module")
def stocked(live_book, tmp_path_factory):
    """A copy of the site whose lock expects our wheels; and those, as (path, bytes) by name."""
    site = shutil.copytree(live_book.site, tmp_path_factory.mktemp("stocked") / "site")
    lock_file = next(site.glob("_static/live/*/pyodide-lock.json"))
    lock, wheels = json.loads(lock_file.read_bytes()), {}
    for name in ("cycler", "six", "pyparsing"):
        entry, content = lock["packages"][name], _wheel(name)
        entry["sha256"] = hashlib.sha256(content).hexdigest()
        wheels[name] = f"/full/{entry['file_name']}", content
    lock_file.write_text(json.dumps(lock))
    with hosted(site) as url:
        yield f"{url}/lessons_src/libraries.html", wheels


def test_a_library_is_fetched_only_for_the_cells_that_need_it(page, stocked, other_host):
    url, wheels = stocked
    other_host.files.update(wheels.values())
    lesson = Lesson(page, url)
    assert [needed for _, needed in lesson.cells()] == [set(), {"cycler"}, {"cycler"}, set()]

    plain = lesson.holding("arange")
    assert plain.run() == ["[0 1 2]"]
    assert not other_host.asked

    held = []
    page.context.route("**/full/cycler*", lambda route: held.append(route))
    later = lesson.holding("'later'")
    later.start()
    expect(lesson.status).to_contain_text("Loading cycler from 127.0.0.1", timeout=60_000)
    page.context.unroute_all()
    assert later.wait() == "ran"
    assert later.output == ["later cycler"]
    assert sorted(other_host.asked) == [wheels["cycler"][0], wheels["six"][0]]

    source = "print('once')\nimport pyparsing\nprint(pyparsing.__name__)"
    assert plain.run(source) == ["once\npyparsing"]
    assert other_host.asked[2:] == [wheels["pyparsing"][0]]


def test_check_fetches_what_the_checks_or_the_answer_import(page, stocked, other_host):
    url, wheels = stocked
    other_host.files.update([wheels["cycler"], wheels["six"]])
    exercise = Lesson(page, url)["ex-libraries-double"]
    answer = "def double(x):\n    import {}\n    return x + x"
    assert "Line 2 of your code raised ModuleNotFoundError" in exercise.check(answer.format("nump"))

    exercise.type(answer.format("pyparsing"))
    exercise.start("Check")
    assert exercise.wait() == "failed"
    expect(exercise.notes).to_contain_text("needs pyparsing")
    other_host.files.update([wheels["pyparsing"]])
    assert exercise.check().startswith("Correct")


def test_a_missing_or_tampered_file_is_explained_and_can_be_retried(page, stocked, other_host):
    url, wheels = stocked
    lesson = Lesson(page, url)
    heavy, plain = lesson.holding("print(keys())"), lesson.holding("arange")
    built = heavy.output

    other_host.files.update([wheels["cycler"]])
    assert heavy.run(ends="failed") == built
    expect(heavy.notes).to_contain_text(f"{wheels['six'][0].split('/')[-1]} is missing")
    expect(heavy.notes).to_contain_text("try again")
    assert plain.run() == ["[0 1 2]"]

    path, content = wheels["six"]
    other_host.files[path] = content.replace(b"import functools", b"import tampered!")
    assert other_host.files[path] != content
    assert heavy.run(ends="failed") == built
    expect(heavy.notes).to_contain_text("not the file that the book expects")

    assert plain.run("import pyparsing", ends="failed") == ["[0 1 2]"]
    expect(plain.notes).to_contain_text("needs pyparsing")

    other_host.files[path] = content
    assert heavy.run() == built
    expect(heavy.notes).to_be_empty()
