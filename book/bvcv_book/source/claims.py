"""Tying each claim's `assert` to the sentence that it backs."""

import ast
import re

from bvcv_book.source.page import Page, tags
from bvcv_book.source.passages import passages
from bvcv_book.source.trees import parse, walk

_MARKUP = re.compile(
    r"<!--.*?-->|\{[\w:]+\}(?=`)|\s*<[^<>`]*>(?=`)|\]\([^)]*\)|^[ \t]*>+|[*_`\[\]]",
    re.DOTALL | re.MULTILINE,
)


def check_claims(page: Page) -> None:
    text = _wording("\n".join(passage.text for passage in passages(page)))
    for cell in page.cells("code"):
        if "claims" not in tags(cell):
            continue
        tree = parse(cell.source)
        asserts = [node for node in walk(tree) if isinstance(node, ast.Assert)]
        if not asserts and (tree.body or not cell.source.strip()):
            page.fault(cell.metadata.line, "a `claims` cell must hold an `assert`")
        for claim in asserts:
            if cause := _weakness(claim, text):
                page.fault(cell.metadata.body_line + claim.lineno - 1, cause)


def _weakness(claim: ast.Assert, text: str) -> str | None:
    uses_a_name = any(isinstance(node, ast.Name) for node in ast.walk(claim.test))
    if not uses_a_name or isinstance(claim.test, ast.Tuple | ast.GeneratorExp):
        return "this claim cannot fail: assert something that the page computed"
    sentence = claim.msg.value if isinstance(claim.msg, ast.Constant) else None
    if not isinstance(sentence, str) or not _wording(sentence):
        return "a claim's message must be the sentence that it backs, as a plain string"
    if _wording(sentence) not in text:
        return f'the claim "{sentence}" does not occur in the page\'s text'
    return None


def _wording(text: str) -> str:
    """The words alone, so that line breaks, case, emphasis and links do not matter."""
    return " ".join(_MARKUP.sub("", text).replace("’", "'").casefold().split())
