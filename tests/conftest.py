import os
from urllib.parse import urlsplit

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from bvcv_book.browser import launch
from support import ROOT, bvcv, hosted

# On GitHub Actions these would give every book that the tests build a repository.
for name in ("GITHUB_SERVER_URL", "GITHUB_REPOSITORY"):
    os.environ.pop(name, None)

settings.register_profile("book", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("book")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real book, built."""
    out = tmp_path_factory.mktemp("site")
    result = bvcv("build", ROOT, "--out", out)
    assert result.returncode == 0, result.stderr
    return out


@pytest.fixture(scope="session")
def site_url(site):
    with hosted(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    # Most kernels here are closed before optimizing their WebAssembly would pay.
    patient = "--js-flags=--wasm-tiering-budget=1000000000"
    with sync_playwright() as playwright, launch(playwright, patient) as browser:
        yield browser


@pytest.fixture
def new_context(browser):
    """Opens browser profiles. The test fails if a page throws, or asks for another host."""
    contexts, problems = [], []

    def note_other_hosts(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("127.0.0.1", "localhost"):
            problems.append(f"asked for {request.url}")

    def open_context(**options):
        context = browser.new_context(**options)
        context.on("request", note_other_hosts)
        context.on("weberror", lambda thrown: problems.append(f"threw {thrown.error}"))
        contexts.append(context)
        return context

    yield open_context
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_context):
    return new_context().new_page()
