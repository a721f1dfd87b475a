"""Several people on one device: adding them, playing for them, moving them, and what is kept about them."""

import re
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from accounts import personal_data, record, signing_in
from games import rules
from games.models import Player, Seat
from games.room import quiz
from games.room.locking import changing_room
from games.table import after_game
from games.table.move_input import MoveInput
from games.table.play import submit_move
from tests.forms import fill_in
from tests.positions import let_go, play, position
from tests.tables import (
    act,
    add,
    arrive,
    finish,
    fresh,
    go_away,
    last_request,
    latest,
    member_named,
    rig,
    room_of,
    seat_named,
    send,
    shown,
    table_at,
    wait,
)

HANDS = ("AS 5S 7H", "2C 6C 9C", "3D 9D TD", "4H JH QH", "8S 8H KD")
ANN, BOB, CAT, MIA, SAM = range(5)


@pytest.fixture
def shared(lobby):
    """Mia and Sam are on Bob's device. Ann, the host, is to play."""
    act(lobby.ann, lobby.table, "size:5")
    assert [add(lobby.bob, lobby.table, name) for name in ("Mia", "Sam")] == ["", ""]
    lobby.table = rig(lobby.table, position(*HANDS))
    return lobby


def cards_in(page):
    return " ".join(re.findall(r'name="cards"[^>]* value="(\w\w)"', page))


def names_in(table):
    return [member.name for member in room_of(table).players]


def approve(client, table):
    return act(client, table, f"approve:{last_request(table).id}")


def test_one_device_can_hold_every_seat(db, client):
    room = table_at(client.post("/friends/", {"name": "Ann"}).url)
    assert {add(client, room, f"Child {number}") for number in range(9)} == {""}
    assert "Every seat has a person in it" in add(client, room, "One too many")
    act(client, room, "start")
    assert [seat.shared and not seat.character for seat in fresh(room).seated] == [True] * 10
    assert len({seat.portrait for seat in fresh(room).seated}) == 10


def test_a_name_is_cleaned_and_a_second_tap_adds_nobody(lobby):
    assert "Type a name" in add(lobby.bob, lobby.table, "  ")
    assert add(lobby.bob, lobby.table, " ann ", portrait="no such face") == ""
    assert add(lobby.ann, lobby.table, "Mia") == ""
    assert add(lobby.ann, lobby.table, "MIA ") == "Mia is already on this device."
    assert names_in(lobby.table) == ["Ann", "Bob", "Cat", "ann 2", "Mia"]


def test_adding_a_name_that_is_taken_twice_adds_one_person(lobby):
    act(lobby.ann, lobby.table, "size:6")
    assert [add(lobby.bob, lobby.table, "Cat") for _ in range(2)] == ["", "Cat 2 is already on this device."]


@pytest.mark.parametrize("obstacle", ["lock:on", "size:3", "start"])
def test_where_a_newcomer_would_have_to_ask_so_do_they(lobby, obstacle):
    act(lobby.ann, lobby.table, obstacle)
    add(lobby.bob, lobby.table, "Mia")
    assert "Mia" not in names_in(lobby.table)
    assert "Waiting for Ann to say yes." in shown(lobby.bob, lobby.table)
    assert approve(lobby.bob, lobby.table) == "Only the host can do that."
    assert "Bob would like to add Mia, on the same device." in shown(lobby.ann, lobby.table)
    assert approve(lobby.ann, lobby.table) == ""
    assert member_named(lobby.table, "Mia").player_id == member_named(lobby.table, "Bob").player_id


def test_a_watcher_and_a_stranger_add_nobody(lobby):
    assert add(arrive(lobby.table, "Dot", "watch"), lobby.table, "Mia") == "You do not have a seat at this table."
    assert Client().post(f"{lobby.table.get_absolute_url()}people/", {"name": "Mia"}).status_code == 403


def test_only_their_own_device_renames_them_or_takes_them_off(lobby):
    add(lobby.bob, lobby.table, "Mia")
    mia = member_named(lobby.table, "Mia")
    for client, name in ((lobby.bob, "Maya"), (lobby.cat, "Rude")):
        client.post(f"{lobby.table.get_absolute_url()}people/{mia.id}/", {"name": name})
    assert names_in(lobby.table)[-1] == "Maya"
    assert act(lobby.cat, lobby.table, f"take_off:{mia.id}")
    assert act(lobby.bob, lobby.table, f"take_off:{mia.id}") == ""
    assert "Maya" not in names_in(lobby.table)
    add(lobby.bob, lobby.table, "maya")
    assert room_of(lobby.table).players[-1].id == mia.id


