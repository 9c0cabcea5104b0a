"""Small books to build, and a static host to read them from."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from textwrap import dedent

import yaml

from bvcv_book.book import load_book

ROOT = Path(__file__).resolve().parents[1]
PAGES = load_book(ROOT).docnames
LESSONS = [name for name in PAGES if name.startswith("lessons_src/")]
SUB_PATH = "/courses/ml"


def bvcv(*arguments, **options):
    command = [sys.executable, "-m", "bvcv_book", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def nbmake(folder, python=sys.executable, env=os.environ):
    """What nbmake says of each notebook in `folder`, as {name: "PASSED" or "FAILED"}."""
    command = [python, "-m", "pytest", "--nbmake", "-v", "-p", "no:cacheprovider", "."]
    # Other tests have the other cores.
    env = {**env, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", env=env)
    print(result.stdout[-6000:], result.stderr[-2000:])
    verdicts = dict(re.findall(r"^([\w-]+)\.ipynb::\S* (\w+)", result.stdout, re.MULTILINE))
    assert (result.returncode == 0) == (set(verdicts.values()) == {"PASSED"})
    return verdicts


def cell(source, *tags):
    options = f":tags: [{', '.join(tags)}]\n" if tags else ""
    return f"```{{code-cell}} ipython3\n{options}{dedent(source).strip()}\n```\n"


class SmallBook:
    """The real settings and package, with the lessons given as {name: Markdown}."""

    def __init__(self, root, lessons, *, config=None):
        self.root = root
        self.site = root / "_build" / "html"
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "bvcv_snippets", root / "bvcv_snippets", ignore=ignore)
        settings = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
        settings["bvcv"]["preload"] = []
        settings["bibtex_bibfiles"] = ["book/pages/references.bib"]
        for name, value in (config or {}).items():
            settings[name] = settings.get(name, {}) | value if isinstance(value, dict) else value
        self.write("_config.yml", yaml.safe_dump(settings, sort_keys=False))
        self.write("book/pages/references.bib", "")
        self.write("book/pages/index.md", "# A small book\n")
        self.list_lessons(lessons)
        for name, text in lessons.items():
            self.write(f"lessons_src/{name}.md", text)

    def list_lessons(self, names):
        chapters = [{"file": f"lessons_src/{name}"} for name in names]
        part = {"caption": "Lessons", "numbered": 1, "chapters": chapters}
        toc = {"format": "jb-book", "root": "book/pages/index", "parts": [part]}
        self.write("_toc.yml", yaml.safe_dump(toc, allow_unicode=True))

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def line_of(self, lesson, text):
        lines = (self.root / f"lessons_src/{lesson}.md").read_text(encoding="utf-8").split("\n")
        return next(number for number, line in enumerate(lines, 1) if text in line)

    def try_build(self, *arguments, **options):
        return bvcv("build", self.root, *arguments, **options)

    def build(self, *arguments, **options):
        result = self.try_build(*arguments, **options)
        assert result.returncode == 0, result.stderr
        return result

    def html(self, lesson):
        return (self.site / f"lessons_src/{lesson}.html").read_text(encoding="utf-8")


def snapshot(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


class _SubPathHandler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(f"{SUB_PATH}/")
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/outside")

    def handle(self):
        # A page that is closed hangs up in mid-answer.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(site):
    """Serve `site` under a sub-path on loopback. Gives its address, with no final slash."""
    handler = partial(_SubPathHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()
