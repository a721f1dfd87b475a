"""What differs from one device to the next: its connection, keyboard, storage and screen lock."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, card, hand, open_table, result, say, start_solo, until
from tests.browser.layout import Screen
from tests.positions import play, position
from tests.review.test_review import DEALT, GAME
from tests.tables import rig, table_at

pytestmark = pytest.mark.slow

FIRST_TIP = "Tap one to four cards"

# Like Safari's, it refuses until there has been a tap.
WAKE_LOCK = """needsTap => {
    window.locks = 0;
    addEventListener('click', () => needsTap = false, true);
    Object.defineProperty(navigator, 'wakeLock', {value: {async request() {
        if (needsTap) throw new DOMException('', 'NotAllowedError');
        locks++;
        return {released: false, async release() { this.released = true; locks--; }};
    }}});
}"""


@pytest.fixture
def site(start_site):
    return start_site(TABLE_PACE=100)


def dealt_an_ace(page, site):
    table = rig(start_solo(page, site), position("AS QS", "2C 6C", "3D 9D", "4H JH"))
    page.reload()
    return table


def press(page, key, code, key_code=0):
    """Playwright's own keyboard is always American."""
    event = {"type": "keyDown", "key": key, "text": key, "code": code, "windowsVirtualKeyCode": key_code}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", event)


def test_nothing_can_be_sent_from_a_table_while_there_is_no_connection(site, phone):
    dealt_an_ace(phone, site)
    card(phone, "Ace of spades").check()
    phone.context.set_offline(True)
    for name in ("Play one Ace", "Hint", "Log"):
        expect(button(phone, name)).to_be_disabled()
    card(phone, "Queen of spades").check()
    expect(button(phone, "Play two Aces")).to_be_disabled()
    expect(button(phone, "Play two Aces")).to_have_css("filter", "grayscale(1)")
    button(phone, "Menu").click()
    expect(button(phone, "Fast")).to_be_disabled()
    button(phone, "Close").click()
    for name in ("Ace of spades", "Queen of spades"):
        card(phone, name).uncheck()

    phone.context.set_offline(False)
    expect(button(phone, "Hint")).to_be_enabled()
    expect(button(phone, "Play")).to_be_disabled()
    card(phone, "Ace of spades").check()
    button(phone, "Play one Ace").click()
    expect(say(phone)).to_contain_text("You claimed")


def test_other_pages_wait_for_the_connection_unless_the_site_is_still_in_reach(site, phone):
    phone.goto(site.lan_url)
    phone.context.set_offline(True)
    expect(phone.get_by_text("No connection")).to_be_visible()
    expect(button(phone, "Play now")).to_be_disabled()
    phone.context.set_offline(False)
    expect(button(phone, "Play now")).to_be_enabled()
    with phone.expect_response(lambda response: response.request.method == "HEAD"):
        phone.evaluate("dispatchEvent(new Event('offline'))")
    button(phone, "Play now").click()
    phone.wait_for_url("**/table/**")


def test_shortcuts_work_on_any_keyboard_layout(site, phone):
    dealt_an_ace(phone, site)
    for key, picked in [
        (("a", "KeyQ", 65), ["AS"]),  # AZERTY
        (("'", "KeyQ", 222), ["AS"]),  # Dvorak
        (("й", "KeyQ"), ["AS", "QS"]),  # Russian
        ((";", "KeyQ", 81), ["AS"]),  # Greek
    ]:
        press(phone, *key)
        assert sorted(phone.locator("#hand :checked").evaluate_all("all => all.map(box => box.value)")) == picked
    press(phone, "З", "KeyP")
    expect(say(phone)).to_contain_text("You claimed one Ace")


def test_the_tvs_keypad_takes_letters_from_any_keyboard_layout(db, client, phone):
    Screen(phone, client).go("/tv/")
    for key in [("и", "KeyB"), ("k", "KeyV"), ("к", "KeyR")]:
        press(phone, *key)
    expect(phone.get_by_role("textbox", name="Table code")).to_have_value("BKR")


def test_a_tip_that_was_seen_does_not_come_back_in_another_tab(site, phone):
    table = start_solo(phone, site)
    expect(phone.get_by_text(FIRST_TIP)).to_be_visible()
    phone.reload()
    expect(phone.get_by_text(FIRST_TIP)).to_be_visible()
    tab = phone.context.new_page()
    phone.close()
    tab.goto(site.lan_url)
    tab.get_by_role("link", name="Resume").click()
    tab.wait_for_url("**/table/**")
    expect(tab.get_by_text(FIRST_TIP)).to_be_hidden()
    rig(table, position("AS", "2C 6C", "3D", "4H", turn=1), play(1, "2C", "A"))
    expect(tab.get_by_text("A liar takes the pile")).to_be_visible()


def test_only_a_move_uses_a_tip_up_for_other_tables(site, phone):
    for _ in range(2):
        start_solo(phone, site)
        expect(phone.get_by_text(FIRST_TIP)).to_be_visible()
    hand(phone).first.check()
    button(phone, "Play one Ace").click()
    expect(say(phone)).to_contain_text("You claimed")
    start_solo(phone, site).seats.update(learning=True)
    phone.reload()
    expect(phone.get_by_text(FIRST_TIP)).to_have_count(1)
    expect(phone.get_by_text(FIRST_TIP)).to_be_hidden()


def test_tips_and_settings_work_where_storage_is_blocked(site, phone):
    phone.add_init_script("""for (const name of ['localStorage', 'sessionStorage'])
        Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError'); }})""")
    start_solo(phone, site)
    expect(phone.get_by_text(FIRST_TIP)).to_be_visible()
    button(phone, "Menu").click()
    button(phone, "Settings").click()
    phone.get_by_role("switch", name="Four-colour deck").check()
    expect(phone.locator("html")).to_contain_class("four-colours")


def test_the_screen_stays_awake_from_a_tap_until_the_game_ends(site, phone, new_page):
    tv = new_page((1280, 720))
    phone.add_init_script(f"({WAKE_LOCK})(true)")
    tv.add_init_script(f"({WAKE_LOCK})(false)")
    tv.goto(f"{site.lan_url}/tv/{open_table(phone, site, 'Ann')}/")
    assert phone.evaluate("locks") == 0
    for name in ("Start game", "Menu", "Close"):
        button(phone, name).click()
    assert phone.evaluate("locks") == tv.evaluate("locks") == 1

    rig(table_at(phone.url), DEALT, *GAME)
    for page in (phone, tv):
        expect(result(page)).to_be_visible()
        page.get_by_role("heading", level=1).dispatch_event("click")
        assert page.evaluate("locks") == 0
    button(phone, "Play again").click()
    until(tv, "locks == 1")