def test_someone_whom_the_host_removed_cannot_simply_be_added_again(lobby):
    add(lobby.bob, lobby.table, "Mia")
    act(lobby.ann, lobby.table, f"remove:{member_named(lobby.table, 'Mia').id}")
    add(lobby.bob, lobby.table, "Mia")
    assert names_in(lobby.table) == ["Ann", "Bob", "Cat"]


def test_they_leave_and_return_with_the_owner(shared):
    act(shared.bob, shared.table, "leave")
    assert names_in(shared.table) == ["Ann", "Cat"]
    arrive(shared.table, "Bob", "back", shared.bob)
    assert [seat.level for seat in fresh(shared.table).seated] == [""] * 5
    bob = member_named(shared.table, "Bob").id
    act(shared.ann, shared.table, f"remove:{bob}")
    assert shared.bob.get(f"{shared.table.get_absolute_url()}hand/{MIA}/").status_code == 403
    act(shared.ann, shared.table, f"restore:{bob}")
    assert len(names_in(shared.table)) == 5


def test_the_page_has_no_hand_and_only_its_own_can_be_lifted(shared):
    assert cards_in(shown(shared.bob, shared.table) + shown(shared.bob, shared.table, "poll/")) == ""
    lifted = [cards_in(shown(shared.bob, shared.table, f"hand/{seat}/")) for seat in range(6)]
    assert lifted == ["", HANDS[BOB], "", HANDS[MIA], HANDS[SAM], ""]
    assert shown(shared.cat, shared.table, f"hand/{MIA}/") == ""
    assert "no-store" in shared.bob.get(f"{shared.table.get_absolute_url()}hand/{MIA}/")["Cache-Control"]


def test_a_device_moves_only_for_its_own_people(shared):
    send(shared.ann, shared.table, "play", "AS")
    for client, seats in ((shared.cat, [MIA]), (shared.bob, [MIA, CAT])):
        assert "You do not have a seat" in send(client, shared.table, "let_go", seats=seats).text
    assert "You do not have a seat" in send(shared.bob, shared.table, "call", seats=[MIA], callers=[CAT]).text
    send(shared.bob, shared.table, "let_go", seats=[BOB, MIA, SAM])
    assert fresh(shared.table).state.yet_to_answer == (CAT,)


@pytest.mark.parametrize(("calls", "counts"), [("sealed", MIA), ("shout", SAM)])
def test_of_two_callers_the_rules_say_who_counts(shared, calls, counts):
    table = rig(shared.table, position(*HANDS, calls=calls), play(ANN, "5S", "A"), let_go(CAT))
    assert send(shared.bob, table, "call", seats=[BOB, MIA, SAM], callers=[SAM, MIA]).text == ""
    assert fresh(table).state.recent[-1].caller == counts


def test_under_first_shout_the_next_player_is_offered_their_cards(shared):
    table = rig(shared.table, position(*HANDS, calls="shout", turn=CAT), play(CAT, "3D", "A"))
    assert re.findall(r'gold" type="button" data-lifts="(\d)"', shown(shared.bob, table)) == [str(MIA)]


def test_games_on_another_device_join_a_record_when_the_move_is_settled(shared):
    won = finish(shared.table, winner=MIA)
    go_away(won, "Bob", "Mia", "Sam")
    arrive(won, "", f"person:{member_named(won, 'Mia').id}")
    approve(shared.ann, won)
    assert seat_named(won, "Mia").player is None
    act(shared.ann, won, "again")
    assert seat_named(won, "Mia").player == member_named(won, "Mia").player


def test_a_sleeping_device_is_covered_and_comes_back_one_by_one(shared):
    send(shared.ann, shared.table, "play", "AS")
    go_away(shared.table, "Bob", "Mia", "Sam")
    assert shown(shared.ann, shared.table).count("Give seat to a bot") == 3
    for seat in (MIA, SAM):
        act(shared.ann, shared.table, f"cover:{seat}")
    assert "Give Mia their seat back" in shown(shared.bob, shared.table)
    assert all(member.here_until for member in room_of(shared.table).players)
    act(shared.bob, shared.table, f"back:{MIA}")
    assert [seat.is_covered for seat in fresh(shared.table).seated] == [False] * 4 + [True]


