from datetime import timedelta

import msgspec
import pytest
from django.test import Client

from bots.tasks import take_turns
from games import rules
from games.rules.record import Record
from tests.positions import after, call, let_go, play, position
from tests.tables import act, fresh, let_bots_move, open_solo, rig, send, table_at

START = position("AS 2S 3S 4S 5S 7H", "2C 9C", "TD 9D", "3C 4C")


@pytest.fixture
def table(solo):
    return rig(solo, START)


def page(client, table, path=""):
    return client.get(table.get_absolute_url() + path)


def test_a_plain_form_post_makes_the_move(client, table):
    assert send(client, table, "play", "AS 7H", htmx=False).url == table.get_absolute_url()
    assert fresh(table).state.hands[0] == ("2S", "3S", "4S", "5S")
    assert table.moves.get().move == play(0, "AS 7H", "A")


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize(
    ("move", "cards", "fields", "message"),
    [
        ("play", "2C", {}, "that you hold"),
        ("play", "<b>\0", {}, "that you hold"),
        ("play", "", {}, "at least one card"),
        ("play", "AS 2S 3S 4S 5S", {}, "at most 4"),
        ("play", "AS AS", {}, "only once"),
        ("play", "AS", {"claim": "K"}, "cannot be claimed"),
        ("play", "AS", {"step": 7}, "Too late"),
        ("play", "AS", {"step": "soon"}, "could not be read"),
        ("call", "", {}, "nothing for you to answer"),
        ("win", "", {}, "could not be read"),
    ],
)
def test_a_bad_move_is_explained_and_changes_nothing(client, table, move, cards, fields, message, htmx):
    assert message in send(client, table, move, cards, htmx, **fields).text
    assert (fresh(table).state, fresh(table).version, table.moves.count()) == (START, table.version, 0)


def test_a_move_out_of_turn_is_refused(client, solo):
    assert "not your turn" in send(client, rig(solo, position("AS", "2C", "3C", "4C", turn=1)), "play", "AS").text


def test_a_repeated_answer_never_lands_on_the_next_question(client, solo):
    asked = rig(solo, position("AS", "2C 5C", "3C 6C", "4C 7C", turn=1), play(1, "2C", "A"))
    send(client, asked, "let_go")
    next_question = let_bots_move(asked).state
    assert 0 in rules.awaited(next_question)
    assert "Too late" in send(client, asked, "let_go", step=asked.state.step).text
    assert fresh(asked).state == next_question


@pytest.mark.parametrize("has_games", [False, True])
def test_another_browser_gets_nothing_from_the_address(table, has_games):
    stranger = Client()
    if has_games:
        open_solo(stranger)
    for path in ("", "poll/", "log/", "record.json", "review/", "hint/"):
        response = page(stranger, table, path)
        assert (response.status_code, "of spades" in response.text) == (403, False)
    for path in ("move/", "act/", "again/", "retry/"):
        assert stranger.post(table.get_absolute_url() + path).status_code == 403


def test_a_poll_is_empty_until_something_changes(client, table):
    assert page(client, table, f"poll/?seen={table.version}").status_code == 204
    send(client, table, "play", "AS")
    assert "You claimed one Ace" in page(client, table, f"poll/?seen={table.version}").text


def test_the_question_shows_the_claim_your_count_the_stake_and_a_warning(client, solo):
    rig(solo, position("7S 7H 2D", "2C", "3C", "4C", pile="5C 6C", plays=6, turn=1), play(1, "2C", "7"))
    html = page(client, solo).text
    for expected in ("Duke claimed one 7.", "Duke goes out unless"):
        assert expected in html


def test_a_reveal_is_told_and_marks_taken_cards_and_stays_through_the_next_play(client, solo):
    caught = after(START, play(0, "7H", "A"), let_go(1), call(2), call(3))
    html = page(client, rig(solo, caught)).text
    assert "Trixie called Cheat! You lied and take 1 card." in html
    assert html.count('title="Just picked up"') == 1
    assert "You lied and take 1 card." in page(client, rig(solo, caught, play(1, "2C", "2"))).text


def test_the_record_opens_at_the_end_and_replays_to_the_same_result(client, solo):
    assert page(client, solo, "record.json").status_code == 403
    while not (state := let_bots_move(solo).state).over:
        if state.yet_to_answer:
            send(client, solo, "let_go")
        else:
            send(client, solo, "play", state.hands[0][0])
    response = page(client, solo, "record.json")
    assert response.json()["options"] == {
        "calls": "sealed",
        "play_on": False,
        "packs": 1,
        "hand": "all",
        "wild_jokers": False,
    }
    assert response.json()["players"][:2] == [{"name": "You", "bot": None}, {"name": "Duke", "bot": "normal"}]
    assert set(response.json()["moves"][1]) == {"seat", "move"}
    record = msgspec.json.decode(response.content, type=Record)
    assert rules.result(after(position(*map(" ".join, record.deal.hands)), *record.moves)) == record.result
    assert page(client, solo, "log/").text.count("<li>") == state.plays


def test_play_again_deals_afresh_to_the_same_opponents(client, db):
    first = table_at(client.post("/new/", {"opponents": ["goldie", "sal"], "level": "easy"}).url)
    second = table_at(client.post(first.get_absolute_url() + "again/").url)
    assert [(seat.name, seat.level) for seat in second.seated[1:]] == [("Goldie", "easy"), ("Sal", "easy")]
    assert second.state != first.state


def test_bots_wait_their_time_by_the_speed_which_is_remembered(client, solo, settings):
    settings.TABLE_PACE = 100
    rig(solo, position("AS", "2C", "3C", "4C", turn=1))
    pauses = []
    for speed in ("slow", "normal", "fast"):
        act(client, solo, f"speed:{speed}")
        pauses.append(fresh(solo).due_at - fresh(solo).asked_at)
    assert pauses == [timedelta(seconds=seconds) for seconds in (144, 80, 40)]
    take_turns(solo.id)
    assert not solo.moves.exists()
    assert open_solo(client).speed == "fast"


def test_a_task_run_twice_moves_once(client, table):
    send(client, table, "play", "AS")
    moved = let_bots_move(table)
    take_turns(table.id)
    assert fresh(table).move_count == moved.move_count == table.moves.count()
