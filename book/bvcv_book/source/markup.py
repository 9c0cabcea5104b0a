"""Where the prose, maths, code and directives lie in a piece of MyST.

The Markdown parser gives no positions inside a line, and values must be put in place before it
runs, so this finds just enough of the structure to do that.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["prose", "heading", "maths", "option", "code"]

ROLE = re.compile(r"\{(?P<role>[\w:+-]+)\}(?P<ticks>`+)(?P<content>(?s:.+?))(?P=ticks)(?!`)")
_FENCE = re.compile(
    r"[ \t>]*(?P<fence>`{3,}|~{3,}|:{3,})[ \t]*(?:\{(?P<name>[\w:-]+)\})?(?P<rest>.*)"
)
_OPTION = re.compile(r"[ \t]*:(?P<name>[\w-]+):(?:[ \t]+(?P<value>.*?))?[ \t]*$")
_HEADING = re.compile(r"[ \t]*#{1,6}[ \t]")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*$")
_INLINE = re.compile(
    rf"\\.|{ROLE.pattern}|(?P<code>(?P<open>`+)(?s:.+?)(?P=open)(?!`)|<!--(?s:.*?)-->)"
    r"|(?P<dollars>\$\$?)|(?P<gap>\n[ \t]*\n)"
)
_CODE_DIRECTIVES = {"starter", "checks", "code", "code-block", "code-cell", "raw", "eval-rst"}


@dataclass
class Block:
    """A directive, or a plain fence (whose name is ""). Lines count from the text's first, as 0."""

    name: str
    argument: str
    line: int
    body_line: int
    # The line of the closing fence; None if the block is never closed.
    end_line: int | None = None
    options: dict[str, str] = field(default_factory=dict)
    body: str = ""
    children: list[Block] = field(default_factory=list)

    @property
    def holds_code(self) -> bool:
        return not self.name or self.name in _CODE_DIRECTIVES


@dataclass(frozen=True)
class Span:
    kind: Kind
    start: int
    end: int
    # Maths that a `$` opens and nothing closes.
    unclosed: bool = False


def blocks(text: str) -> list[Block]:
    """The outermost fenced blocks, each with those nested in it."""
    return _blocks_between(text.split("\n"), 0, text.count("\n") + 1)


def all_blocks(text: str) -> Iterator[Block]:
    """Every fenced block, each before its children."""
    pending = blocks(text)[::-1]
    while pending:
        yield (block := pending.pop())
        pending += block.children[::-1]


def spans(text: str) -> Iterator[Span]:
    """The text, cut by what each part is. Fence markers and directive names count as code."""
    lines = text.split("\n")
    kinds = _line_kinds(text, lines)
    start = end = 0
    for line, kind, following in zip(lines, kinds, [*kinds[1:], None], strict=True):
        end = min(end + len(line) + 1, len(text))
        if kind == "title":
            fence = _FENCE.match(line)
            title = start + (fence.start("rest") if fence else 0)
            yield Span("code", start, title)
            yield from _inline_spans(text, title, end)
        elif kind == following and kind != "option":
            continue
        elif kind == "prose":
            yield from _inline_spans(text, start, end)
        else:
            yield Span(kind, start, end)
        start = end


def _blocks_between(lines: list[str], index: int, stop: int) -> list[Block]:
    found = []
    while index < stop:
        opening = _FENCE.match(lines[index])
        index += 1
        if not opening:
            continue
        marker = opening["fence"]
        closing = re.compile(rf"[ \t>]*{marker}{marker[0]}*[ \t]*$")
        end = next((n for n in range(index, stop) if closing.match(lines[n])), stop)
        block = Block(opening["name"] or "", opening["rest"].strip(), index - 1, index)
        while block.name and index < end and (option := _OPTION.match(lines[index])):
            block.options[option["name"]] = option["value"] or ""
            index += 1
        block.body_line, block.body = index, "\n".join(lines[index:end])
        block.end_line = end if end < stop else None
        if not block.holds_code:
            block.children = _blocks_between(lines, index, end)
        found.append(block)
        index = end + 1
    return found


def _line_kinds(text: str, lines: list[str]) -> list[Kind | Literal["title"]]:
    kinds: list[Kind | Literal["title"]] = ["prose"] * len(lines)
    for index, line in enumerate(lines):
        if _HEADING.match(line):
            kinds[index] = "heading"
        elif index and _UNDERLINE.match(line) and lines[index - 1].strip():
            kinds[index - 1] = "heading"
    for block in all_blocks(text):
        end = len(lines) if block.end_line is None else block.end_line
        kinds[block.line] = "code" if block.holds_code else "title"
        for index in range(block.line + 1, block.body_line):
            kinds[index] = "option"
        if block.holds_code or block.name == "math":
            for index in range(block.body_line, end):
                kinds[index] = "code" if block.holds_code else "maths"
        if block.end_line is not None:
            kinds[end] = "code"
    return kinds


def _inline_spans(text: str, start: int, end: int) -> Iterator[Span]:
    opened = ""
    for match in _INLINE.finditer(text, start, end):
        if opened and (match["dollars"] == opened or (match["gap"] and opened == "$")):
            yield Span("maths", start, match.end(), unclosed=bool(match["gap"]))
            start, opened = match.end(), ""
        elif not opened and match["dollars"]:
            yield Span("prose", start, match.start())
            start, opened = match.start(), match["dollars"]
        elif not opened and (match["code"] or match["role"] == "math"):
            yield Span("prose", start, match.start())
            yield Span("code" if match["code"] else "maths", match.start(), match.end())
            start = match.end()
    yield Span("maths" if opened else "prose", start, end, unclosed=bool(opened))
