from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from bots import arena
from games import rules
from games.models import Table
from games.rules import Move
from games.table import after_game
from review import tasks
from review.coach.review import key_decisions
from tests.positions import let_go, position
from tests.tables import finish, rig, table_at

pytestmark = pytest.mark.django_db


def play(client, days_ago=0, careless=False):
    """A play, which is routine unless it carelessly keeps an Ace back, and a call on the last play."""
    table = table_at(client.post("/new/", {"opponents": ["duke"]}).url)
    first = Move(0, "play", ("AS",) if careless else ("AS", "AH"), "A")
    rig(table, position("AS AH 9S 8S", "2C"), first, let_go(1), Move(1, "play", ("2C",), "2"), Move(0, "call"))
    Table.objects.filter(id=table.id).update(active_at=timezone.now() - timedelta(days=days_ago))
    return table


def mark_games():
    while after_game.read_next():
        pass


def line(client):
    return client.get("/record/").context["line"]


def test_the_line_has_a_point_for_each_day_of_the_last_thirty(client, monkeypatch):
    for days_ago, careless in [(0, False), (0, True), (29, True), (30, False)]:
        play(client, days_ago, careless)
    assert "3 games still to go through" in client.get("/record/").text
    mark_games()
    monkeypatch.setattr(tasks, "key_decisions", None)  # nothing is judged twice
    Table.objects.update(unread=True)
    mark_games()
    assert [(point.x, point.sound, point.decisions) for point in line(client).points] == [(0, 1, 2), (29, 2, 3)]
    assert "liked 3 of your 5 key decisions: <b>60%</b>." in client.get("/record/").text
    assert [mark["decisions"] for mark in client.get("/account/data.json").json()["coach"]] == [1, 2, 1, 2]


def test_practice_and_moves_made_for_you_are_left_out(client):
    table = play(client)
    table.moves.update(by_computer=True)
    finish(table_at(client.post(f"{table.get_absolute_url()}retry/", {"kept": 0}).url))
    mark_games()
    assert line(client) is None


def test_a_game_that_cannot_be_marked_does_not_hold_up_the_rest(client):
    play(client)
    play(client).moves.filter(number=1).delete()
    mark_games()
    assert (line(client).waiting, line(client).decisions) == (0, 1)


def marked(game, player, games):
    found = []
    for number in range(games):
        dealt = rules.deal_at_random(game, 4, rules.options_for(game, {}), Random(number))
        moves = arena.play_game(dealt, (player, "normal", "normal", "normal"), "marks").record.moves
        found += key_decisions(dealt, moves, 0)
    return sum(found) / len(found)


def test_doing_nothing_does_not_look_nearly_perfect():
    assert marked("cheat", "never-call", 6) < 0.75 < marked("cheat", "master", 6)


@pytest.mark.parametrize("game", ["updown", "bluff", "cheathead"])
def test_the_other_games_tell_sharp_from_easy(game):
    assert marked(game, "easy", 3) < marked(game, "sharp", 3)
