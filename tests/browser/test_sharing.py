"""Several people on one device, as they would use it."""

import re

import pytest
from playwright.sync_api import expect

from games import rules
from tests.browser.driving import DEBOUNCED, MOVING, answer, button, card, hand, held, join, open_table, result, until
from tests.positions import play, position
from tests.tables import fresh, rig, table_at

TABLET = (820, 1180)
A_CARD = re.compile(r" of (spades|hearts|clubs|diamonds)|name=\"cards\"|You hold")


def add(page, *names):
    for name in names:
        button(page, "Add someone on this device").click()
        page.get_by_role("textbox", name="Their name").fill(name)
        button(page, "Add").click()
        expect(page.locator("#people")).to_contain_text(name)
    page.wait_for_load_state()


def lift(page, name):
    button(page, f"Show {name}’s cards").click()
    expect(page.locator("#whose")).to_contain_text(f"{name}’s cards")


def take_a_turn(page):
    """Returns how many times the device was handed over."""
    show = page.locator(".gold[data-lifts]")
    if is_handed_over := show.count():
        page.evaluate(DEBOUNCED)
        show.click()
        expect(page.locator("[data-hides]")).to_be_visible()
    if not answer(page):
        page.wait_for_timeout(30)
    return is_handed_over


@pytest.fixture
def three(site, phone):
    """Ann, Mia and Sam share a phone, and Mia has just bluffed."""
    open_table(phone, site, "Ann", seats=3)
    add(phone, "Mia", "Sam")
    dealt = position("3S 5S 7H", "2C 6C 9C", "AD 9D TD", turn=1)
    table = rig(table_at(phone.url), dealt, play(1, "9C", "A"))
    expect(button(phone, "Sam calls Cheat!")).to_be_visible()
    return table


def test_the_curtain_falls_and_leaves_nothing_behind(three, phone):
    def is_down():
        expect(button(phone, "Show Sam’s cards")).to_be_visible()
        return not A_CARD.search(phone.content()) and not phone.locator(".tip").count()

    assert is_down()
    lift(phone, "Sam")
    assert held(phone) == ["AD", "9D", "TD"]
    assert phone.locator("#next").get_attribute("aria-live") == "off"
    card(phone, "9 of diamonds").check()
    phone.context.set_offline(True)
    phone.evaluate("dispatchEvent(new Event('blur'))")
    assert is_down()
    phone.context.set_offline(False)
    lift(phone, "Sam")
    assert not card(phone, "9 of diamonds").is_checked()
    phone.clock.install()
    phone.reload()
    assert is_down()
    lift(phone, "Ann")
    phone.clock.fast_forward(20_000)
    card(phone, "3 of spades").check()
    phone.clock.fast_forward(20_000)
    assert hand(phone).count() == 3
    phone.clock.fast_forward(11_000)
    assert hand(phone).count() == 0
    lift(phone, "Ann")
    phone.get_by_role("link", name="Home").click()
    phone.go_back()
    assert is_down()


def test_a_slip_is_taken_back_and_a_second_caller_is_added(three, phone):
    phone.clock.install()
    phone.reload()
    for _tap in range(2):
        phone.wait_for_timeout(400)  # or it would be a double tap
        button(phone, "Ann calls Cheat!").click()
    phone.clock.fast_forward(3000)
    expect(button(phone, "Let it go")).to_be_enabled()
    assert fresh(three).move_count == 1
    for name in ("Ann", "Sam"):
        button(phone, f"{name} calls Cheat!").click()
    expect(phone.locator("#say")).to_contain_text("Sam called Cheat!")
    assert [(row.move.seat, row.move.kind) for row in three.moves.all()][1:] == [(0, "call"), (2, "call")]


@pytest.mark.slow
def test_cheat_with_three_on_a_tablet_a_phone_a_bot_and_a_tv(site, new_page):
    tablet, phone, tv = new_page(TABLET, **MOVING), new_page(), new_page((1280, 720))
    code = open_table(tablet, site, "Ann", seats=5)
    add(tablet, "Mia", "Sam")
    join(phone, site, code, "Gran")
    tv.goto(f"{site.lan_url}/tv/{code}/")
    expect(tv.locator("#people")).to_contain_text("Mia")
    table = rig(table_at(tablet.url), position("AS 6S 9H", "2C 7C", "3D 8D TD", "4H JH QH KH", "5C 5D 5H KS KD"))
    expect(button(tablet, "Show Ann’s cards")).to_be_visible()
    handovers = 0
    while not fresh(table).state.over:
        handovers += take_a_turn(tablet)
        answer(phone)
    assert handovers == sum(row.move.kind == "play" and row.move.seat < 3 for row in table.moves.all()) >= 5
    for page in (tablet, phone):
        expect(result(page)).to_be_visible()
    expect(tv.locator("#result")).to_contain_text(result(tablet).get_by_role("heading").first.inner_text())


@pytest.mark.slow
def test_palace_on_one_phone_alone(site, new_page):
    phone = new_page(**MOVING)
    open_table(phone, site, "Ann", seats=2)
    add(phone, "Mia")
    cards = ("3S", "4D", "5C", "6C", "7C", "8C", "9C", "JC", "QC", "KC")
    table = rig(table_at(phone.url), rules.deal("palace", cards, 2, rules.options_for("palace", {"down": 1})))
    for name in ("Ann", "Mia"):
        expect(phone.locator("#say")).to_contain_text(f"{name} chooses face-up cards next.")
        assert take_a_turn(phone)
    while not fresh(table).state.over:
        before = fresh(table).state
        until(phone, f"document.querySelector('[name=step]')?.value == {before.step}")
        assert take_a_turn(phone) == bool(before.hands[before.turn])
    expect(result(phone)).to_be_visible()
    assert "flip" in [row.move.kind for row in table.moves.all()]
