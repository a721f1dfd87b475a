"""The smallest and biggest tables and hands, and Bluff."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from benchmarks.servers import eventually
from games.models import Room
from games.rules.cards import DECK
from tests.browser.driving import button, card, hand, join, open_table, play_on, result, say, start_solo, until
from tests.positions import bluff, palace, play, position
from tests.tables import arrive, fresh, rig, table_at

pytestmark = pytest.mark.slow

TV, SMALL_PHONE = (1280, 720), (320, 568)


def seated(page, site, seats):
    code = open_table(page, site, "Ann")
    Room.objects.update(size=seats)
    return code, table_at(page.url)


def test_two_seats_to_the_last_play(site, new_page):
    ann = new_page()
    code, table = seated(ann, site, 2)
    bob = join(new_page(), site, code, "Bob")
    rig(table, position("JS KS 2S 3S", "QH 4H 5H 6H 7H", plays=101))
    expect(bob.get_by_text("After 3 more plays, the fewest cards wins.")).to_be_visible()
    play_on(ann, bob)
    expect(result(bob)).to_contain_text("Ann wins!")
    expect(result(bob)).to_contain_text("After 104 plays, the fewest cards wins.")


def test_ten_seats_to_the_end_with_a_tv(site, new_page):
    ann, tv = new_page(SMALL_PHONE), new_page(TV)
    code, table = seated(ann, site, 10)
    for name in ("Grandmother Philippa", "Uncle Maximilian Jnr", "Great-aunt Josephine", "Christopher Robinson"):
        arrive(table, name)
    tv.goto(f"{site.lan_url}/tv/{code}/")

    rig(table, palace("3S 3S / 4S 5S 6S / 4H 5H 6H", *["3H / 4C 5C 6C / 4D 5D 6D"] * 9))
    expect(tv.get_by_role("list", name="Magic cards")).to_contain_text("See-through")
    expect(hand(ann)).to_have_count(2)

    # The four other people are out, so Ann and five bots play for the places that are left.
    rig(table, palace("3S 3S", *[""] * 4, "4S", "5S", "6S", "9S", "3C 3D", out=(1, 2, 3, 4), play_on=True))
    expect(ann.get_by_role("img", name="Face-down card")).to_have_count(0)
    play_on(ann)
    expect(result(ann).get_by_role("listitem")).to_have_count(10)
    expect(result(tv)).to_contain_text("loses, and gets the wooden spoon.")


def test_the_tv_shows_every_open_seat_and_which_a_bot_would_fill(site, new_page):
    code, _table = seated(new_page(), site, 10)
    tv = new_page(TV)
    tv.goto(f"{site.lan_url}/tv/{code}/")
    expect(tv.locator(".arrivals .open small")).to_have_text(["or a bot"] * 5 + ["or left out"] * 4)


def test_a_round_of_bluff_and_then_the_game(start_site, new_page):
    site, ann = start_site(TABLE_PACE=0), new_page()
    code, table = seated(ann, site, 2)
    bob = join(new_page(), site, code, "Bob")
    rig(table, bluff("3S 9H", "4S 5S 6S"))
    card(ann, "3 of spades").check()
    ann.get_by_role("radio", name="Queens").check()
    button(ann, "Play one Queen").click()

    expect(button(bob, "Cheat!")).to_be_visible()
    button(bob, "Pass").click()  # which covers the play
    expect(say(ann)).to_contain_text("Bob passed. Your turn: play Queens or pass. You hold none.")
    expect(ann.get_by_role("group", name="Other players")).to_contain_text("Passed")
    until(ann, "!document.querySelector('#move [aria-disabled]')")
    ann.keyboard.press("s")
    expect(say(bob)).to_contain_text("Everyone has passed, so the pile leaves the game. Ann leads.")

    button(bob, "Log").click()
    expect(bob.get_by_role("dialog").get_by_role("listitem")).to_have_count(1)
    button(bob, "Close").click()
    play_on(ann, bob)
    expect(result(bob)).to_contain_text("Ann wins!")


def test_twins_in_a_hand_of_100_are_picked_apart_and_played_together(start_site, new_page):
    phone = new_page(SMALL_PHONE)
    dealt = bluff(" ".join(DECK[4:] + DECK), "AS", "AH", "AC AD", pile="4H=7", turn=3, packs=2)
    table = rig(start_solo(phone, start_site(TABLE_PACE=100)), dealt)
    expect(hand(phone)).to_have_count(100)
    twins = card(phone, "7 of hearts")
    twins.last.check()

    # The hand is redrawn, with one card fewer.
    table = rig(table, bluff(" ".join(DECK[5:] + DECK), "AS", "AH", "AC AD", pile="4H=7", packs=2))
    expect(hand(phone)).to_have_count(99)
    expect(twins.last).to_be_checked()
    expect(twins.first).not_to_be_checked()
    twins.last.press("ArrowLeft")
    phone.keyboard.press("Space")
    button(phone, "Play two 7s").click()
    eventually(lambda: fresh(table).move_count)
    assert table.moves.first().move == play(0, "7H 7H", "7")


def test_in_the_swap_a_fourth_card_takes_the_place_of_the_first(start_site, phone):
    dealt = replace(palace("3S 4S 5S AS AS AH //6D 7D 8D", "3H//6C", "4H//6S", "5H//6H", packs=2), yet_to_choose=(0,))
    rig(start_solo(phone, start_site(TABLE_PACE=100)), dealt)
    expect(hand(phone)).to_have_count(6)
    card(phone, "3 of spades").check()
    card(phone, "4 of spades").check()
    assert hand(phone).evaluate_all("all => all.filter(box => box.checked).map(box => box.value)") == ["3S", "4S", "AH"]
    expect(button(phone, "Lay 3 cards face up")).to_be_enabled()


def test_a_wild_joker_is_starred_with_the_cards_that_are_due(start_site, phone):
    rig(start_solo(phone, start_site(TABLE_PACE=100)), position("AS 5S X1", "2C", "3C", "4C", wild_jokers=True))
    expect(hand(phone)).to_have_count(3)
    assert phone.locator(".marked input").evaluate_all("all => all.map(box => box.value)") == ["AS", "X1"]
