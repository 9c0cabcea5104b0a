"""The book's own code and data, as one file for the browser's kernel to unpack."""

from pathlib import Path

from bvcv_book.assets import prepared, web_folder
from bvcv_book.files import content_digest, digest
from bvcv_book.pipeline import ExecutedBook
from bvcv_book.reader_files import contents, files_read, package_files, zipped


def book_archive(executed: ExecutedBook) -> Path:
    book = executed.book
    files = package_files(book, web_folder(book) / "kernel/bvcv_kernel")
    files |= files_read(executed, executed.plans)

    def make(folder: Path) -> None:
        (folder / "book.zip").write_bytes(zipped(contents(files)))

    key = digest({name: content_digest(path) for name, path in files.items()})
    return prepared("archives", key, make) / "book.zip"
