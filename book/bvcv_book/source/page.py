"""One page, read as a notebook whose cells know their lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import nbformat
from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook
from myst_parser.config.main import MdParserConfig
from nbformat import NotebookNode

from bvcv_book.book import LESSONS, Book, read_text
from bvcv_book.faults import BookError, Fault
from bvcv_book.files import digest
from bvcv_book.source.options import bad_options

MAX_PAGE_BYTES = 1_000_000
# Cells with these tags run, and readers do not see them.
HIDDEN_TAGS = {"claims", "proof", "remove-cell"}

KERNEL_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_CELL_HEADER = re.compile(r"(?:---\s*\n(?:.*\n)*?---\s*?\n|(?:[ \t]*:.*\n)*)(?:[ \t]*\n)?")


@dataclass
class Page:
    """Each cell's metadata has `line`, where it opens, and `body_line`, where its source starts."""

    docname: str
    text: str
    notebook: NotebookNode
    faults: list[Fault] = field(default_factory=list)

    @property
    def file(self) -> str:
        return f"{self.docname}.md"

    @property
    def is_lesson(self) -> bool:
        return self.docname.startswith(f"{LESSONS}/")

    @cached_property
    def fingerprint(self) -> str:
        """Of the finished notebook: ask only once the page has been executed."""
        return digest(self.notebook)

    def cells(self, cell_type: str) -> Iterator[NotebookNode]:
        return (cell for cell in self.notebook.cells if cell.cell_type == cell_type)

    def fault(self, line: int, cause: str) -> None:
        self.faults.append(Fault(self.file, line, cause))

    def line_of(self, text: str, start: int) -> int:
        """The first line from `start` on that holds `text`, or else `start`."""
        lines = enumerate(_lines(self.text)[start - 1 :], start)
        return next((number for number, line in lines if text in line), start)


@lru_cache(maxsize=1)
def _lines(text: str) -> list[str]:
    return text.split("\n")


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def is_shown(cell: NotebookNode) -> bool:
    """Whether readers can see the cell's code."""
    return not tags(cell) & {*HIDDEN_TAGS, "remove-input", "explorer"}


def code_cell(source: str, line: int, cell_tags: list[str]) -> NotebookNode:
    """A cell that the build adds to a page. Its faults are counted from `line`."""
    metadata = {"line": line, "body_line": line, "tags": cell_tags}
    cell: NotebookNode = nbformat.v4.new_code_cell(source, metadata=metadata)
    return cell


def read_page(book: Book, docname: str) -> Page:
    page = Page(docname, "", nbformat.v4.new_notebook())
    try:
        if (book.root / page.file).stat().st_size > MAX_PAGE_BYTES:
            raise BookError([Fault(page.file, 1, f"a page may have {MAX_PAGE_BYTES:,} bytes")])
        page.text = read_text(book.root, page.file)
        _split_into_cells(page)
    except BookError as error:
        page.faults += error.faults
        # A title stands in for the page, so that the rest of the book can still be checked.
        title = nbformat.v4.new_markdown_cell("# Unreadable", metadata={"line": 1, "body_line": 1})
        page.notebook = nbformat.v4.new_notebook(cells=[title])
    page.notebook.metadata.update(nbformat.from_dict(KERNEL_METADATA))
    return page


def _split_into_cells(page: Page) -> None:
    # Front matter counts only on the first line, so blank lines above it are set aside.
    body = re.sub(r"\A(?:[ \t]*\n)+", "", page.text)
    skipped = page.text.count("\n") - body.count("\n")
    if not body.strip():
        raise BookError([Fault(page.file, 1, "the page is empty")])
    config = MdParserConfig(enable_extensions={"colon_fence", "dollarmath"})
    try:
        page.notebook = read_myst_markdown_notebook(body, config, add_source_map=True)
    # The reader lets errors of YAML, nbformat and its own through, each of a different type.
    except Exception as error:
        if faults := [Fault(page.file, *found) for found in bad_options(page.text)]:
            raise BookError(faults) from None
        at = re.search(r"at line (\d+)", str(error))
        line = int(at[1]) if at and isinstance(error, MystMetadataParsingError) else 1
        detail = re.search(r"msg='(.*?)', lineno", str(error))
        cause = f"bad front matter or cell options: {detail[1] if detail else str(error)[:300]}"
        raise BookError([Fault(page.file, skipped + line, cause)]) from None
    lines = page.text.split("\n")
    starts = page.notebook.metadata.pop("source_map")
    for cell, start in zip(page.notebook.cells, starts, strict=True):
        index = start + skipped
        if cell.cell_type == "markdown":
            while not lines[index]:
                index += 1
            cell.metadata.update(line=index + 1, body_line=index + 1)
        else:
            header = _CELL_HEADER.match("\n".join(lines[index : index + 200]) + "\n")
            header_lines = header[0].count("\n") if header else 0
            cell.metadata.update(line=index, body_line=index + 1 + header_lines)
