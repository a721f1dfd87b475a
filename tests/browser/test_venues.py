"""Reading a face, from the page alone."""

import pytest
from django.test import Client
from msgspec.structs import replace
from playwright.sync_api import expect

from games.rules.cards import DECK
from tests.browser.driving import button, play_on, result
from tests.browser.layout import TVS
from tests.browser.test_layout import deal, gather
from tests.positions import call, play, position
from tests.tables import act, finish, rig, table_at
from tests.venues.playing import DEALT, DUKES_TELL, dukes_lie, lost, start


def test_a_tell_is_read_from_the_page_and_called_and_the_win_opens_the_next_venue(site, new_page):
    phone = new_page((320, 568), reduced_motion="no-preference")
    phone.goto(site.lan_url)
    button(phone, "Play now").click()
    expect(phone.get_by_role("heading", name="Kitchen Table")).to_be_visible()
    rig(table_at(phone.url), *lost())
    button(phone, "Menu").click()
    phone.get_by_role("link", name="Your notebook").first.click()
    tell = phone.locator(".noted", has_text="1 was a lie").locator("img").get_attribute("src")
    phone.get_by_role("link", name="Back to the table").click()
    button(phone, "Play again").click()
    expect(button(phone, "Play")).to_be_visible()

    # Your last card is due on your next turn.
    dealt = position("5S", "3C 4C 8C", "3D 9D TD JD", "4H 7H 8H 9H", turn=1, plays=1)
    rig(table_at(phone.url), dealt, dukes_lie(DUKES_TELL))
    face = phone.locator(".bubble img")
    expect(face).to_have_attribute("src", tell)
    assert face.bounding_box()["width"] >= 56
    button(phone, "Cheat!").click()
    expect(phone.locator(f'.bubble img[src="{tell}"]')).to_have_count(0)
    play_on(phone)
    assert call(0) in [row.move for row in table_at(phone.url).moves.all()]
    expect(result(phone)).to_contain_text("Now open: Treehouse")
    button(phone, "Next venue").click()
    expect(phone.get_by_role("heading", name="Treehouse")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 6, 7])
def test_a_gesture_fits_every_screen(screen, seats):
    host, table = gather(seats)
    act(host, table, "venue:venue-5")
    phone, tv, last = screen(host), screen(Client(), TVS), seats - 1
    phone.check("a lobby with tells", table)
    hands = [" ".join(DECK[:20]), *["2S 3S KS KH KD"] * last]
    table = deal(table, position(*hands, turn=last, plays=11), replace(play(last, "2S KS KH KD", "Q"), gesture="kiss"))
    for one in (phone, tv):
        one.check("a gesture", table, axe=True)
        assert one.page.locator(".readable").count()


@pytest.mark.slow
def test_a_venues_tips_and_results_fit_every_phone(screen, client):
    phone = screen(client)
    phone.check("a proof", deal(start(client), DEALT, dukes_lie(DUKES_TELL)), axe=True)

    def check_ending(table, said):
        phone.go(table.get_absolute_url())
        expect(result(phone.page)).to_contain_text(said)
        phone.check(said, table)

    check_ending([rig(start(client), *lost()) for _loss in range(3)][-1], "a clue")
    check_ending(finish(start(client)), "Now open")
