"""Reading questions from a page's Markdown, before or after its values are filled in."""

import re
from collections.abc import Iterator
from functools import lru_cache
from textwrap import dedent

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from bvcv_book.questions.model import FORMS, Item, Part, Question
from bvcv_book.source.markup import Block, all_blocks, spans
from bvcv_book.source.page import Page

_MARKDOWN = MarkdownIt().use(colon_fence_plugin).use(dollarmath_plugin).disable("inline")
_BULLET = re.compile(r" *(?:[-+*]|\d+[.)]) ?")
_BOX = re.compile(r"\[(?P<mark>[ xX])\]\s*")
_QUOTE = re.compile(r"^ *> ?", re.MULTILINE)
_ARROW = re.compile(r"(?<=\s)->(?=\s)")


def page_questions(page: Page) -> Iterator[tuple[int, Question]]:
    """Each question, with the index of its cell."""
    for index, cell in enumerate(page.notebook.cells):
        if cell.cell_type == "markdown" and any(f"{{{form}}}" in cell.source for form in FORMS):
            yield from ((index, found) for found in _questions_in(cell.source, cell.metadata.line))


def read_question(block: Block, first_line: int) -> Question:
    """`first_line` is the page's line for the start of the text in which the block was found."""
    line, end_line = first_line + block.line, first_line + (block.end_line or block.body_line)
    question = Question(block.name, block.argument, line, end_line, block.options)
    body = Part(dedent(block.body), first_line + block.body_line)
    body, question.explanation = _split_off_quote(body)
    last = _last_block(body)
    if block.name in ("choose", "assign") and last and last.type.endswith("_list"):
        question.items = [_item(block.name, _lines(body, item)) for item in last.children]
        body = _before(body, last)
    question.prompt = _trimmed(body)
    return question


# Every save asks for all the book's questions, of which few have changed.
@lru_cache(maxsize=2000)
def _questions_in(text: str, first_line: int) -> list[Question]:
    return [read_question(block, first_line) for block in all_blocks(text) if block.name in FORMS]


def _item(form: str, source: Part) -> Item:
    unbulleted = _BULLET.sub(lambda bullet: " " * len(bullet[0]), source.text, count=1)
    text, explanation = _split_off_quote(Part(dedent(unbulleted), source.line))
    text = _trimmed(text)
    if form == "choose" and (box := _BOX.match(text.text)):
        return Item(Part(text.text[box.end() :], text.line), explanation, box["mark"] != " ")
    if form == "assign" and (arrow := _last_arrow(text.text)):
        before, after = text.text[: arrow.start()], text.text[arrow.end() :]
        target = _trimmed(Part(after, text.line + before.count("\n")))
        return Item(Part(before.strip(), text.line), explanation, target=target)
    return Item(text, explanation)


def _last_arrow(text: str) -> re.Match[str] | None:
    prose = [range(span.start, span.end) for span in spans(text) if span.kind == "prose"]
    arrows = [m for m in _ARROW.finditer(text) if any(m.start() in span for span in prose)]
    return arrows[-1] if arrows else None


def _split_off_quote(part: Part) -> tuple[Part, Part]:
    last = _last_block(part)
    if not last or last.type != "blockquote":
        return part, Part()
    quote = _lines(part, last)
    return _before(part, last), _trimmed(Part(_QUOTE.sub("", quote.text), quote.line))


def _last_block(part: Part) -> SyntaxTreeNode | None:
    return _last_block_of(part.text)


# A question is read before and after its values are filled in, and most of it stays the same.
@lru_cache(maxsize=1024)
def _last_block_of(text: str) -> SyntaxTreeNode | None:
    blocks = SyntaxTreeNode(_MARKDOWN.parse(text)).children
    return blocks[-1] if blocks else None


def _lines(part: Part, node: SyntaxTreeNode) -> Part:
    assert node.map
    return Part("\n".join(part.text.split("\n")[slice(*node.map)]), part.line + node.map[0])


def _before(part: Part, node: SyntaxTreeNode) -> Part:
    assert node.map
    return Part("\n".join(part.text.split("\n")[: node.map[0]]), part.line)


def _trimmed(part: Part) -> Part:
    skipped = part.text.count("\n") - part.text.lstrip().count("\n")
    return Part(part.text.strip(), part.line + skipped)
