import json
import re
from html import unescape
from random import Random

import pytest
from django.test import Client
from django.urls import reverse
from msgspec.structs import astuple

from games import rules
from games.models import Table
from games.screens import awards
from games.table import history
from games.text.narration import Narrator
from review import page as review_page
from review import turn
from tests.deals import make_deal, start
from tests.positions import call, chance, let_go, palace, play, position, random_game
from tests.tables import act, arrive, finish, fresh, let_bots_move, rig, shown, table_at

DEALT = position("AS 5S 9H", "7C 2H", "8D 9D TD", "4H JH QH")
STANDS = {seat: [let_go(other) for other in range(4) if other != seat] for seat in range(4)}
GAME = [
    *(play(0, "AS", "A"), *STANDS[0]),
    *(play(1, "7C", "2"), *STANDS[1]),
    *(play(2, "8D", "3"), call(0), let_go(1), let_go(3)),
    *(play(3, "4H", "4"), let_go(0), call(1), let_go(2)),
    *(play(0, "5S 9H", "5"), *STANDS[0]),
]


@pytest.mark.parametrize("game", rules.GAMES)
def test_the_story_has_every_hand_as_the_rules_left_it(game):
    for seed in range(5):
        states, _, caused = zip(*random_game(Random(seed), 4, game), strict=True)
        last = history.turns(states[0], caused[1:])[-1].holdings
        assert tuple(holding.hand for holding in last) == states[-1].hands
        assert tuple(holding.count for holding in last) == rules.result(states[-1]).cards_left


@pytest.mark.parametrize("game", rules.GAMES)
def test_every_step_of_every_game_opens(client, solo, game):
    states, moves, _ = zip(*random_game(Random(2), 4, game), strict=True)
    rig(solo, states[0], *moves[1:]).moves.update(by_computer=True)
    page = client.get(solo.get_absolute_url() + "review/")
    assert "The deal." in page.text
    for at in range(1, min(page.context["last"], 40) + 1):
        assert (
            f"Turn {at}<"
            in client.get(f"{solo.get_absolute_url()}review/?at={at}", headers={"HX-Request": "true"}).text
        )


def test_after_a_long_game_the_coach_follows_the_page(client, solo, monkeypatch):
    def coach(html):
        return re.findall(r'<section class="sheet coach".*?</section>', html, re.DOTALL)

    address = rig(solo, DEALT, *GAME).get_absolute_url() + "review/"
    [at_once] = coach(client.get(address).text)
    monkeypatch.setattr(review_page, "MOST_MOVES_COACHED_AT_ONCE", len(GAME) - 1)
    [waiting] = coach(client.get(address).text)
    assert ("<article" in at_once, "<article" in waiting) == (True, False)
    fetched, linked = (unescape(re.search(f'{name}="(.*?)"', waiting)[1]) for name in ("hx-get", "href"))
    assert client.get(fetched, headers={"HX-Request": "true"}).text.strip() == at_once
    assert coach(client.get(address + linked).text) == [at_once]


def test_it_is_closed_to_everyone_until_the_game_is_over(family):
    assert family.ann.get(family.table.get_absolute_url() + "review/").status_code == 403


def test_each_claim_is_marked_and_each_player_tallied(client, solo):
    rig(solo, DEALT, *GAME)
    marks = {1: ">True<", 2: "Got away with it", 3: ">Caught<", 4: "Duke called Cheat!"}
    for at, expected in marks.items():
        assert expected in shown(client, solo, f"review/?at={at}")
    tallies = history.Story(fresh(solo)).tallies
    assert list(map(astuple, tallies)) == [(1, 0, 1, 0, 1), (1, 0, 0, 1, 0), (1, 1, 0, 0, 0), (0, 0, 0, 0, 1)]
    assert "The deal." in shown(client, solo, "review/?at=-x")
    assert solo.id in client.get("/games/").text
    assert solo.id not in Client().get("/games/").text


def test_a_stand_ins_lies_and_calls_are_not_tallied_as_a_persons(family):
    table = rig(family.table, DEALT, *GAME)
    table.moves.filter(number__in=[5, 10]).update(by_computer=True)  # Bob's lie, and Ann's call
    figures = re.findall(r"<td>(\d)</td>", shown(family.ann, table, "review/"))
    assert "".join(figures) == "1000" + "0001" + "1100" + "0000"


def test_a_bot_explains_its_call(client, solo):
    rig(solo, DEALT, *GAME).moves.update(by_computer=True)
    assert "Why Duke called" in shown(client, solo, "review/?at=4")


def test_a_bot_speaks_to_the_player_whose_claim_it_called(client, solo):
    dealt = position("2S 5S", "AS AH AC AD", "3S", "4S")
    moves = [play(0, "2S", "A"), call(1), let_go(2), let_go(3), play(1, "AS AH AC AD", "2"), *STANDS[1]]
    rig(solo, dealt, *moves).moves.update(by_computer=True)
    assert "“I held four Aces. So your one Ace had to be a lie.”" in shown(client, solo, "review/?at=1")


def test_a_call_that_a_bot_made_for_someone_is_not_put_in_their_mouth(family):
    rig(family.table, DEALT, *GAME).moves.update(by_computer=True)
    assert "Why the bot called for you:" in shown(family.ann, family.table, "review/?at=3")
    assert "Why the bot called for Ann:" in shown(family.bob, family.table, "review/?at=3")


