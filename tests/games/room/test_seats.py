import pytest
from django.db import IntegrityError

from games.room import scene
from tests.tables import act, arrive, fresh, last_request, room_of, shown, table_at

pytestmark = pytest.mark.django_db


@pytest.fixture
def ten_seats(client):
    return table_at(client.post("/friends/", {"name": "Ann", "seats": 10}).url)


def fill(table, people):
    for number in range(2, people + 1):
        assert arrive(table, f"Cousin {number}").answer.status_code == 302


@pytest.mark.parametrize(
    ("people", "seats", "said"),
    [(1, 6, "other 4 seats are left out"), (4, 9, "other seat is left out"), (5, 10, "Normal bot, unless")],
)
def test_at_most_five_seats_are_bots_and_the_lobby_says_so(client, ten_seats, people, seats, said):
    fill(ten_seats, people)
    page = shown(client, ten_seats)
    assert (said in page, "Two packs." in page) == (True, seats > 6)
    act(client, ten_seats, "start")
    table = fresh(ten_seats)
    assert (len(table.seated), table.options.packs, room_of(table).size) == (seats, 1 + (seats > 6), 10)


def test_ten_people_play_and_an_eleventh_can_only_watch(client, ten_seats):
    fill(ten_seats, 10)
    assert "This table is full" in arrive(ten_seats, "Kim").answer.text
    arrive(ten_seats, "Kim", "next")
    assert "Every seat has a person" in act(client, ten_seats, f"approve:{last_request(ten_seats).id}")
    act(client, ten_seats, "start")
    assert [seat.character for seat in fresh(ten_seats).seated] == [""] * 10


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"cheat_packs": 1}, "One pack is too few"),
        ({"cheat_hand": 16}, "would need 112 cards"),
        ({"game": "palace", "palace_down": 7}, "would need 119 cards"),
    ],
)
def test_rules_with_too_few_cards_take_away_open_seats_but_never_a_persons(client, ten_seats, form, reason):
    page = ten_seats.get_absolute_url() + "rules/"
    assert "cut the table to 6 seats" in client.post(page, form).text
    assert fresh(ten_seats).size == 10
    client.post(page, form | {"fewer_seats": 6})
    assert fresh(ten_seats).size == 6
    assert "cards for up to 6 players" in shown(client, ten_seats)
    client.post(page, {})
    act(client, ten_seats, "size:10")
    fill(ten_seats, 7)
    assert reason in client.post(page, form).text
    assert fresh(ten_seats).size == 10


@pytest.mark.parametrize("fault", ["two seats with one number", "two hands", "a person and a character"])
def test_the_database_refuses_a_seat_that_is_held_wrongly(family, fault):
    ann, bob, _cat, duke = family.table.seated
    seat, field, value = {
        "two seats with one number": (bob, "number", 0),
        "two hands": (bob, "member", ann.member),
        "a person and a character": (duke, "player", ann.player),
    }[fault]
    setattr(seat, field, value)
    with pytest.raises(IntegrityError):
        seat.save()


def test_a_device_can_speak_for_several_members_but_has_one_owner(lobby):
    ann = lobby.table.members.first()
    lobby.table.members.create(player=ann.player, name="Mia", added=True)
    assert scene.load(lobby.table.address).viewer(ann.player_id).member.name == "Ann"
    with pytest.raises(IntegrityError):
        lobby.table.members.create(player=ann.player, name="Max")
