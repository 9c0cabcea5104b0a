"""Running a page's cells in the page. See docs/live-code.md."""

# Starting the local server does not wait for Sphinx.
lazy from bvcv_book.live.pages import setup

__all__ = ["setup"]
