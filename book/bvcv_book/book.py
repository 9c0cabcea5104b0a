"""A book's folder: its settings, its contents, and where builds keep their state."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from platformdirs import user_cache_path

from bvcv_book.faults import BookError, Fault, SetupError
from bvcv_book.files import digest, source_files

CONFIG = "_config.yml"
TOC = "_toc.yml"
LESSONS = "lessons_src"
PAGES = "book/pages"
SNIPPETS = "bvcv_snippets"
DATA = "data"
PDF = "book.pdf"

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries a copy of the book; in a checkout the book is the checkout.
_INSTALLED = _PACKAGE / "bundled"
BUNDLED = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parents[1]
USER_CACHE = user_cache_path("bvcv")


@dataclass(frozen=True)
class Repository:
    url: str
    branch: str
    folder: str


@dataclass(eq=False)
class Book:
    """Each build loads its own, so whatever is remembered for a `Book` lasts for one build."""

    root: Path
    config: dict[str, Any]
    # Each page's Sphinx name ("lessons_src/u-curve"), in reading order.
    docnames: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    with_pdf: bool = False

    def section(self, name: str) -> dict[str, Any]:
        """One section of _config.yml; empty if it is missing."""
        section = self.config.get(name)
        return section if isinstance(section, dict) else {}

    @property
    def repository(self) -> Repository | None:
        """From _config.yml, or else from GitHub Actions."""
        given = self.section("repository")
        host, name = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
        url = str(given.get("url") or (f"{host}/{name}" if host and name else "")).rstrip("/")
        if not url.startswith(("https://", "http://")):
            return None
        branch, folder = given.get("branch") or "main", given.get("path_to_book") or ""
        return Repository(url.removesuffix(".git"), str(branch), str(folder).strip("./"))

    @property
    def site_url(self) -> str:
        """Where the book is hosted, if that is known, with no final slash."""
        return str(
            self.section("html").get("baseurl") or os.environ.get("BVCV_SITE_URL", "")
        ).rstrip("/")

    @property
    def settings(self) -> dict[str, Any]:
        """The `bvcv:` section of _config.yml."""
        return self.section("bvcv")

    @property
    def preload(self) -> tuple[str, ...]:
        """Libraries to import once for all kernels. The book's own code is never among them."""
        modules = map(str, self.settings.get("preload") or ())
        return tuple(name for name in modules if not _is_own_module(self.root, name))

    @property
    def state(self) -> Path:
        """Where caches and work in progress go: never into an installation."""
        if self.root == _INSTALLED:
            return USER_CACHE / "books" / digest(self.root)
        return self.root / "_build" / ".bvcv"

    @property
    def default_out(self) -> Path:
        return (Path.cwd() if self.root == _INSTALLED else self.root) / "_build" / "html"

    def own_or_bundled(self, folder: str) -> Path:
        """This book's copy of `folder` if it has one, or else the bundled book's."""
        own = self.root / folder
        return own if own.is_dir() else BUNDLED / folder

    def fault_at(self, file: str, text: str, cause: str) -> Fault:
        """A fault at the first line of a settings file that holds `text`."""
        pattern = re.compile(rf"^[^#]*(?<![\w-]){re.escape(text)}(?![\w-])")
        lines = enumerate(read_text(self.root, file).split("\n"), 1)
        return Fault(file, next((n for n, line in lines if pattern.match(line)), 1), cause)


def find_root(source: Path | None) -> Path:
    """The folder given, else the current one if it holds a book, else the bundled book."""
    if source is None:
        here = Path.cwd()
        return here if (here / CONFIG).is_file() and (here / TOC).is_file() else BUNDLED
    for name in (CONFIG, TOC):
        if not (source / name).is_file():
            raise SetupError(f"{source} is not a book: it has no {name}")
    return source.resolve()


def load_book(root: Path) -> Book:
    book = Book(root, _read_yaml(root, CONFIG))
    for entry in _toc_files(_read_yaml(root, TOC)):
        docname = entry.removesuffix(".md")
        if not (root / f"{docname}.md").is_file():
            cause = f"there is no page {docname}.md (letter case counts)"
            book.faults.append(book.fault_at(TOC, entry, cause))
        elif docname not in book.docnames:
            book.docnames.append(docname)
    book.faults += _unlisted_pages(book)
    return book


def read_text(root: Path, file: str) -> str:
    try:
        return (root / file).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BookError([Fault(file, line, "this is not UTF-8; save the file as UTF-8")]) from None
    except OSError as error:
        raise BookError([Fault(file, 1, f"cannot be read: {error.strerror}")]) from None


def _is_own_module(root: Path, name: str) -> bool:
    top = name.partition(".")[0]
    places = [folder / file for folder in (root, root / LESSONS) for file in (top, f"{top}.py")]
    return top == SNIPPETS or any(place.exists() for place in places)


def _read_yaml(root: Path, file: str) -> dict[str, Any]:
    try:
        content = yaml.safe_load(read_text(root, file))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"not valid YAML: {getattr(error, 'problem', error)}"
        raise BookError([Fault(file, mark.line + 1 if mark else 1, cause)]) from None
    if not isinstance(content, dict):
        raise BookError([Fault(file, 1, "this file must hold `name: value` settings")])
    return content


def _toc_files(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        yield from (str(node[key]) for key in ("root", "file") if key in node)
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _toc_files(child)


def _unlisted_pages(book: Book) -> Iterator[Fault]:
    listed = {f"{docname}.md" for docname in book.docnames}
    for folder in (LESSONS, PAGES):
        for path in source_files(book.root / folder):
            file = path.relative_to(book.root).as_posix()
            if path.suffix == ".md" and file not in listed:
                yield Fault(file, 1, f"this page is missing from {TOC}")
            elif path.suffix != ".md" and path.suffix.lower() in (".md", ".markdown", ".ipynb"):
                yield Fault(file, 1, f"a page must be a `.md` file, in lower case, listed in {TOC}")
