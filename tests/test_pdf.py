import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from PIL import Image
from pypdf import PdfReader

from support import SmallBook, bvcv

LESSON = """# {title}

See [](second.md), $x^2$ and ![a dot](dot.png).

## Middle of {title}

:::{{explain}} q-{title}
Prompt of {title}.

> Reply of {title}.
:::

::::{{exercise}} Sums
:label: ex-{title}
Task of {title}.

:::{{solution}}
Working of {title}.
:::
::::

| Heading of {title} |
|---|
| Cell |
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    lessons = {name: LESSON.format(title=name) for name in ("first", "second")}
    book = SmallBook(tmp_path_factory.mktemp("pdf") / "é #1", lessons)
    Image.new("RGB", (7, 5), "red").save(book.root / "lessons_src/dot.png")
    return book


def titles(outline):
    for entry in outline:
        yield from titles(entry) if isinstance(entry, list) else [entry.title]


def test_the_pdf_has_contents_bookmarks_page_numbers_and_answers_at_the_back(book):
    result = bvcv("pdf", book.root)
    assert result.returncode == 0, result.stderr
    pdf = PdfReader(book.site / "book.pdf")
    pages = [" ".join(page.extract_text().split()) for page in pdf.pages]

    def page_of(text):
        [number] = [number for number, page in enumerate(pages, 1) if text in page]
        return number

    assert page_of("Prompt of second") < page_of("Reply of first") == page_of("Working of second")
    assert re.search(rf"Middle of second ?{page_of('Prompt of second')}\b", pages[1])
    assert f"Answer: page {page_of('Reply of first')}" in pages[page_of("Prompt of first") - 1]
    assert all(str(number) in page.split() for number, page in enumerate(pages[1:], 2))
    assert {"Contents", "Middle of first", "Answers"} <= set(titles(pdf.outline))
    first = pdf.pages[page_of("Prompt of first") - 1]
    assert [figure.image.size for figure in first.images] == [(7, 5)]
    assert any("KaTeX" in font["/BaseFont"] for font in first["/Resources"]["/Font"].values())
    assert 'href="../book.pdf"' in book.html("first")

    # A later build has no PDF to match it, so it must neither keep nor offer the old one.
    book.build()
    assert not (book.site / "book.pdf").exists()
    assert "book.pdf" not in book.html("first")


def described(pdf):
    """The text, links, bookmarks and tags, with each place as its page's number."""
    tree = pdf.root_object["/StructTreeRoot"]
    parents, headings = leaves(tree["/ParentTree"], "/Nums"), leaves(tree["/IDTree"], "/Names")
    places = {
        name: pdf.get_destination_page_number(p) for name, p in pdf.named_destinations.items()
    }

    def number(tag):
        content = tag["/K"][0].get_object() if isinstance(tag["/K"], list) else tag["/K"]
        return pdf.get_page_number(tag["/Pg"]) if "/Pg" in tag else number(content)

    found = [list(titles(pdf.outline))]
    for page in pdf.pages:
        links = [link.get_object() for link in page.get("/Annots", [])]
        found.append(" ".join(page.extract_text().split()))
        found.append([(places[a["/Dest"]], parents[a["/StructParent"]]["/S"]) for a in links])
        found.append({number(tag.get_object()) for tag in parents[page["/StructParents"]]})
    for tag in tags_below(tree["/K"]):
        if tag["/S"] == "/TD":
            [name] = tag["/A"][0]["/Headers"]
            found.append((number(tag), number(headings[name]), headings[name]["/ID"] == name))
        elif tag["/S"] not in ("/NonStruct", "/Part"):
            found.append(tag["/S"])
    return found


def leaves(node, kind):
    entries = [entry.get_object() for entry in node.get(kind, [])]
    below = {**leaves(kid.get_object(), kind) for kid in node.get("/Kids", [])}
    return below | dict(zip(entries[::2], entries[1::2], strict=True))


def tags_below(tag):
    kids = tag.get("/K", [])
    for kid in (kid.get_object() for kid in (kids if isinstance(kids, list) else [kids])):
        if isinstance(kid, dict) and "/S" in kid:
            yield kid
            yield from tags_below(kid)


def test_a_book_printed_in_parts_is_the_same_as_one_printed_whole(book):
    def printed():
        assert bvcv("pdf", book.root).returncode == 0
        return PdfReader(book.site / "book.pdf")

    whole = described(printed())
    for name in ("first", "second"):
        unseen = f"<!-- {'padding ' * 70_000} -->"
        book.write(f"lessons_src/{name}.md", f"{LESSON.format(title=name)}\n{unseen}\n")
    in_parts = printed()
    assert [tag["/S"] for tag in tags_below(in_parts.root_object["/StructTreeRoot"])].count(
        "/Part"
    ) == 3
    assert described(in_parts) == whole


def test_a_missing_browser_is_named(book):
    result = bvcv("pdf", book.root, env=os.environ | {"BVCV_CHROMIUM": str(book.root / "none")})
    assert result.returncode == 2
    assert "playwright install chromium" in result.stderr


def test_ctrl_c_while_printing_ends_quietly(book):
    command = [sys.executable, "-m", "bvcv_book", "pdf", book.root]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as run:

        def is_printing():
            with suppress(psutil.Error):
                return any("--type=renderer" in " ".join(c.cmdline()) for c in run.children(True))

        while not is_printing():
            assert run.poll() is None
            time.sleep(0.02)
        # As a terminal sends it: to the whole group.
        os.killpg(run.pid, signal.SIGINT)
        assert (run.stderr.read().strip(), run.wait(30)) == ("bvcv: interrupted", 130)
