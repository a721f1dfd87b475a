"""Playing through the page, by the names that a screen reader would use."""

from playwright.sync_api import expect

from games import words
from tests.tables import table_at

PHONE = (390, 844)


def launch(playwright, program):
    # lan.test is an insecure origin, like a phone's view of a laptop at home.
    rules = "MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic"]
    return playwright.chromium.launch(executable_path=program, args=flags)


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


def play_now(page, site):
    page.goto(site.lan_url)
    button(page, "Play now").click()
    expect(hand(page)).to_have_count(13)
    return table_at(page.url)


ASKED = """() => {
    const step = document.querySelector('[name=step]')?.value, due = document.querySelector('[name=claim]')?.value;
    const cards = [...document.querySelectorAll('#hand input')].map(box => box.value);
    const honest = cards.filter(card => card[0] == due);
    const picked = due && (honest.length ? honest : cards.slice(0, 2));
    return document.querySelector('#controls [name=move]') && {step, cards: picked};
}"""
ANSWERED = (
    """step => document.querySelector('[name=step]')?.value != step || !document.querySelector('#controls button')"""
)


def answer(page):
    """Makes one move if this page is being asked for one: the truth where it can, and Let it go."""
    asked = page.evaluate(ASKED)
    if not asked:
        return False
    for picked in asked["cards"] or ():
        card(page, words.card_name(picked)).check()
    page.wait_for_function("!document.querySelector('#controls [aria-disabled]')")  # quicker than click's retries
    (page.locator("#play") if asked["cards"] else button(page, "Let it go")).click()
    page.wait_for_function(ANSWERED, arg=asked["step"])
    return True


def play_on(*pages, moves=2000):
    """Plays until every page shows the result, or that many moves have been made."""
    for _ in range(20_000):
        if moves <= 0 or all(result(page).is_visible() for page in pages):
            return
        made = sum(answer(page) for page in pages)
        moves -= made
        if not made:
            pages[0].wait_for_timeout(20)
    raise AssertionError("the game is stuck")


def open_table(page, site, name, seats=4):
    """Returns the code."""
    page.goto(site.lan_url)
    page.get_by_role("link", name="Play with friends").click()
    page.get_by_role("textbox", name="Your name").fill(name)
    page.get_by_role("radio", name=str(seats)).check()
    button(page, "Create table").click()
    return page.get_by_role("status", name="Table code").inner_text()


def join(page, site, code, name, press="Join"):
    page.goto(f"{site.lan_url}/join/{code}/")
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, press).click()
    page.wait_for_url("**/table/**")
    return page
