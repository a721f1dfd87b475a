"""Playing through the page, by the names that a screen reader would use."""

from playwright.sync_api import expect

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


def answer(page):
    """Makes one quick move if this page is being asked for one: four cards, or Let it go."""
    step = step_shown(page)
    if button(page, "Let it go").is_visible():
        button(page, "Let it go").click()
    elif page.locator("#play").is_visible():
        for box in hand(page).all()[:4]:
            box.check()
        page.locator("#play").click()
    else:
        return False
    page.wait_for_function(
        "step => document.querySelector('[name=step]')?.value != step || !document.querySelector('#controls button')",
        arg=step,
    )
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