def test_the_timer_allows_for_a_handover_and_for_each_swap(shared):
    def seconds(state):
        table = rig(shared.table, state)
        return (table.due_at - table.asked_at).seconds

    act(shared.ann, shared.table, "timer:15")
    assert [seconds(position(*HANDS, turn=turn)) for turn in (ANN, MIA)] == [15, 25]
    dealt = rules.deal_at_random("palace", 5, rules.options_for("palace", {}), Random(1))
    assert seconds(dealt) == 25
    wait(shared.table, 20)
    send(shared.bob, shared.table, "choose", " ".join(dealt.hands[MIA][:3]), seats=MIA, claim=None)
    assert (fresh(shared.table).due_at - timezone.now()).seconds > 20


def test_someone_takes_their_seat_and_their_wins_to_a_phone(shared):
    won = finish(shared.table, winner=MIA)
    act(shared.ann, won, "again")
    table, mia = latest(won), member_named(won, "Mia")
    phone = arrive(table, "", f"person:{mia.id}")
    assert "has to agree first" in approve(shared.ann, table)
    assert "Someone says they are Mia" in shown(shared.bob, table)
    assert [approve(client, table) for client in (shared.bob, shared.ann)] == ["", ""]
    number = seat_named(table, "Mia").number
    assert cards_in(shown(phone, table)).split() == list(table.state.hands[number])
    assert shown(shared.bob, table, f"hand/{number}/") == ""
    assert record.of(room_of(table).member(mia.id).player_id)["wins"].successes == 1


def test_someone_whose_battery_dies_carries_on_from_the_hosts_phone_and_can_go_back(shared):
    go_away(shared.table, "Cat")
    assert add(shared.ann, shared.table, person=member_named(shared.table, "Cat").id) == ""
    assert "Cat is now playing on Ann’s device." in shown(shared.bob, shared.table)
    assert cards_in(shown(shared.ann, shared.table)) == ""
    assert cards_in(shown(shared.ann, shared.table, f"hand/{CAT}/")) == HANDS[CAT]
    assert "Move my seat back here" in shown(shared.cat, shared.table)
    arrive(shared.table, "Cat", "undo", shared.cat)
    assert [cards_in(shown(one, shared.table)) for one in (shared.ann, shared.cat)] == ["", HANDS[CAT]]
    assert "Show Ann’s cards" in shown(shared.ann, shared.table)
    for client in (shared.ann, shared.bob):
        for seat in (ANN, MIA):
            act(client, shared.table, f"stop_sharing:{seat}")
    assert [cards_in(shown(one, shared.table)) for one in (shared.ann, shared.bob)] == [HANDS[ANN], ""]


def test_three_people_on_one_device_are_one_word(shared):
    go_away(shared.table, "Ann")
    add(shared.bob, shared.table, person=member_named(shared.table, "Ann").id)
    for _person in range(3):
        approve(shared.bob, shared.table)
    assert shown(shared.bob, shared.table, f"hand/{ANN}/") == ""
    approve(shared.cat, shared.table)
    assert cards_in(shown(shared.bob, shared.table, f"hand/{ANN}/")) == HANDS[ANN]


def test_a_device_that_slept_can_have_someone_back(shared):
    go_away(shared.table, "Bob", "Mia", "Sam")
    mia = member_named(shared.table, "Mia").id
    add(shared.ann, shared.table, person=mia)
    assert f"move_back:{mia}" in shown(shared.bob, shared.table)
    assert act(shared.cat, shared.table, f"move_back:{mia}")
    assert act(shared.bob, shared.table, f"move_back:{mia}") == ""
    assert cards_in(shown(shared.bob, shared.table, f"hand/{MIA}/")) == HANDS[MIA]


