from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.servers import find
from tests.browser.driving import PHONE, launch
from tests.servers import need

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def chromium():
    """The headless shell is the same engine without Chromium's own window, so it is cheaper where it is installed."""
    how = "sudo apt install chromium (Debian), or brew install chromium (macOS)"
    program = find("chromium-headless-shell") or need("chromium", how)
    with sync_playwright() as playwright:
        yield launch(playwright, program)


@pytest.fixture
def new_page(chromium):
    """Opens a page in a browser of its own. No page may throw, log an error, or ask another host for anything."""
    contexts, faults = [], []

    def open_page(size=PHONE, **options):
        options.setdefault("reduced_motion", "reduce")  # drawing without a graphics card is most of a test's time
        context = chromium.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda request: is_ours(request.url) or faults.append(request.url))
        context.on("console", lambda line: is_fault(line) and faults.append(line.text))
        context.on("requestfailed", lambda request: print(request.url, request.failure))  # shown if the test fails
        return context.new_page()

    yield open_page
    for context in contexts:
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank")  # closing a browser in the middle of a navigation can hang
        context.close()
    assert faults == []


def is_fault(line):
    """Tests cut the network and ask for refusals on purpose, and Chromium logs both. The tour allows neither."""
    return line.type == "error" and not line.text.startswith(
        ("Failed to load resource", "WebSocket connection", "htmx:", "Response Status")
    )


def is_ours(url):
    return url.startswith(("http://lan.test:", "http://127.0.0.1:", "data:"))


@pytest.fixture
def phone(new_page):
    return new_page()
