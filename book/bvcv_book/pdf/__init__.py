"""The whole book as one PDF, printed by Chromium from the pages of the built site."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Route, sync_playwright

from bvcv_book.book import PDF, Book
from bvcv_book.browser import launch
from bvcv_book.files import write_whole
from bvcv_book.pdf.binding import bind, paginate
from bvcv_book.pdf.volume import Volume

# Requests to this address are answered from the site's folder, and never leave the process.
_ORIGIN = "http://localhost"
_BROWSERS = 2


def add_pdf(book: Book, site: Path) -> None:
    # In a process of its own, so that its memory does not come on top of Sphinx's.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
        process.submit(_print_book, book, site).result()


def _print_book(book: Book, site: Path) -> None:
    volume = Volume(book, site)
    with ThreadPoolExecutor(_BROWSERS) as threads:
        # Chromium cannot put a link's page number in the text, so a draft finds them out.
        drafts = threads.map(partial(_print, site, tagged=False), map(volume.html, volume.parts))
        numbers: dict[str, int] = {}
        starts = [1]
        for part, draft in zip(volume.parts, drafts, strict=True):
            length, pages = paginate(draft, part.anchors)
            numbers |= {anchor: starts[-1] + index for anchor, index in pages.items()}
            starts.append(starts[-1] + length)
        finals = map(partial(volume.html, numbers=numbers), volume.parts, starts[:-1], strict=True)
        printed = threads.map(partial(_print, site, tagged=True), finals)
        anchors = [part.anchors for part in volume.parts]
        write_whole(site / PDF, bind(zip(printed, anchors, strict=True)))


def _print(site: Path, html: str, *, tagged: bool) -> bytes:
    def answer(route: Route) -> None:
        name = unquote(urlsplit(route.request.url).path).lstrip("/")
        if not name:
            route.fulfill(body=html, content_type="text/html; charset=utf-8")
        elif route.request.url.startswith(f"{_ORIGIN}/") and (site / name).is_file():
            route.fulfill(path=site / name)
        else:
            route.abort()

    with sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(java_script_enabled=False, color_scheme="light")
        page.route("**/*", answer)
        page.goto(f"{_ORIGIN}/", wait_until="networkidle", timeout=0)
        return page.pdf(prefer_css_page_size=True, outline=tagged, tagged=tagged)