def test_a_device_goes_on_when_its_owner_moves_to_another(shared):
    arrive(shared.table, "", f"person:{member_named(shared.table, 'Bob').id}")
    assert [approve(client, shared.table) for client in (shared.bob, shared.ann)] == ["", ""]
    act(shared.bob, shared.table, f"take_off:{member_named(shared.table, 'Sam').id}")
    act(shared.bob, shared.table, "leave")
    assert "Ask for" not in shown(shared.bob, shared.table)
    arrive(shared.table, "", "back", shared.bob)
    assert names_in(shared.table) == ["Ann", "Bob", "Cat", "Mia", "Sam"]
    act(shared.bob, shared.table, f"take_off:{member_named(shared.table, 'Sam').id}")
    act(shared.bob, shared.table, f"stop_sharing:{MIA}")
    assert cards_in(shown(shared.bob, shared.table)) == HANDS[MIA]
    send(shared.ann, shared.table, "play", "AS")
    send(shared.bob, shared.table, "let_go")
    assert MIA not in fresh(shared.table).state.yet_to_answer


def test_the_owners_record_and_download_hold_only_their_own_play(shared):
    finish(shared.table, winner=MIA)
    after_game.read_next()
    wins = record.of(member_named(shared.table, "Bob").player_id)["wins"]
    assert (wins.successes, wins.tries) == (0, 1)
    assert [seat.name for seat in Seat.objects.filter(tally__isnull=False)] == ["Ann", "Bob", "Cat"]
    data = personal_data.export(member_named(shared.table, "Bob").player)
    assert [[one["name"] for one in data[part]] for part in ("games", "tables")] == [["Bob"], ["Bob"]]
    assert shared.bob.get("/").text.count("Resume") == shared.cat.get("/").text.count("Resume") > 0


def test_the_review_is_read_as_any_of_the_devices_people(shared):
    table = finish(shared.table, winner=MIA)
    pages = {seat: shown(shared.bob, table, f"review/?at=1&seat={seat}") for seat in (BOB, MIA, CAT)}
    assert "You claimed one Ace." in pages[MIA]
    assert "Mia claimed one Ace." in pages[BOB]
    assert f'href="?seat={BOB}" aria-current' in pages[CAT]


def test_deleting_removes_the_names_that_they_added_and_no_other(shared):
    first = finish(shared.table)
    act(shared.ann, first, "again")
    add(shared.bob, first, person=member_named(first, "Cat").id)
    assert [approve(client, latest(first)) for client in (shared.cat, shared.ann)] == ["", ""]
    fill_in(shared.bob, "/account/delete/")
    assert [seat.name for seat in fresh(first).seated] == ["Ann", "A player 2", "Cat", "A player 4", "A player 5"]
    assert not re.search(r"\b(Mia|Sam|Bob)\b", shown(shared.ann, latest(first)) + shown(shared.cat, first, "review/"))


def test_the_same_notice_about_several_people_is_shown_once(shared):
    fill_in(shared.bob, "/account/delete/")
    assert shown(shared.ann, shared.table).count("Someone has left") == 1


def test_signing_in_keeps_them_on_the_device(shared):
    account = Player.objects.create()
    signing_in.merge(member_named(shared.table, "Bob").player, account)
    assert [member.name for member in room_of(shared.table).on_device(account.id)] == ["Bob", "Mia", "Sam"]


def test_each_person_on_the_device_votes(shared):
    def others(seat):
        return [let_go(other) for other in range(5) if other != seat]

    moves = play(ANN, "5S", "A"), *others(ANN), play(BOB, "2C", "2"), *others(BOB)
    table = rig(shared.table, position("AS 5S", "2C", *HANDS[2:]), *moves)
    quiz.begin(table.room_id, table)
    with changing_room(table.room_id) as room:
        bobs = [question.play.seat for question in room.quiz.questions].index(BOB)
        room.quiz = replace(room.quiz, stage="voting", number=bobs)
    votes = re.findall(r'value="(vote:\d-lie-\d+)"', shown(shared.bob, table))
    assert act(shared.cat, table, votes[0])
    assert [act(shared.bob, table, vote) for vote in votes] == ["", ""]
    assert set(room_of(table).quiz.question.votes) == {member_named(table, name).id for name in ("Mia", "Sam")}


def test_a_move_with_no_shared_device_makes_no_query_for_one(family):
    player = seat_named(family.table, "Ann").player_id
    with CaptureQueriesContext(connection) as queries:
        submit_move(family.table.id, MoveInput(0, "play", ("AS",), "A"), player)
    assert [query["sql"] for query in queries if "games_member" in query["sql"]] == []
    assert fresh(family.table).move_count == 1
