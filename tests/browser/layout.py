"""Shows a table's states at every size and setting, and says what overlaps, is cut off or cannot be pressed.

The pages come from Django's test client and their sockets stay silent, so no bot or timer can change a state.
"""

import re
from contextvars import copy_context
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.contrib.staticfiles import finders

from tests.browser.driving import until
from tests.tables import room_of

PHONES = ((320, 568), (375, 553), (390, 844), (568, 320), (1440, 900))
TVS = ((1280, 720), (1920, 1080))
ORIGIN = "http://127.0.0.1:9"  # never reached, as every request is answered here
# The site uses each device's own fonts, so the check names two sets in their place. Later names are for a Mac.
FONTS = {
    "wide": {"sans-serif": '"DejaVu Sans", Verdana', "serif": '"DejaVu Serif", Georgia'},
    "narrow": {"sans-serif": '"DejaVu Sans Condensed", Arial', "serif": '"DejaVu Serif Condensed", "Times New Roman"'},
}
FONT_LIST = re.compile(r'(?:(?:"[^"]+"|[\w-]+), )+(sans-serif|serif);')
MEASURE = Path(__file__).with_suffix(".js").read_text()

SHOW = """frame => {
    document.body.classList.remove("in-showdown");
    for (const slot of document.querySelectorAll("#note, #advice")) slot.textContent = "";
    if (window.htmx) return htmx.swap("#poll", frame, {swapStyle: "none", settleDelay: 0});
    const parts = new DOMParser().parseFromString(frame, "text/html").body.children;
    for (const part of parts) document.getElementById(part.id)?.replaceChildren(...part.childNodes);
}"""

# Each combination of the settings that this state has, and then its showdown.
SWEEP = """async () => {
    const $ = selector => document.querySelector(selector), found = [];
    const fits = [];
    document.documentElement.style.opacity = 0;  // painting would be most of the time, and changes no box
    for (const name of $("script[src*='bundles/table']") ? ["layout", "stage"] : [])
        fits.push((await import(`/static/js/table/${name}.js`)).fit);
    const tips = [...document.querySelectorAll(".tip")].sort((a, b) => b.textContent.length - a.textContent.length);
    const settings = Object.entries({
        helper: $(".helper") && (on => $("#helper").hidden = !on),
        "larger cards": $("#hand .card") && (on => document.documentElement.classList.toggle("large-cards", on)),
    }).filter(([, set]) => set);
    async function look(...how) {
        await null;  // so that the page's own observers run
        fits.forEach(fit => fit());
        // Whatever comes and goes is held at the moment when it is all there.
        for (const animation of document.getAnimations()) {
            const {delay, duration} = animation.effect.getTiming(), lasts = animation.animationName == "remark";
            animation.pause();
            animation.currentTime = animation.animationName == "fold" ? 0
                : delay + duration / (lasts || animation.animationName == "run-down" ? 2 : 1);
        }
        found.push(...measure().map(fault => [how.join(", "), fault]));
    }
    for (const bits of [0, 1, 3, 2].filter(bits => bits < 2 ** settings.length)) {
        const on = settings.filter((_setting, place) => bits >> place & 1).map(([name]) => name);
        for (const [name, set] of settings) set(on.includes(name));
        if (tips.length) $("#tips").hidden = bits % 2 == 0;  // the longest tip comes with the helper
        tips.forEach((tip, place) => tip.hidden = place > 0);
        await look(...on);
    }
    if ($(".showdown") && !$(".quiz")) {
        document.body.classList.add("in-showdown");
        await look("showdown");
        document.body.classList.remove("in-showdown");
        fits.forEach(fit => fit());
    }
    return found;
}"""

# A remark that is fading in or out would be judged on its contrast at that moment.
HOLD_REMARKS = """() => document.getAnimations().filter(one => one.animationName == "remark").forEach(fade => {
    fade.pause();
    fade.currentTime = fade.effect.getComputedTiming().endTime / 2;
})"""

AXE = """async () => {
    document.documentElement.style.opacity = "";
    const options = {rules: {"target-size": {enabled: true}}, resultTypes: ["violations"], preload: false};
    return (await axe.run(options)).violations.map(found => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
}"""


@cache
def style_sheet(path, font):
    css = Path(finders.find(path.removeprefix("/static/"))).read_text()
    return FONT_LIST.sub(lambda found: f"{FONTS[font][found[1]]};", css)


class Screen:
    """A phone or a TV. `faults` lists what was wrong with the states that it has been shown."""

    def __init__(self, page, client, sizes=PHONES, font="wide"):
        self.page, self.client, self.sizes, self.font = page, client, list(sizes), font
        self.path, self.address, self.faults = None, None, []
        self.context = copy_context()  # Playwright's handlers would otherwise run outside the test's transaction
        page.route("**/*", self._answer)
        page.route_web_socket("**/*", lambda _socket: None)
        page.on("console", self._hear)

    def close(self):
        """While there is still a database for a late request to use."""
        self.page.goto("about:blank")
        self.page.unroute_all(behavior="ignoreErrors")

    def _hear(self, line):
        is_an_error_page = line.text.startswith("Failed to load") and line.location["url"] == f"{ORIGIN}{self.path}"
        if line.type == "error" and not is_an_error_page:
            self.faults.append(line.text)

    def _answer(self, route):
        _scheme, _host, path, query, _fragment = urlsplit(route.request.url)
        if path.endswith(".css"):
            route.fulfill(content_type="text/css", body=style_sheet(path, self.font))
        elif path.startswith("/static/"):
            route.fulfill(path=finders.find(path.removeprefix("/static/")))
        else:
            answer = self.context.run(self.client.get, path, follow=True, query_params=parse_qs(query))
            route.fulfill(status=answer.status_code, headers=dict(answer.headers), body=answer.content)

    def go(self, path):
        self.path = path
        self.page.goto(ORIGIN + path)
        self.page.evaluate(f"() => {{ window.measure = {MEASURE} }}")
        self.settle()

    def settle(self):
        until(self.page, "!document.querySelector('.htmx-request')")

    def show(self, table, extra=""):
        """Only a new address is loaded. After that the parts are swapped, as in a game. `extra` is a note or a hint."""
        on_tv = set(self.sizes) <= set(TVS)
        address = table.get_absolute_url()
        if self.address != address:
            self.address = address
            self.go(f"/tv/{room_of(table).code}/" if on_tv else address)
        self.page.evaluate(SHOW, self.client.get(f"{address}{'tv/' if on_tv else ''}poll/").text + extra)
        self.settle()

    def check(self, state, table, extra="", axe=False):
        self.show(table, extra)
        if axe:
            if not self.page.evaluate("'axe' in window"):
                self.page.evaluate(AXE_SCRIPT)
            self.page.evaluate(HOLD_REMARKS)
            self.faults += [f"{state}: {fault}" for fault in self.page.evaluate(AXE)]
        self.measure_at_each_size(state)

    def measure_at_each_size(self, state):
        self.sizes.reverse()  # which saves one resize
        for width, height in self.sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            self.faults += [f"{state} | {width}x{height} | {how} | {fault}" for how, fault in self.measure()]

    def measure(self):
        return self.page.evaluate(SWEEP)
