"""Joining printed parts into one PDF, with their links, bookmarks and tags for screen readers."""

import io
from collections.abc import Collection, Iterable
from typing import Any
from urllib.parse import unquote

from pikepdf import Array, Dictionary, Name, NameTree, NumberTree, ObjectStreamMode, Pdf


def paginate(printed: bytes, anchors: Collection[str]) -> tuple[int, dict[str, int]]:
    """A part's number of pages, and the index of the page that each anchor is on."""
    with Pdf.open(io.BytesIO(printed)) as part:
        index = {page.objgen: n for n, page in enumerate(part.pages)}
        places = _take_places(part, anchors)
        return len(index), {unquote(name[1:]): index[at[0].objgen] for name, at in places.items()}


def bind(parts: Iterable[tuple[bytes, Collection[str]]]) -> bytes:
    """Each part comes with the anchors that are its own. The first gives the title and language."""
    remaining = iter(parts)
    printed, anchors = next(remaining)
    book = Pdf.open(io.BytesIO(printed))
    book.Root.Dests = Dictionary(_take_places(book, anchors))
    tags = book.Root.StructTreeRoot
    if Name.IDTree not in tags:
        tags.IDTree = NameTree.new(book).obj
    for printed, anchors in remaining:
        with Pdf.open(io.BytesIO(printed)) as part:
            places = _take_places(part, anchors)
            _renumber_tags(part, int(tags.ParentTreeNextKey))
            book.add_pages_from(part)
            for name, (page, *position) in places.items():
                book.Root.Dests[name] = [book.copy_foreign(page), *position]
            _add_tags(tags, book.copy_foreign(part.Root.StructTreeRoot))
    bound = io.BytesIO()
    book.save(bound, object_stream_mode=ObjectStreamMode.generate)
    return bound.getvalue()


def _take_places(part: Pdf, anchors: Collection[str]) -> dict[str, Any]:
    """Where `anchors` lie. The part is left with no places, so that its links stay as they are."""
    places = dict(part.Root.get(Name.Dests, Dictionary()).items())
    part.Root.Dests = Dictionary()
    return {name: place for name, place in places.items() if unquote(name[1:]) in anchors}


def _renumber_tags(part: Pdf, offset: int) -> None:
    """Every print numbers its tagged pages, links and table headings from the start."""
    for page in part.pages:
        for item in [page.obj, *page.get(Name.Annots, ())]:
            for key in {"/StructParents", "/StructParent"} & item.keys():
                item[key] += offset
    for tag in part.objects:
        if isinstance(tag, Dictionary) and tag.get(Name.S) in (Name.TH, Name.TD):
            for attribute in tag.get(Name.A, ()):
                if Name.Headers in attribute:
                    attribute.Headers = Array(f"{name}-{offset}" for name in attribute.Headers)


def _add_tags(tree: Any, more: Any) -> None:
    offset = int(tree.ParentTreeNextKey)
    parents = NumberTree(tree.ParentTree)
    for key, parent in NumberTree(more.ParentTree).items():
        parents[key + offset] = parent
    tree.ParentTreeNextKey = offset + more.ParentTreeNextKey
    more.K.S, more.K.P = Name.Part, tree.K
    tree.K.K = [*tree.K.K.wrap_in_array(), more.K]
    if Name.IDTree in more:
        headings = NameTree(tree.IDTree)
        for name, heading in NameTree(more.IDTree).items():
            heading.ID = f"{name}-{offset}"
            headings[str(heading.ID)] = heading
