"""The files that a page's code needs when it runs somewhere else: in a browser or a download."""

import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import bvcv_kit
from bvcv_book.book import DATA, SNIPPETS, Book
from bvcv_book.files import source_files
from bvcv_book.pipeline import ExecutedBook


def package_files(book: Book, *more: Path) -> dict[str, Path]:
    return {
        path.relative_to(package.parent).as_posix(): path
        for package in (book.own_or_bundled(SNIPPETS), Path(bvcv_kit.__file__).parent, *more)
        for path in source_files(package)
        if path.name != "ruff.toml"
    }


def files_read(executed: ExecutedBook, docnames: Iterable[str]) -> dict[str, Path]:
    """Of the other files that pages read, only modules and data/ are meant for readers."""
    book = executed.book
    return {
        name: book.root / name
        for docname in docnames
        for name in executed.outcomes[docname].reads | executed.proof(docname).reads
        if name.startswith(f"{DATA}/") or name.endswith(".py")
        if not (name.startswith(("book/", f"{SNIPPETS}/")) or Path(name).is_absolute())
        if (book.root / name).is_file()
    }


def contents(files: Mapping[str, Path]) -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in files.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    write_zip(buffer, files, ZIP_DEFLATED)
    return buffer.getvalue()


def write_zip(target: Path | io.BytesIO, files: Mapping[str, bytes | Path], method: int) -> None:
    """The same files make the same bytes, on any day and platform."""
    with ZipFile(target, "w") as archive:
        for name, file in sorted(files.items()):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, file.read_bytes() if isinstance(file, Path) else file, method)
