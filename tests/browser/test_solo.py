import json

import pytest
from playwright.sync_api import expect

from games.rules.cards import DECK
from tests.browser.driving import MOVING, button, card, hand, held, play_on, result, say, start_solo, step_shown, until
from tests.browser.layout import Screen
from tests.positions import play, position
from tests.tables import fresh, let_bots_move, rig


def at_a_question(page):
    expect(page.locator("#controls button").first).to_be_visible()
    return step_shown(page), held(page)


def test_a_whole_game_with_a_reload_and_a_killed_server(site, new_page):
    phone = new_page(**MOVING)
    table = start_solo(phone, site)
    assert not phone.evaluate("isSecureContext")
    until(phone, "'connected' in document.documentElement.dataset")
    play_on(phone, moves=3)
    before = at_a_question(phone)
    phone.reload()
    assert at_a_question(phone) == before

    play_on(phone, moves=3)
    shown = step_shown(phone)
    site.kill()
    assert fresh(table).state.step >= shown
    expect(phone.get_by_text("Reconnecting")).to_be_visible()
    site.start()
    expect(phone.get_by_text("Reconnecting")).to_be_hidden()
    assert at_a_question(phone)[0] >= shown

    phone.goto(site.lan_url)
    phone.get_by_role("link", name="Resume").click()
    play_on(phone)
    expect(result(phone).get_by_role("listitem")).to_have_count(4)
    phone.wait_for_selector("#result button:not([aria-disabled])")
    phone.get_by_role("link", name="What really happened").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Game record").click()
    assert len(json.loads(download.value.path().read_text())["moves"]) == fresh(table).move_count
    phone.go_back()

    button(phone, "Log").click()
    expect(phone.get_by_role("dialog").get_by_role("listitem")).to_have_count(fresh(table).state.plays)
    button(phone, "Close").click()
    button(phone, "Play again").click()
    expect(hand(phone)).to_have_count(13)
    assert table.id not in phone.url


def test_the_game_works_where_no_socket_can_open(site, phone):
    phone.add_init_script("WebSocket = class { constructor() { throw new Error('blocked'); } }")
    table = start_solo(phone, site)
    play_on(phone, moves=4)
    assert table.moves.filter(by_computer=False).count() == 4
    expect(phone.get_by_text("Reconnecting")).to_be_hidden()


def test_the_button_names_the_play_and_the_due_rank_is_marked(site, phone):
    rig(start_solo(phone, site), position("2S 3S 4S 7S 7H", "2C", "3C", "4C", plays=6))
    phone.reload()
    expect(button(phone, "Play")).to_be_disabled()
    starred = "labels => labels.map(label => getComputedStyle(label, '::before').content != 'none')"
    assert phone.locator("#hand label").evaluate_all(starred) == [False, False, False, True, True]
    card(phone, "7 of hearts").check()
    card(phone, "2 of spades").check()
    expect(button(phone, "Play two 7s")).to_be_enabled()
    for box in hand(phone).all():
        box.check()
    expect(button(phone, "Play at most 4 cards")).to_be_disabled()


@pytest.mark.slow
def test_a_double_tap_does_not_answer_a_question_that_arrives_between_the_taps(site, phone):
    phone.clock.install()
    table = start_solo(phone, site)
    rig(table, position("AS KS", "2C 5C", "3C 6C 7C", "4C 8C", turn=1), play(1, "2C", "A"))
    asked = let_bots_move(table).state.step
    phone.reload()
    until(phone, "'connected' in document.documentElement.dataset")
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 0.2)
    box = button(phone, "Let it go").bounding_box()
    phone.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(say(phone)).to_contain_text("Trixie claimed")
    phone.mouse.click(box["x"] + 20, box["y"] + 20)
    phone.clock.resume()
    expect(button(phone, "Let it go")).to_be_enabled()
    assert step_shown(phone) == fresh(table).state.step == asked + 2
    assert [move.seat for move in table.moves.values_list("move", flat=True)].count(0) == 1


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 568), (390, 844), (844, 390), (1440, 900)])
def test_48_cards_can_all_be_tapped_with_the_buttons_in_view(new_page, client, solo, size):
    page = new_page(size)
    table = rig(solo, position(" ".join(DECK[:48]), "KS", "KH KC", "KD", turn=1), play(1, "KS", "A"))
    Screen(page, client).go(table.get_absolute_url())
    expect(hand(page)).to_have_count(48)
    out_of_reach = """targets => targets.filter(target => {
        const box = target.getBoundingClientRect();
        const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return hit !== target || box.width < 24 || box.height < 24 || box.bottom > innerHeight;
    }).map(target => target.value)"""
    assert page.locator("#hand input, #controls button").evaluate_all(out_of_reach) == []
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == list(size)
