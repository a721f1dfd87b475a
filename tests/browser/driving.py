"""Playing through the page, by the names that a screen reader would use."""

import time
from contextlib import suppress

from playwright.sync_api import TimeoutError, expect

from tests.tables import table_at

PHONE = (390, 844)
MOVING = {"reduced_motion": "no-preference"}  # what players get, and so what whole games are played with

# With the first line's, a new browser spends longer on its own window than on our page. This list replaces
# Playwright's, so the other lines repeat what we need of that.
UNWANTED = """
    InitialWebUI WebUIOmniboxPopup WebUIOmniboxAimPopup PreloadTopChromeWebUI
    HttpsUpgrades HttpsFirstBalancedModeAutoEnable PaintHolding DestroyProfileOnBrowserClose LensOverlay MediaRouter
    AvoidUnnecessaryBeforeUnloadCheckSync OptimizationHints NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
"""


def launch(playwright, program):
    # lan.test is an insecure origin, like a phone's view of a laptop at home.
    rules = "MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic"]
    flags += ["--disable-gpu", "--disable-gpu-rasterization", "--disable-software-rasterizer"]
    flags += [f"--disable-features={','.join(UNWANTED.split())}"]
    return playwright.chromium.launch(executable_path=program, args=flags)


def until(page, condition, arg=None, seconds=20):
    """Playwright's own wait needs eval, which the site's content security policy forbids."""
    give_up = time.monotonic() + seconds
    while not page.evaluate(condition, arg):
        if time.monotonic() > give_up:
            raise TimeoutError(condition)
        page.wait_for_timeout(25)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def hand(page):
    return page.get_by_role("group", name="Your hand").get_by_role("checkbox")


def card(page, name):
    return page.get_by_role("checkbox", name=name, exact=True)


def held(page):
    return hand(page).evaluate_all("boxes => boxes.map(box => box.value)")


def result(page):
    return page.get_by_role("region", name="Result")


def say(page):
    return page.locator("#say")


def step_shown(page):
    return page.evaluate("Number(document.querySelector('[name=step]')?.value ?? Infinity)")


def start_solo(page, site):
    """Cheat against three Normal bots, as New game offers it."""
    page.goto(f"{site.lan_url}/new/")
    button(page, "Start game").click()
    expect(hand(page)).to_have_count(13)
    return table_at(page.url)


# The truth where it can be told, otherwise a pass or the first cards on offer.
ASKED = """() => {
    const step = document.querySelector('[name=step]')?.value, has = id => document.getElementById(id);
    if (has('let-go')) return {step, cards: [], press: '#let-go'};
    if (has('choose')) return {step, cards: [], press: '#choose'};
    if (document.querySelector('#hand button')) return {step, cards: [], press: '#hand button >> nth=0'};
    if (!has('play')) return has('pick-up') && {step, cards: [], press: '#pick-up'};
    const offers = JSON.parse(has('play').dataset.offers), honest = offers.find(offer => offer.true.length);
    if (!honest && has('pass')) return {step, cards: [], press: '#pass'};
    const held = [...document.querySelectorAll('#hand input')];
    const boxes = honest ? held.filter(box => honest.true.includes(box.value)).slice(0, honest.labels.length)
        : held.slice(0, offers.length > 1 ? 1 : 2);
    return {step, cards: boxes.map(box => box.id.slice(1)), press: '#play'};
}"""
ANSWERED = """([step, press]) =>
    document.querySelector('[name=step]')?.value != step || !document.querySelector(press.split(' >>')[0])"""

# Waiting inside the page is cheaper than asking it again and again, and quicker than a click's retries.
DEBOUNCED = """() => new Promise(done => {
    const look = () => document.querySelector('#move [aria-disabled]') || (watch.disconnect(), done());
    const watch = new MutationObserver(look);
    watch.observe(document.body, {subtree: true, childList: true, attributeFilter: ['aria-disabled']});
    look();
})"""


def answer(page):
    """Makes one move if this page is being asked for one."""
    asked = page.evaluate(ASKED)
    if not asked:
        return False
    for picked in asked["cards"]:
        page.locator(f"#c{picked}").check()
    page.evaluate(DEBOUNCED)
    if page.evaluate(ASKED) != asked:  # under first shout the game does not wait
        return False
    with suppress(TimeoutError):
        page.locator(asked["press"]).click(timeout=3000)
        until(page, ANSWERED, arg=[asked["step"], asked["press"]], seconds=5)
    return True


def play_on(*pages, moves=2000, result=result):
    """Plays until every page shows the result, or that many moves have been made."""
    for _ in range(20_000):
        if moves <= 0:
            return
        made = sum(answer(page) for page in pages)
        moves -= made
        if not made:
            if all(result(page).is_visible() for page in pages):
                return
            pages[0].wait_for_timeout(50)
    raise AssertionError("the game is stuck")


def open_table(page, site, name, seats=4):
    """Returns the code."""
    page.goto(site.lan_url)
    page.get_by_role("link", name="Play with friends").click()
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, "Create table").click()
    if seats != 4:
        page.wait_for_load_state()
        page.locator(f"#size-{seats}").click()
        expect(page.locator(f"#size-{seats}")).to_have_attribute("aria-pressed", "true")
    return page.get_by_role("status", name="Table code").inner_text()


def join(page, site, code, name, press="Join"):
    page.goto(f"{site.lan_url}/join/{code}/")
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, press).click()
    page.wait_for_url("**/table/**")
    return page
