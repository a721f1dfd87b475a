"""The smallest and biggest tables and hands, and Bluff."""

from itertools import combinations

from msgspec.structs import replace
from playwright.sync_api import expect

from benchmarks.servers import eventually
from games.models import Notice, Room
from games.room.locking import changing_room
from games.rules.cards import DECK
from tests.browser.driving import button, card, hand, join, open_table, play_now, play_on, result, say, until
from tests.positions import bluff, palace, play, position
from tests.tables import arrive, fresh, member_named, rig, table_at

TV, SMALL_PHONE, ON_ITS_SIDE = (1280, 720), (320, 568), (568, 320)

BOXES = """parts => parts.map(part => part.getBoundingClientRect()).filter(box => box.width)
    .map(box => [box.left, box.top, box.right, box.bottom])"""


def assert_apart_and_on_screen(page, selector, at_least):
    boxes, size = page.locator(selector).evaluate_all(BOXES), page.viewport_size
    assert len(boxes) >= at_least
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= size["width"] + 1
        assert 0 <= top < bottom <= size["height"] + 1
    for one, other in combinations(boxes, 2):
        overlaps = [min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) for axis in (0, 1)]
        assert min(overlaps) < 1, (one, other)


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
    assert_apart_and_on_screen(tv, ".arrivals li, .qr, .prompt", 12)

    rig(table, palace("3S 3S / 4S 5S 6S / 4H 5H 6H", *["3H / 4C 5C 6C / 4D 5D 6D"] * 9))
    expect(tv.get_by_role("list", name="Magic cards")).to_contain_text("See-through")
    expect(hand(ann)).to_have_count(2)
    assert_apart_and_on_screen(tv, ".seat, .due, .say, .magic-key, .supplies, .corner", 15)
    assert_apart_and_on_screen(ann, ".seat, .due, .mine, .say, .controls", 13)

    # The four other people are out, so Ann and five bots play for the places that are left.
    rig(table, palace("3S 3S", *[""] * 4, "4S", "5S", "6S", "9S", "3C 3D", out=(1, 2, 3, 4), play_on=True))
    expect(ann.get_by_role("img", name="Face-down card")).to_have_count(0)
    play_on(ann)
    expect(result(ann).get_by_role("listitem")).to_have_count(10)
    expect(result(tv)).to_contain_text("loses, and gets the wooden spoon.")
    assert_apart_and_on_screen(tv, ".standings li, .standings h2, .corner", 12)


def test_the_tv_shows_every_open_seat_and_which_a_bot_would_fill(site, new_page):
    code, _table = seated(new_page(), site, 10)
    tv = new_page(TV)
    tv.goto(f"{site.lan_url}/tv/{code}/")
    expect(tv.locator(".arrivals .open small")).to_have_text(["or a bot"] * 5 + ["or left out"] * 4)
    assert_apart_and_on_screen(tv, ".arrivals li, .qr, .prompt", 12)


def test_on_its_side_a_phone_covers_nothing_at_ten_seats(start_site, new_page):
    site, ann = start_site(TABLE_PACE=100), new_page(ON_ITS_SIDE)
    _code, table = seated(ann, site, 10)
    for name in ("Bob", "Cat", "Dan", "Eve"):
        arrive(table, name)
    held, others = " ".join(DECK[:11]), ["2S 3S"] * 9

    def shows(*game):
        dealt = rig(table, *game)
        with changing_room(table.id) as room:
            room.tell(Notice.Kind.HOSTS, member_named(dealt, "Ann"))
        ann.reload()
        expect(ann.locator(".notice")).to_be_visible()
        until(ann, "document.querySelector('.felt').style.getPropertyValue('--talk') != ''")
        parts = ".notice, .seats, .pile, .due, .bubble, .mine, .message, .hand, .controls"
        assert_apart_and_on_screen(ann, parts, 7)

    shows(bluff(held, *others))
    shows(position(held, *others, turn=1), play(1, "2S 3S", "A"))
    shows(palace("3S 9S / 4S 5S 6S / 4H 5H 6H", *["3H / 4C 5C 6C / 4D 5D 6D"] * 9, pile="4S"))


def test_on_its_side_a_phone_shows_a_whole_request(start_site, new_page):
    site, ann = start_site(TABLE_PACE=100), new_page(ON_ITS_SIDE)
    code, table = seated(ann, site, 4)
    rig(table, bluff(" ".join(DECK[:11]), "2S", "3S", "4S"))
    join(new_page(), site, code, "Great-aunt Josephine", "Ask for Duke’s seat")
    expect(button(ann, "Approve")).to_be_in_viewport(ratio=1)
    assert_apart_and_on_screen(ann, ".ask, .seats, .pile, .say, .hand, .controls", 6)


def test_on_its_side_a_phone_shows_the_loser(start_site, new_page):
    phone = new_page(ON_ITS_SIDE)
    dealt = palace("3S", "", "", "4S", out=(1, 2), play_on=True)
    rig(play_now(phone, start_site(TABLE_PACE=100)), dealt, play(0, "3S"))
    expect(result(phone)).to_contain_text("wooden spoon")
    assert_apart_and_on_screen(phone, ".footnote, .placings li, .onward", 6)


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
    table = rig(play_now(phone, start_site(TABLE_PACE=100)), dealt)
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
    rig(play_now(phone, start_site(TABLE_PACE=100)), dealt)
    expect(hand(phone)).to_have_count(6)
    card(phone, "3 of spades").check()
    card(phone, "4 of spades").check()
    assert hand(phone).evaluate_all("all => all.filter(box => box.checked).map(box => box.value)") == ["AH", "3S", "4S"]
    expect(button(phone, "Lay 3 cards face up")).to_be_enabled()


def test_a_wild_joker_is_starred_with_the_cards_that_are_due(start_site, phone):
    rig(play_now(phone, start_site(TABLE_PACE=100)), position("AS 5S X1", "2C", "3C", "4C", wild_jokers=True))
    expect(hand(phone)).to_have_count(3)
    assert phone.locator(".marked input").evaluate_all("all => all.map(box => box.value)") == ["AS", "X1"]
