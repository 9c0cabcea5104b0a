"""The files that a build starts from, and their fingerprints."""

from functools import cache
from pathlib import Path

from bvcv_book.assets import web_folder
from bvcv_book.book import CONFIG, DATA, LESSONS, PAGES, SNIPPETS, TOC, Book
from bvcv_book.files import content_digest, digest, source_files
from bvcv_book.run.cache import installed_versions


def settings_files(book: Book) -> list[Path]:
    """All that Sphinx reads only once, as it starts."""
    bibliographies = book.config.get("bibtex_bibfiles") or []
    names = [bibliographies] if isinstance(bibliographies, str) else bibliographies
    folders = (web_folder(book) / "theme", book.root / "_static")
    files = [book.root / str(name) for name in (CONFIG, TOC, *names)]
    return files + [path for folder in folders for path in source_files(folder)]


def content_files(book: Book) -> list[Path]:
    folders = [book.root / name for name in (LESSONS, PAGES, DATA)]
    folders += [book.own_or_bundled(SNIPPETS), web_folder(book)]
    files = [book.root / f"{name}.md" for name in book.docnames]
    files += sorted([*book.root.glob("*.py"), *book.root.glob("*/__init__.py")])
    return files + [path for folder in folders for path in source_files(folder)]


def machinery_files() -> list[Path]:
    package = Path(__file__).parent
    code = [*source_files(package), *source_files(package.with_name("bvcv_kit"))]
    return [path for path in code if package / "bundled" not in path.parents]


def settings_key(book: Book) -> str:
    links = [book.repository, book.site_url, book.with_pdf]
    files = _digests(settings_files(book))
    return digest(files, book.docnames, links, _machinery(), installed_versions())


def content_key(book: Book) -> str:
    return digest(_digests(content_files(book)))


def _digests(files: list[Path]) -> dict[str, str | None]:
    return {str(path): content_digest(path) for path in files}


@cache
def _machinery() -> str:
    return digest(_digests(machinery_files()))
