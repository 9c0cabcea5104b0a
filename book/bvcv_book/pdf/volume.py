"""The site's pages as one volume: a cover, the contents, every page, and the answers."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from bvcv_book.book import LESSONS, Book

_UNPRINTED = (
    ".headerlink, script, .katex-mathml, .start, .progress, .missed, "
    "section section:has(> .progress, > .missed)"
)
# Chromium holds all that it prints in memory, and takes longer for each page the more there are.
_PART_CHARACTERS = 500_000
_PAGE_NUMBER = re.compile(r'<span class="page-number" data-of="([^"]*)">')


@dataclass
class Part:
    """As many whole chapters as are printed at once."""

    html: str

    def __post_init__(self) -> None:
        tags = BeautifulSoup(self.html, "html.parser").find_all()
        self.anchors = {str(tag["id"]) for tag in tags if tag.has_attr("id")}
        addresses = (str(tag.get("href")) for tag in tags if tag.name == "a")
        self.targets = {unquote(address[1:]) for address in addresses if address[0] == "#"}


class Volume:
    def __init__(self, book: Book, site: Path) -> None:
        self._book, self._address = book, site.resolve().as_uri()
        self._contents: list[str] = []
        self._answers: list[str] = []
        articles = [str(self._chapter(site, docname)) for docname in book.docnames]
        if self._answers:
            self._contents.append(_entry("answers", "Answers", "chapter apart"))
            first, *others = _batches(self._answers)
            articles.append(f'<article id="answers"><h1>Answers</h1>{first}</article>')
            articles += [f"<article><h1>Answers, continued</h1>{more}</article>" for more in others]
        title, author = (escape(str(book.config.get(key, ""))) for key in ("title", "author"))
        self._title = title
        cover = f'<header class="cover"><p class="name">{title}</p><p>{author}</p></header>'
        entries = "".join(self._contents)
        contents = f'<nav class="contents"><h1>Contents</h1><div>{entries}</div></nav>'
        self.parts = [*map(Part, _batches([cover + contents, *articles]))]
        anchors = {*part.anchors for part in self.parts}
        self._linked = {*part.targets for part in self.parts} & anchors

    def html(
        self, part: Part, first_page: int = 1, numbers: Mapping[str, int] = frozendict()
    ) -> str:
        main = _PAGE_NUMBER.sub(
            lambda slot: f"{slot[0]}{numbers[unescape(slot[1])] if numbers else 0}", part.html
        )
        # Chromium records a link, or a place, only where it finds both ends in one print.
        near, far = self._linked & part.anchors, self._linked & part.targets - part.anchors
        ends = [f'<a hidden href="#{escape(anchor)}"></a>' for anchor in sorted(near)]
        ends += [f'<div id="{escape(anchor)}"></div>' for anchor in sorted(far)]
        styles = "".join(
            f'<link rel="stylesheet" href="{self._address}/_static/bvcv/{name}">'
            for name in ("main.css", "pdf.entry.css")
        )
        styles += f"<style>@page :first {{ counter-increment: page {first_page} }}</style>"
        head = f'<meta charset="utf-8"><title>{self._title}</title>{styles}'
        body = f"<body><main>{main}</main>{''.join(ends)}"
        return f'<!doctype html><html lang="en" data-theme="light">{head}{body}</html>'

    def _chapter(self, site: Path, docname: str) -> Tag:
        html = (site / f"{docname}.html").read_text(encoding="utf-8")
        chapter = BeautifulSoup(html, "html.parser").main
        assert chapter
        chapter.name, chapter.attrs = "article", {}
        for unprinted in chapter.select(_UNPRINTED):
            unprinted.decompose()
        self._relink(chapter, docname)
        chapter["id"] = self._anchor(docname)
        heading = chapter.find("h1")
        title = heading.decode_contents() if heading else escape(docname)
        part = chapter.select_one(".part-name")
        if part and (line := f'<p class="part">{escape(part.text)}</p>') not in self._contents:
            self._contents.append(line)
        self._contents.append(_entry(self._anchor(docname), title, "chapter"))
        for heading in chapter.select("section > h2") if docname.startswith(LESSONS) else ():
            assert heading.parent
            self._contents.append(_entry(str(heading.parent["id"]), heading.decode_contents(), ""))
        self._move_answers(chapter, title)
        return chapter

    def _anchor(self, docname: str, name: str = "") -> str:
        return f"p{self._book.docnames.index(docname)}{'-' if name else ''}{name}"

    def _relink(self, chapter: Tag, docname: str) -> None:
        """Make the page's ids unique in the volume, and its addresses hold there."""
        folder = posixpath.dirname(docname)
        for tag in chapter.select("[id]"):
            tag["id"] = self._anchor(docname, str(tag["id"]))
        for image in chapter.select("img[src]"):
            del image["loading"]
            if not urlsplit(str(image["src"])).scheme:
                image["src"] = posixpath.join(self._address, quote(folder), str(image["src"]))
        for link in chapter.select("a[href]"):
            address = urlsplit(str(link["href"]))
            page = posixpath.normpath(posixpath.join(folder, unquote(address.path)))
            target = page.removesuffix(".html") if address.path else docname
            if address.scheme:
                continue
            if target in self._book.docnames:
                link["href"] = f"#{self._anchor(target, address.fragment)}"
            else:
                del link["href"]

    def _move_answers(self, chapter: Tag, title: str) -> None:
        tasks = [task for task in chapter.select(".question, .exercise") if task.select("details")]
        entries, questions = [], 0
        for task in tasks:
            name = task.select_one(".exercise-number")
            questions += name is None
            label = name.text if name else f"Question {questions}"
            if lead := task.select_one(".question-lead"):
                lead.insert(0, f"{label} · ")
            back = _page_link(str(task["id"]), f"<strong>{label}</strong>, page")
            entry = self._new(f'<div class="answered" id="{task["id"]}-answer"><p>{back}</p></div>')
            for folded in task.select(":scope > details"):
                folded["open"] = ""
                entry.append(folded)
            entries.append(str(entry))
            onward = _page_link(
                f"{task['id']}-answer", "Solution: page" if name else "Answer: page"
            )
            task.append(self._new(f'<p class="see-answer">{onward}</p>'))
        if entries:
            self._answers.append(f"<h2>{title}</h2>{''.join(entries)}")

    @staticmethod
    def _new(html: str) -> Tag:
        tag = BeautifulSoup(html, "html.parser").find()
        assert isinstance(tag, Tag)
        return tag.extract()


def _batches(pieces: Iterable[str]) -> Iterator[str]:
    batch = ""
    for piece in pieces:
        if batch and len(batch) + len(piece) > _PART_CHARACTERS:
            yield batch
            batch = ""
        batch += piece
    yield batch


def _page_link(anchor: str, text: str) -> str:
    slot = f'<span class="page-number" data-of="{escape(anchor)}"></span>'
    return f'<a href="#{escape(anchor)}">{text} {slot}</a>'


def _entry(anchor: str, title: str, kind: str) -> str:
    return f'<p class="entry {kind}">{_page_link(anchor, f"<span>{title}</span>")}</p>'
