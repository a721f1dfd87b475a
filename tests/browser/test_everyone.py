from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ASKED, button, card, hand, held, play_on, result, say, start_solo, until
from tests.positions import let_go, play, position
from tests.tables import fresh, rig, table_at

pytestmark = pytest.mark.slow

READY = "!document.querySelector('#move [aria-disabled]')"


def test_a_whole_game_by_keyboard_alone_with_reduced_motion_and_each_claim_announced_once(site, new_page):
    phone = new_page(reduced_motion="reduce")
    phone.goto(site.lan_url)
    phone.keyboard.press("Tab")
    phone.keyboard.press("Enter")
    expect(hand(phone)).to_have_count(13)
    phone.wait_for_load_state()  # keys do nothing until their script has come
    phone.evaluate("""() => {
        window.heard = [];
        new MutationObserver(() => heard.push(told.innerHTML)).observe(told, {childList: true});
    }""")
    while not result(phone).is_visible():
        until(phone, f"({ASKED})() || document.querySelector('.result')")
        until(phone, READY)
        if asked := phone.evaluate(ASKED):
            for picked in asked["cards"]:
                phone.keyboard.press(picked[0].replace("T", "0").lower())
            phone.keyboard.press("Enter" if asked["cards"] else "l")
            until(phone, "step => document.querySelector('[name=step]')?.value != step", asked["step"])
            assert phone.evaluate("document.activeElement !== document.body")
    heard = phone.evaluate("heard")
    assert all(earlier != later for earlier, later in pairwise(heard))
    assert 20 < len(heard) <= table_at(phone.url).state.step
    phone.wait_for_selector("#result button:not([aria-disabled])")
    phone.wait_for_selector("#result .venue-card")
    phone.keyboard.press("Tab")
    expect(phone.locator("#result .gold")).to_be_focused()


def test_an_account_carries_a_game_in_progress_to_a_second_browser(site, phone, new_page):
    table = start_solo(phone, site)
    play_on(phone, moves=2)
    laptop = new_page((1440, 900))
    for page, way in [(phone, "Sign up"), (laptop, "Sign in")]:
        page.goto(site.lan_url)
        page.get_by_role("link", name="Settings and your data").click()
        page.get_by_role("link", name=way).click()
        page.get_by_label("Username").fill("ann")
        for field in page.get_by_label("Password").all():
            field.fill("seven of hearts")
        button(page, way).click()
        page.wait_for_url(lambda url: "sign-" not in url)
    laptop.get_by_role("link", name="Resume").click()
    laptop.wait_for_selector("#controls button")
    assert held(laptop) == list(fresh(table).state.hands[0])
    play_on(laptop, moves=1)
    assert table.moves.filter(by_computer=False).count() == 3


def test_a_tip_shows_once_and_the_title_says_when_the_table_waits(start_site, phone):
    table, dealt = start_solo(phone, start_site(TABLE_PACE=100)), position("AS 5S", "2C 6C", "3D 9D", "4H JH")
    expect(phone.get_by_text("Tap one to four cards")).to_be_visible()
    expect(phone).to_have_title("● Your move · Cheat · Cheat Table")
    first = play(0, "AS", "A"), *map(let_go, (1, 2, 3))
    rig(table, dealt, *first)
    expect(phone).to_have_title("Cheat · Cheat Table")
    rig(table, dealt, *first, play(1, "2C", "2"))
    expect(phone.get_by_text("A liar takes the pile")).to_be_visible()
    rig(table, dealt, *first, play(1, "2C", "2"), *map(let_go, (0, 2, 3)), play(2, "3D", "3"))
    expect(say(phone)).to_contain_text("Trixie claimed")
    expect(phone.get_by_text("A liar takes the pile")).to_be_hidden()


def test_sound_plays_until_it_is_muted_and_settings_are_remembered(start_site, phone):
    phone.add_init_script("""
        window.sounds = 0;
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (when) { sounds++; start.call(this, when); };
    """)
    table, dealt = start_solo(phone, start_site(TABLE_PACE=100)), position("AS 5D", "2C 6C", "3D 9D", "4H JH")
    button(phone, "Menu").click()
    until(phone, "sounds > 0")
    phone.get_by_role("switch", name="Sound").uncheck()
    button(phone, "Settings").click()
    phone.get_by_role("switch", name="Four-colour deck").check()
    phone.get_by_role("switch", name="Larger cards").check()
    rig(table, dealt)
    phone.reload()
    card(phone, "Ace of spades").check()
    button(phone, "Play one Ace").click()
    expect(say(phone)).to_contain_text("You claimed")
    assert phone.evaluate("sounds") == 0
    expect(phone.locator("#hand .card.D")).to_have_css("color", "rgb(20, 80, 192)")
    larger = phone.locator("#hand .card.D").bounding_box()["width"]
    button(phone, "Menu").click()
    button(phone, "Settings").click()
    phone.get_by_role("switch", name="Larger cards").uncheck()
    assert larger / phone.locator("#hand .card.D").bounding_box()["width"] == pytest.approx(1.25, abs=0.01)
