import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from benchmarks.servers import eventually
from games import rules
from games.rules.cards import DECK
from games.rules.state import Play
from tests.browser.driving import MOVING, button, card, hand, join, open_table, play_on, result, say, start_solo, until
from tests.positions import cards, let_go, play, position
from tests.tables import fresh, rig, table_at

pytestmark = pytest.mark.slow


def laid_out(game, mine, pile="", down="4D 5D", **options):
    """Your turn, against three bots who each hold three cards."""
    dealt = rules.deal(game, DECK, 4, rules.options_for(game, options))
    state = replace(dealt, hands=(cards(mine), *(cards(f"{rank}S {rank}H {rank}C") for rank in "JQA")), stock=())
    state = replace(state, pile=tuple(Play(3, (shown,), shown[0], game == "palace") for shown in cards(pile)))
    return replace(state, yet_to_choose=(), down=(cards(down), ("JD",), ("QD",), ("AD",))) if dealt.down else state


@pytest.mark.parametrize("game", ["Up-Down Cheat", "Bluff", "Palace", "Cheathead"])
def test_a_solo_game_to_the_end(site, new_page, game):
    phone = new_page(**MOVING)
    phone.goto(site.lan_url)
    phone.get_by_role("link", name=game, exact=True).click()
    button(phone, "Start game").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text(game)
    play_on(phone, moves=2)
    phone.goto(site.lan_url)
    phone.get_by_role("link", name="Resume").click()
    play_on(phone)
    assert table_at(phone.url).moves.filter(by_computer=False).count() > 3


def test_cheathead_with_two_phones_and_a_tv(site, new_page):
    ann, tv = new_page(**MOVING), new_page((1280, 720), **MOVING)
    code = open_table(ann, site, "Ann", seats=3)
    ann.get_by_role("link", name="Change the game").click()
    ann.get_by_role("radio", name="Cheathead").check()
    button(ann, "Save").click()
    bob = join(new_page(**MOVING), site, code, "Bob")
    tv.goto(f"{site.lan_url}/tv/{code}/")
    button(ann, "Start game").click()
    expect(tv.get_by_role("img", name="Face-down card")).to_have_count(9)
    play_on(ann, bob)
    expect(result(tv)).to_be_visible()


def test_the_truthful_claim_is_preselected_and_another_can_be_chosen(site, phone):
    rig(start_solo(phone, site), laid_out("updown", "3C 7H 8H", pile="7S"))
    card(phone, "8 of hearts").wait_for()
    phone.reload()
    card(phone, "8 of hearts").check()
    expect(button(phone, "Play one 8")).to_be_enabled()
    phone.get_by_role("radio", name="6s").check()
    button(phone, "Play one 6").click()
    eventually(lambda: table_at(phone.url).moves.exists())
    assert table_at(phone.url).moves.first().move == play(0, "8H", "6")


def test_in_palace_what_cannot_go_is_dimmed_and_picking_up_by_choice_takes_a_second_tap(start_site, phone):
    table = rig(
        start_solo(phone, start_site(TABLE_PACE=100)), laid_out("palace", "3C 9H TH", "9S 7D", pick_up_freely=True)
    )
    phone.reload()
    expect(say(phone)).to_contain_text("9 or higher")
    expect(phone.get_by_role("img", name="9 of spades")).to_be_visible()
    expect(card(phone, "3 of clubs")).to_be_disabled()
    card(phone, "9 of hearts").check()
    card(phone, "10 of hearts").check()
    expect(button(phone, "Play one 10")).to_be_enabled()
    button(phone, "Pick up").click()
    expect(button(phone, "Pick up?")).to_be_enabled()
    assert not fresh(table).move_count
    button(phone, "Pick up?").click()
    expect(hand(phone)).to_have_count(5)


def test_a_peek_that_has_been_shown_stands(site, phone):
    rig(start_solo(phone, site), laid_out("cheathead", ""))
    phone.reload()
    assert "of diamonds" not in phone.content()
    button(phone, "Peek at face-down card 2").click()
    expect(card(phone, "5 of diamonds")).to_be_visible()
    phone.reload()
    expect(card(phone, "5 of diamonds")).to_be_visible()


def test_a_shout_as_the_next_play_arrives_is_too_late(start_site, phone):
    phone.clock.install()
    dealt = position("AS KS", "2C 5C", "3C 6C", "4C 8C", turn=1, calls="shout")
    first = play(1, "2C", "A"), let_go(2), let_go(3)
    table = rig(start_solo(phone, start_site(TABLE_PACE=100)), dealt, *first)
    phone.reload()
    until(phone, "'connected' in document.documentElement.dataset")
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 0.2)
    rig(table, dealt, *first, play(2, "3C", "2"))
    expect(say(phone)).to_contain_text("Trixie claimed")
    button(phone, "Cheat!").click(force=True)
    expect(phone.get_by_text("Too late")).to_be_visible()
    assert fresh(table).move_count == 4
