"""A rendered page as the cells of a notebook that stands on its own."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from bvcv_book.downloads.markdown import Markdown
from bvcv_book.exercises.source import exercises_in, marking
from bvcv_book.live.cells import describe_cells, live_keys
from bvcv_book.live.package import read_package
from bvcv_book.render.state import executed
from bvcv_book.source.page import tags

Cell = dict[str, Any]

_ONLY_A_STILL = "This is one setting of an explorer, whose controls are in the online book."


def markdown_cell(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, *, folded: bool = False, outputs: list[Cell] | None = None) -> Cell:
    return {
        "cell_type": "code",
        "metadata": {"jupyter": {"source_hidden": True}} if folded else {},
        "source": source,
        "execution_count": None,
        "outputs": outputs or [],
    }


class PageCells:
    def __init__(self, app: Sphinx, docname: str) -> None:
        book = executed(app)
        self._page, self._snippets = book.page(docname), book.snippets
        self._markdown = Markdown(app, docname)
        # The cells that readers can run, and the hidden ones that those rely on, in order.
        self._runnable = iter(describe_cells(self._page, read_package(book.book)))
        self._keys = live_keys(self._page)

    def of(self, doctree: nodes.document) -> list[Cell]:
        cells: list[Cell] = []
        for cell in self._walk(doctree):
            follows_text = cells and cells[-1]["cell_type"] == cell["cell_type"] == "markdown"
            if follows_text and not cell["source"].startswith("#"):
                cells[-1]["source"] += f"\n\n{cell['source']}"
            else:
                cells.append(cell)
        return cells

    def _walk(self, parent: nodes.Element) -> Iterator[Cell]:
        for node in parent.children:
            classes = node["classes"] if isinstance(node, nodes.Element) else []
            if isinstance(node, nodes.Element) and node.get("nb_element") == "cell_code":
                yield from self._code(node)
            elif isinstance(node, nodes.section) or "exercise" in classes:
                yield from self._walk(node)  # type: ignore[arg-type]
            elif "exercise-cell" in classes:
                yield from self._exercise(parent["ids"][0])
            elif text := self._markdown.blocks([node]):
                yield markdown_cell(text)

    def _code(self, node: nodes.Element) -> Iterator[Cell]:
        cell = self._page.notebook.cells[node["cell_index"]]
        if node["cell_index"] not in self._keys:
            note = nodes.paragraph("", "", nodes.emphasis(text=_ONLY_A_STILL))
            still: list[nodes.Node] = [
                *node.findall(nodes.image),
                note,
                *node.findall(nodes.caption),
            ]
            shown = still if "explorer" in tags(cell) else [node]
            yield markdown_cell(self._markdown.blocks(shown))
            return
        while "source" in (hidden := next(self._runnable)):
            yield code_cell(hidden["source"], folded=True)
        images = node.findall(nodes.image)
        outputs = [self._output(output, images) for output in cell.outputs]
        yield code_cell(cell.source, folded="hide-input" in tags(cell), outputs=outputs)
        if captions := list(node.findall(nodes.caption)):
            yield markdown_cell(self._markdown.blocks(captions))

    def _output(self, output: Cell, images: Iterator[nodes.image]) -> Cell:
        if "image/svg+xml" in output.get("data", {}) and (image := next(images, None)) is not None:
            data = {"text/html": self._markdown.image(image), "text/plain": image.get("alt", "")}
            return output | {"data": data, "metadata": {}}
        return output

    def _exercise(self, label: str) -> Iterator[Cell]:
        block = next(b for _, b in exercises_in(self._page) if b.options.get("label") == label)
        code = marking(block, self._snippets)
        assert code
        checks = (
            "# The checks for the next cell. Reading them may give the answer away.\n"
            "from bvcv_kit.marking.notebook import expect\n\n"
            f"expect({label!r}, {code.solution_path!r}, {code.checks!r})"
        )
        yield code_cell(checks, folded=True)
        yield code_cell(f"%%exercise {label}\n{code.starter}")
