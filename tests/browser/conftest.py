from contextlib import suppress

import pytest
from django.utils import timezone
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.servers import find
from tests.browser.driving import PHONE, launch
from tests.browser.layout import PHONES, TVS, Screen
from tests.servers import need

expect.set_options(timeout=15_000)

ROOMY = {PHONES[-1], TVS[-1]}
# Nothing answers a request while the test itself is busy, so a phone's own poll could time out.
NO_POLLING = """addEventListener("poll", event => event.stopPropagation(), {capture: true})"""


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


@pytest.fixture(params=["wide", pytest.param("narrow", marks=pytest.mark.slow)])
def font(request):
    return request.param


@pytest.fixture
def screen(db, new_page, monkeypatch, font):
    screens, now = [], timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)  # so that no reminder comes, and no notice goes

    def open_screen(client, sizes=PHONES, **options):
        sizes = [size for size in sizes if font == "wide" or size not in ROOMY]
        screens.append(Screen(new_page(sizes[0], **options), client, sizes, font))
        screens[-1].page.add_init_script(NO_POLLING)
        return screens[-1]

    yield open_screen
    for one in screens:
        one.close()
    faults = [fault for one in screens for fault in one.faults]
    assert not faults, "\n".join(faults)
