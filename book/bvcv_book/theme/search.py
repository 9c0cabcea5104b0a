"""The search index: each section's text, which the search page reads as it is.

Sphinx's own index holds TeX, finds whole pages only, and depends on the order of past edits.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from bvcv_book.files import write_whole
from bvcv_book.render.state import SITE_FILES
from bvcv_book.theme.contents import chapter_number, parts
from bvcv_book.theme.text import plain_text

# An excerpt from one of these would give an answer away.
_LEFT_OUT = {"question", "answer", "hint", "revealed-later"}


def _replace_sphinx_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def _saved(app: Sphinx, docname: str) -> Path:
    return Path(app.doctreedir, "bvcv-search", f"{docname}.part")


def _index_page(
    app: Sphinx, docname: str, _: str, __: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree is None:
        return
    url = app.builder.get_target_uri(docname)
    page = f"{chapter_number(app.env, docname)} {plain_text(app.env.titles[docname])}".strip()
    passages = [
        {"url": url + anchor, "page": page, "heading": heading, "text": text}
        for anchor, heading, text in _passages(doctree)
    ]
    listed = json.dumps(passages, ensure_ascii=False, separators=(",", ":"))
    # Without its brackets, so that the pages' lists can be joined unread.
    write_whole(_saved(app, docname), listed[1:-1].encode())


def _passages(doctree: nodes.document) -> Iterator[tuple[str, str, str]]:
    for section in doctree.findall(nodes.section):
        title, *body = section.children
        anchor = "" if section.parent is doctree else f"#{section['ids'][0]}"
        yield anchor, plain_text(title), _text(body)
    for entry in filter(_is_glossary_entry, doctree.findall(nodes.definition_list_item)):
        term, *body = entry.children
        assert isinstance(term, nodes.term)
        yield f"#{term['ids'][0]}", plain_text(term), _text(body)


def _is_glossary_entry(node: nodes.Element) -> bool:
    return "glossary" in node.parent["classes"]


def _text(body: list[nodes.Node]) -> str:
    """Prose first and code after it, so that an excerpt is prose wherever it can be."""
    blocks = sorted(_blocks(body), key=lambda block: isinstance(block, nodes.literal_block))
    return " ".join(filter(None, map(plain_text, blocks)))


def _blocks(body: list[nodes.Node]) -> Iterator[nodes.TextElement]:
    for node in body:
        if not isinstance(node, nodes.Element) or isinstance(
            node, nodes.section | HideCodeCellNode
        ):
            continue
        if _LEFT_OUT.isdisjoint(node["classes"]) and not _is_glossary_entry(node):
            yield from [node] if isinstance(node, nodes.TextElement) else _blocks(node.children)


def _index_file(app: Sphinx) -> dict[str, bytes]:
    chapters = [entry.docname for part in parts(app.env) for entry in part.entries]
    saved = [_saved(app, name) for name in (app.config.root_doc, *chapters) if name]
    return {"search.json": b"[%b]" % b",".join(filter(None, map(Path.read_bytes, saved)))}


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _replace_sphinx_search)
    app.connect("html-page-context", _index_page)
    app.connect("html-collect-pages", lambda app: [("search", {}, "search.html")])
    app.connect(SITE_FILES, _index_file)
