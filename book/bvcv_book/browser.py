"""Starting Chromium, for the PDF, the tests and the benchmarks."""

import os
import shutil

from playwright.sync_api import Browser, Error, Playwright

from bvcv_book.faults import SetupError

_NAMES = (
    # First, because the full browser spends a second on a hidden window for each new profile.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"


def find_chromium() -> str | None:
    """$BVCV_CHROMIUM, else one on the PATH. None leaves Playwright to use its own."""
    return os.environ.get("BVCV_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright: Playwright, *flags: str, loopback_only: bool = True) -> Browser:
    """A headless browser that, by default, can reach no other machine."""
    try:
        return playwright.chromium.launch(
            executable_path=find_chromium(),
            args=[*flags, LOOPBACK_ONLY] if loopback_only else flags,
        )
    except Error as error:
        raise SetupError(
            "Chromium could not be started. Install it with your package manager or with "
            "`python -m playwright install chromium`, or set BVCV_CHROMIUM to its path. "
            f"({error.message.splitlines()[0]})"
        ) from None
