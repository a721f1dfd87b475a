from random import Random

import pytest
from playwright.sync_api import expect

from bots.arena import play_game
from games import rules
from tests.browser.driving import MOVING, button, card, open_table, result, say, start_solo
from tests.games.room.test_quiz import ask
from tests.review.test_review import DEALT, GAME
from tests.tables import arrive, rig, table_at


def test_step_through_a_review_try_again_and_take_a_hint(site, phone):
    rig(start_solo(phone, site), DEALT, *GAME)
    phone.get_by_role("link", name="Duke lied to you once. What really happened").click()
    turn = phone.locator("#turn")
    expect(turn.get_by_role("img")).to_have_count(11)
    button(phone, "Next play").click()
    expect(turn).to_contain_text("You claimed one Ace")
    phone.keyboard.press("ArrowRight")
    expect(turn).to_contain_text("Got away with it")
    chart = phone.locator("#chart")
    chart.click(position={"x": chart.bounding_box()["width"] - 3, "y": 20})
    expect(turn).to_contain_text("Turn 5")
    for lie in ("Turn 2", "Turn 5"):
        button(phone, "Next lie").click()
        expect(turn).to_contain_text(lie)
    expect(phone.get_by_role("region", name="Your coach says").get_by_role("article").first).to_be_visible()

    turn.get_by_role("button", name="Try again from here").click()
    expect(say(phone)).to_contain_text("Your turn: play 5s")
    button(phone, "Hint").click()
    expect(card(phone, "5 of spades")).to_be_checked()
    expect(phone.locator("#play")).to_be_enabled()
    expect(phone.locator(".message #advice")).to_be_visible()
    phone.locator("#play").click()
    expect(phone.locator("#advice")).to_be_empty()


@pytest.mark.slow
def test_the_coach_arrives_after_a_long_games_page(site, phone):
    dealt = rules.deal_at_random("cheat", 4, rules.options_for("cheat", {}), Random(0))
    table = rig(start_solo(phone, site), dealt, *play_game(dealt, ["always-call"] * 4, "long").record.moves)
    phone.goto(f"{site.lan_url}{table.get_absolute_url()}review/")
    moment = phone.get_by_role("region", name="Your coach says").get_by_role("link", name="Show turn").last
    expect(moment).to_be_visible()
    expect(phone.locator("#told")).to_be_empty()
    moment.click()
    expect(phone.locator("#turn")).to_contain_text(f"Turn {moment.get_attribute('data-at')}")


@pytest.mark.slow
def test_the_tv_asks_true_or_lie_and_a_phone_votes(site, phone, new_page):
    tv = new_page((1280, 720), **MOVING)
    tv.goto(f"{site.lan_url}/tv/{open_table(phone, site, 'Ann')}/")
    arrive(table_at(phone.url), "Bob")
    button(phone, "Start game").click()
    expect(say(tv)).to_contain_text("Ann")
    rig(table_at(phone.url), DEALT, *GAME)
    expect(result(tv)).to_be_visible()
    ask(table_at(phone.url), "2")
    expect(tv.get_by_text("said one 2, and nobody called.")).to_be_visible()
    expect(say(phone)).to_contain_text("True or lie? Bob said one 2")
    phone.get_by_role("button", name="Lie", exact=True).click()
    expect(say(phone)).to_contain_text("Lie! You were right!")
    expect(tv.get_by_role("region", name="True or lie?").get_by_role("img", name="7 of clubs")).to_be_visible()
    expect(tv.get_by_role("heading", name="Best lie detector")).to_be_visible(timeout=15_000)
    button(phone, "Play again").click()
    expect(tv.locator(".quiz")).to_have_count(0)
    expect(result(tv)).to_be_hidden()
    expect(result(phone)).to_be_hidden()
