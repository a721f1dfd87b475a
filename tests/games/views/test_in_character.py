import pytest
from django.test import Client

from bots import strategies
from games.text.characters import CHARACTERS
from tests.positions import position
from tests.tables import act, arrive, finish, let_bots_move, rig, room_of, shown, table_at

pytestmark = pytest.mark.django_db


@pytest.fixture
def asked(monkeypatch):
    """The strategy that was asked for each seat's moves."""
    players, choose = {}, strategies.choose

    def noting(player, view, *rest):
        players[view.seat] = player
        return choose(player, view, *rest)

    monkeypatch.setattr(strategies, "choose", noting)
    return players


def test_every_character_is_a_rival():
    assert tuple(CHARACTERS) == tuple(strategies.RIVALS)


def test_each_plays_in_their_own_way(client, asked):
    form = {"opponents": ["trixie", "monty", "sal"], "level": "each", "trixie": "rival", "sal": "rival"}
    table = rig(table_at(client.post("/new/", form).url), position("AS 5S", "2C 6C", "3D 9D", "4H JH", turn=1))
    let_bots_move(table)
    assert asked == {1: "trixie", 2: "normal", 3: "sal"}
    finish(table)
    record = client.get(f"{table.get_absolute_url()}record.json").json()
    assert [player["bot"] for player in record["players"]] == [None, "trixie", "normal", "sal"]
    assert "<b>In character</b>" in client.get("/record/").text
    for path, sent in [("again/", {}), ("retry/", {"kept": 0})]:
        following = table_at(client.post(table.get_absolute_url() + path, sent).url)
        assert [seat.strategy for seat in following.seated] == ["", "trixie", "normal", "sal"]


def test_only_cheat_has_it(client, lobby):
    refused = client.post("/new/", {"game": "palace", "opponents": ["duke"], "level": "rival"})
    assert "Nobody plays Palace in character." in refused.text
    act(lobby.ann, lobby.table, "level:rival")
    assert "A bot in character, unless someone joins" in shown(lobby.ann, lobby.table)
    lobby.ann.post(f"{lobby.table.get_absolute_url()}rules/", {"game": "palace"})
    assert room_of(lobby.table).bot_level == "normal"
    assert act(lobby.ann, lobby.table, "level:rival") == "There is no such level."


def test_a_bot_in_a_persons_seat_plays_as_normal(asked):
    ann = Client()
    table = table_at(ann.post("/friends/", {"name": "Ann", "seats": 3, "level": "rival"}).url)
    bob = arrive(table, "Bob")
    table = rig(table, position("AS 5S", "2C 6C", "3D 9D", turn=1))
    act(bob, table, "leave")
    let_bots_move(table)
    assert asked == {1: "normal", 2: "duke"}
