"""Checks on a page's text."""

import re

from bvcv_book.source.markup import ROLE, all_blocks
from bvcv_book.source.page import Page
from bvcv_book.source.passages import Passage, passages

LARGEST_TYPED_INTEGER = 20

_NUMBER = re.compile(
    r"(?<![^\W_])(?<!\.)(?:\d+(?:(?:,|\{,\}|\\,)\d{3})+|\d+|(?=\.\d))"
    r"(?P<mark>(?:\.\d+)?(?:[eE][-+−]?\d+)?"
    r"(?:\s?\\?%|\s+per\s?cent\b|\s*(?:×|\\times|\\cdot)\s*10(?=[\^⁻⁰¹²³⁴-⁹]))?)"
)
_POWER = re.compile(r"\^\{?-?\d|[⁻⁰¹²³⁴-⁹]")
_NOT_A_QUANTITY = re.compile(
    r"\]\([^)\s]*\)|<?https?://\S+|^\([\w:-]+\)=|\$\$[ \t]*\([\w:-]+\)|^[ \t]*\([\w:-]+\)$|&#\d+;"
    r"|^[ \t]*:(?!alt:|answer:|caption:)[\w-]+:.*|^[ \t>]*\d+[.)] |\[\^[\w-]+\]"
    r"|(?:§§?|\b(?:chapter|section|figure|table|equation|theorem|algorithm|page)s?\b)"
    r"\s*\d+(?:\.\d+)*(?:(?:–|-| and | to )\d+(?:\.\d+)*)?|\b[a-z]+(?:-[a-z]+)+-\d+\b",
    re.IGNORECASE | re.MULTILINE,
)
_STRAY_CELL = re.compile(
    r"^[ \t>*+-]*(?:`{3,}|~{3,}|:{3,})[ \t]*\{?[ \t]*code[-_ ]?cell", re.IGNORECASE | re.MULTILINE
)
# Roles whose content is a name or a quoted value, and not text of the page's own.
_TARGET = re.compile(r"<[^<>]*>$|^[\w:/.,-]+$")


def check_prose(page: Page) -> None:
    if not any(map(_has_title, passages(page))):
        page.fault(1, "the page has no title: start it with a line such as `# Title`")
    for passage in passages(page):
        for match in _STRAY_CELL.finditer(passage.text):
            page.fault(
                passage.line_at(match.start()),
                "this code cell would not be run: open it with ```{code-cell} at the start of a "
                "line, outside any directive, list or unclosed fence",
            )
        for block in all_blocks(passage.text):
            if block.end_line is None:
                cause = "this fence is never closed, or the one around it needs more : or ` than it"
                page.fault(passage.line + block.line, cause)
        for span in passage.spans:
            if span.unclosed:
                cause = r"bad maths: this $ is never closed (a dollar sign is written \$)"
                page.fault(passage.line_at(span.start), cause)
        if page.is_lesson:
            _check_numbers(page, passage)


def _has_title(passage: Passage) -> bool:
    starts = (span.start for span in passage.spans if span.kind == "heading")
    return any(not passage.text[start:].lstrip().startswith("##") for start in starts)


def visible_text(passage: Passage) -> str:
    """The passage with its code, values, labels and addresses blanked. Positions are kept."""
    text = "".join(
        _blank(passage.text[span.start : span.end])
        if span.kind == "code"
        else passage.text[span.start : span.end]
        for span in passage.spans
    )
    return _NOT_A_QUANTITY.sub(lambda match: _blank(match[0]), ROLE.sub(_role_text, text))


def _role_text(role: re.Match[str]) -> str:
    if role["role"] in ("eval", "given", "code"):
        return _blank(role[0])
    if role["role"] == "math":
        return role[0]
    content = _TARGET.sub(lambda target: _blank(target[0]), role["content"])
    return role[0].replace(role["content"], content)


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def _check_numbers(page: Page, passage: Passage) -> None:
    # A TeX command is blanked so that the number in `\approx0.5` starts a word.
    text = re.sub(r"\\(?!times|cdot)[A-Za-z]+", lambda name: _blank(name[0]), visible_text(passage))
    for match in _NUMBER.finditer(text):
        digits = re.sub(r"\D", "", match[0])
        is_power = text.startswith("10", match.start()) and _POWER.match(text, match.end())
        if match["mark"] or is_power or len(digits) > 2 or int(digits) > LARGEST_TYPED_INTEGER:
            page.fault(
                passage.line_at(match.start()),
                f"the number {match[0]} is typed by hand: compute it with {{eval}}, or mark a "
                "quoted or defined number with {given}",
            )
