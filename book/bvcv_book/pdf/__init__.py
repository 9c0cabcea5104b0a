"""The whole book as one PDF, printed by Chromium from the pages of the built site."""

import io
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pikepdf import Pdf
from playwright.sync_api import Route, sync_playwright

from bvcv_book.book import Book
from bvcv_book.browser import launch
from bvcv_book.pdf.binding import bind, page_numbers
from bvcv_book.pdf.volume import Volume

# Requests to this address are answered from the site's folder, and never leave the process.
_ORIGIN = "http://localhost"
_BROWSERS = 2


def print_book(book: Book, site: Path) -> bytes:
    volume = Volume(book, site)
    with ThreadPoolExecutor(_BROWSERS) as threads:
        # Chromium cannot put a link's page number in the text, so a draft finds them out.
        drafts = threads.map(partial(_print, site, tagged=False), map(volume.html, volume.parts))
        numbers: dict[str, int] = {}
        starts = [1]
        for part, draft in zip(volume.parts, drafts, strict=True):
            numbers |= page_numbers(draft, part.anchors, starts[-1])
            starts.append(starts[-1] + len(draft.pages))
        finals = map(partial(volume.html, numbers=numbers), volume.parts, starts[:-1], strict=True)
        printed = threads.map(partial(_print, site, tagged=True), finals)
        return bind(zip(printed, (part.anchors for part in volume.parts), strict=True))


def _print(site: Path, html: str, *, tagged: bool) -> Pdf:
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
        pdf = page.pdf(prefer_css_page_size=True, outline=tagged, tagged=tagged)
    return Pdf.open(io.BytesIO(pdf))