def test_the_tallies_say_who_was_caught_and_keep_names_from_the_translator(family):
    rig(family.table, DEALT, *GAME)
    html = shown(family.ann, family.table, "review/")
    headings = re.findall("<th>(.*?)</th>", html)
    cats = re.findall("<td>(.*?)</td>", html.split('<bdi translate="no">Cat</bdi>')[1])
    assert dict(zip(headings[1:], cats[:4], strict=True)) == {
        "Lies told": "1", "Was caught": "1", "Right calls": "0", "Wrong calls": "0"
    }  # fmt: skip


def test_a_daily_review_and_its_retries_keep_the_other_hands_until_the_deal_closes(client, db, time_machine):
    def told(table):
        return "".join(shown(client, table, f"review/?at={at}") for at in range(6))

    deal = make_deal()
    table = rig(start(client), DEALT, *GAME)
    retry = rig(table_at(client.post(table.get_absolute_url() + "retry/", {"kept": 0}).url), DEALT, *GAME)
    Table.objects.get(id=table.id).moves.update(by_computer=True)
    secrets = ("7 of clubs", "Queen of hearts", "Why Duke called")
    for played in (table, retry):
        assert [secret for secret in secrets if secret in told(played)] == []
        assert "Got away" not in shown(client, played, "review/?at=2")
        assert "<td>?</td>" in told(played)
    assert retry.is_practice
    time_machine.move_to(deal.closes_at)
    assert all(secret in told(table) for secret in secrets)


def test_try_again_starts_a_practice_game_at_that_moment_with_bots_for_the_other_people(family):
    rig(family.table, DEALT, *GAME)
    retry = table_at(family.cat.post(family.table.get_absolute_url() + "retry/", {"kept": 8}).url)
    assert [bool(seat.level) for seat in retry.seated] == [True, True, False, True]
    assert "Your turn: play 3s" in shown(family.cat, let_bots_move(retry))
    assert (str(retry.heading), fresh(family.table).state.over) == ("Practice · Cheat", True)
    for kept in ("99", "x"):
        assert family.cat.post(family.table.get_absolute_url() + "retry/", {"kept": kept}).status_code == 403


def test_a_hint_suggests_a_move_and_changes_nothing(client, solo):
    rig(solo, DEALT)
    hint = client.get(solo.get_absolute_url() + "hint/")
    assert "AS" in json.loads(hint.headers["HX-Trigger"])["hint"]["cards"]
    assert fresh(solo).state == DEALT


def test_there_are_no_hints_at_a_family_table_or_in_a_counted_try(family, client):
    make_deal()
    for browser, table in [(family.ann, family.table), (client, start(client))]:
        assert "ask-hint" not in shown(browser, table)
        assert "HX-Trigger" not in browser.get(table.get_absolute_url() + "hint/").headers


def test_the_awards_go_to_those_who_earned_them(family):
    turns = history.Story(rig(family.table, DEALT, *GAME)).turns
    winners = {title: seats for title, seats, _ in awards.for_the_game(history.tallies(DEALT.options, turns, {}))}
    assert winners == {"Best liar": [0, 1], "Sharpest caller": [0], "Worst poker face": [2], "Honest soul": [3]}


def test_master_is_offered_only_in_cheat(client, lobby):
    form = {"opponents": ["duke", "sal"], "level": "master"}
    assert table_at(client.post("/new/", form).url).seated[1].level == "master"
    assert "Master does not play Palace" in client.post("/new/", form | {"game": "palace"}).text
    act(lobby.ann, lobby.table, "level:master")
    lobby.ann.post(lobby.table.get_absolute_url() + "rules/", {"game": "updown"})
    assert fresh(lobby.table).bot_level == "sharp"


def test_the_review_shows_the_pile_and_who_took_it(client, solo):
    rig(solo, DEALT, *GAME)

    def pile(at):
        html = shown(client, solo, f"review/?at={at}").split('class="heap"')[1].split("</li>")[0]
        return re.search("<b>(.*)</b>", html)[1], re.findall(r'aria-label="(\w+ of \w+)"', html)

    assert pile(0) == ("The pile", [])
    assert pile(2) == ("The pile", ["Ace of spades", "7 of clubs"])
    assert pile(3) == (
        f"The pile that {fresh(solo).seated[2].name} took",
        ["Ace of spades", "7 of clubs", "8 of diamonds"],
    )
    assert pile(5)[1] == ["5 of spades", "9 of hearts"]


def test_a_chanced_card_that_did_not_go_is_shown_and_is_in_the_pile_that_was_taken(solo):
    dealt = palace("AS QS QD", "4C 4D 4H", "5S", "5H", stock="9H 6C JS", chance_stock=True)
    story = history.Story(fresh(rig(solo, dealt, play(0, "AS"), chance(1))))
    drawn = turn.draw(story, 2, Narrator(("Ann", "Bob", "Cat", "Dan"), 0))
    assert (drawn["pile"], drawn["cards"]) == ([("AS",), ("6C",)], [("6C", False)])


def test_a_game_of_ten_can_be_reviewed_and_tried_again_against_bots(lobby):
    act(lobby.ann, lobby.table, "size:10")
    for number in range(7):
        arrive(lobby.table, f"Guest {number}")
    table = finish(rig(lobby.table, position(*["AS"] * 10)))
    assert shown(lobby.ann, table, "review/").count('<polyline class="line-10"') == 2
    again = table_at(lobby.ann.post(reverse("try_again", args=[table.id]), {"kept": 0}).url)
    assert [bool(seat.level) for seat in again.seated] == [False] + [True] * 9
    assert len({seat.name for seat in again.seated}) == 10
    assert "Guest" not in shown(lobby.ann, again)
