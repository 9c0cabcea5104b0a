"""The whole book as one PDF, printed by Chromium from the pages of the built site."""

import logging
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from bvcv_book.book import PDF, Book
from bvcv_book.browser import launch
from bvcv_book.files import write_whole
from bvcv_book.pdf.binding import bind, paginate
from bvcv_book.pdf.volume import Volume

_LOAD_MILLISECONDS = 300_000
_BROWSERS = 2


def add_pdf(book: Book, site: Path) -> None:
    # In a process of its own, so that its memory does not come on top of Sphinx's.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
        process.submit(_print_book, book, site).result()


def _print_book(book: Book, site: Path) -> None:
    # Ctrl+C ends Playwright's driver too, and asyncio would log each call that was left waiting.
    logging.getLogger("asyncio").disabled = True
    volume = Volume(book, site)
    with ThreadPoolExecutor(_BROWSERS) as threads:
        # Chromium cannot put a link's page number in the text, so a draft finds them out.
        drafts = threads.map(partial(_print, tagged=False), map(volume.html, volume.parts))
        numbers: dict[str, int] = {}
        starts = [1]
        for part, draft in zip(volume.parts, drafts, strict=True):
            length, pages = paginate(draft, part.anchors)
            numbers |= {anchor: starts[-1] + index for anchor, index in pages.items()}
            starts.append(starts[-1] + length)
        finals = map(partial(volume.html, numbers=numbers), volume.parts, starts[:-1], strict=True)
        printed = threads.map(partial(_print, tagged=True), finals)
        anchors = [part.anchors for part in volume.parts]
        write_whole(site / PDF, bind(zip(printed, anchors, strict=True)))


def _print(html: str, *, tagged: bool) -> bytes:
    with (
        TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        # From files, since a load that Playwright's routes answer can stall.
        file = Path(folder, "part.html")
        file.write_text(html, encoding="utf-8")
        page = browser.new_page(java_script_enabled=False, color_scheme="light", offline=True)
        page.emulate_media(media="print")
        page.goto(file.as_uri(), timeout=_LOAD_MILLISECONDS)
        # Laying the page out is what asks for its fonts.
        page.evaluate(
            "() => { document.body.offsetHeight; return document.fonts.ready.then(() => 0) }"
        )
        return page.pdf(prefer_css_page_size=True, outline=tagged, tagged=tagged)
