"""A first visit from a slow phone on a slow line: Home, and then Play now as soon as Home has loaded."""

import asyncio
from dataclasses import dataclass
from statistics import median
from urllib.parse import urldefrag

from playwright.sync_api import Browser, sync_playwright

from benchmarks.servers import Site, find

LINE = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
CPU_SLOWDOWN = 4
# The page keeps the times, so that Playwright's own delays are not counted. A hand can be played once the page's
# scripts have run and a frame has been drawn with it. Until the socket opens, a move is posted.
STOPWATCH = """
    const now = () => performance.timeOrigin + performance.now();
    const stop = () => window.playable = now() - sessionStorage.tapped;
    addEventListener("pointerdown", () => sessionStorage.tapped = now(), true);
    addEventListener("DOMContentLoaded", function look() {
        const isReady = document.querySelector("#hand input:enabled") && document.querySelector("#controls button");
        requestAnimationFrame(() => isReady ? setTimeout(stop) : look());
    });
"""


@dataclass
class Visit:
    home_s: float  # to the load event, so with every picture
    play_now_s: float
    addresses: set[str]  # pages, files and the socket


async def visit(site: Site) -> dict[str, float]:
    visits = await asyncio.to_thread(_three_visits, site)
    return {
        "home_s": median(one.home_s for one in visits),
        "play_now_s": median(one.play_now_s for one in visits),
        "addresses": median(len(one.addresses) for one in visits),
    }


def _three_visits(site: Site) -> list[Visit]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find("chromium-headless-shell") or find("chromium"))
        return [first_visit(browser, site) for _ in range(3)]


def first_visit(browser: Browser, site: Site, slow: bool = True) -> Visit:
    """Each context has an empty cache of its own."""
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page, addresses = context.new_page(), set()
        page.add_init_script(STOPWATCH)
        page.on("request", lambda request: addresses.add(urldefrag(request.url).url))
        page.on("websocket", lambda socket: addresses.add(socket.url))
        if slow:
            devtools = context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", LINE)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        page.goto(site.url)
        home_ms = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
        page.get_by_role("button", name="Play now").click()
        page.wait_for_url("**/table/**")
        play_now_ms = page.wait_for_function("() => window.playable", polling=100).json_value()
        page.wait_for_selector("html[data-connected]")
        return Visit(home_ms / 1000, play_now_ms / 1000, {one for one in addresses if not one.startswith("data:")})
