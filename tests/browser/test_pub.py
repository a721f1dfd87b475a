"""Pub rules, by touch and by key."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import MOVING, button, card, hand, join, open_table, say
from tests.browser.test_sharing import add
from tests.positions import palace
from tests.tables import fresh, rig, table_at

PUB = dict.fromkeys(("jump_in", "add_drawn", "hand_with_up", "chance_stock"), True)
# Both phones' taps are made before either hears of the other's.
TAP_AT = """when => new Promise(done => {
    const button = document.getElementById("interject");
    setTimeout(() => { document.body.append(button); button.click(); button.remove(); }, when - Date.now());
    done();
})"""


@pytest.mark.slow
def test_two_phones_race_for_one_jump_with_a_tv_watching(site, new_page):
    ann, bob, cat, tv = new_page(), new_page(), new_page(), new_page((1280, 720), **MOVING)
    code = open_table(ann, site, "Ann", seats=3)
    for page, name in ((bob, "Bob"), (cat, "Cat")):
        join(page, site, code, name)
    tv.goto(f"{site.lan_url}/tv/{code}/")
    expect(tv.locator("html")).to_have_attribute("data-connected", "")
    table = rig(table_at(ann.url), palace("4S 4D", "9H 9D KS / 4C", "9H 9D QS / 5C", pile="9C 9S", packs=2, **PUB))
    for page in (bob, cat):
        expect(button(page, "Jump in with two 9s!")).to_be_visible()
    assert ann.locator("#interject").count() == 0
    when = bob.evaluate("Date.now()") + 1000
    for page in (bob, cat):
        page.evaluate(TAP_AT, when)
    expect(tv.locator(".jump")).to_contain_text("Ann loses the turn.")
    [jump] = [row.move for row in table.moves.all()]
    (winner, name), loser = ((bob, "Bob"), cat) if jump.seat == 1 else ((cat, "Cat"), bob)
    expect(tv.locator(".jump")).to_contain_text(f"{name} jumps in!")
    assert tv.locator(".jump .card").count() == 4
    expect(loser.locator("#note")).to_contain_text("Someone was quicker, so you keep your cards.")
    expect(say(winner)).to_contain_text("You jumped in with two 9s!")
    assert (hand(winner).count(), hand(loser).count()) == (1, 3)
    hand(winner).check()
    winner.locator("#play").click()
    expect(say(tv)).to_contain_text(f"{name} played")
    assert tv.locator(".jump").count() == 1


@pytest.mark.slow
def test_adding_by_key_moves_nothing_and_one_tap_does_not_chance_the_stock(site, new_page):
    ann, bob = new_page(), new_page()
    join(bob, site, open_table(ann, site, "Ann", seats=2), "Bob")
    table = rig(table_at(ann.url), palace("9S 4D 4C", "5D 5C 5H", stock="9H 6C KS 6D", **PUB))
    card(ann, "9 of spades").check()
    button(ann, "Play one 9").click()
    expect(button(ann, "Add one 9!")).to_be_visible()
    with_button = ann.locator("#hand").bounding_box()
    ann.keyboard.press("i")
    expect(say(bob)).to_contain_text("Ann added one 9.")
    expect(ann.locator("#interject")).to_have_count(0)
    assert ann.locator("#hand").bounding_box() == with_button
    place = button(bob, "Chance the stock (2)").bounding_box()
    button(bob, "Chance the stock (2)").click()
    assert fresh(table).move_count == 2
    assert button(bob, "Chance it?").bounding_box() == pytest.approx(place, abs=3)
    button(bob, "Chance it?").click()
    expect(say(ann)).to_contain_text("Bob chanced the stock, and the King of spades goes.")


@pytest.mark.slow
def test_a_shared_device_shows_the_draw_and_face_up_cards_go_only_with_the_hand(site, phone):
    open_table(phone, site, "Ann", seats=2)
    add(phone, "Mia")
    rig(table_at(phone.url), palace("9S 4D 4C", "QD / QH QC", stock="9H", **PUB))
    button(phone, "Show Ann’s cards").click()
    card(phone, "9 of spades").check()
    button(phone, "Play one 9").click()
    button(phone, "Add one 9!").click()
    button(phone, "Show Mia’s cards").click()
    expect(button(phone, "Play three Queens")).to_be_enabled()
    assert phone.locator("#mine .card").count() == 0
    card(phone, "Queen of diamonds").uncheck()
    expect(button(phone, "Play two Queens")).to_be_disabled()
