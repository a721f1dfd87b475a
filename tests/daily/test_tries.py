import json
from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.test import Client
from msgspec import to_builtins

from benchmarks.servers import eventually
from daily import attempts, days, dealing, scores
from daily.models import Attempt, Deal
from tests.deals import HOPELESS, QUICK, make_deal, play_out, start
from tests.forms import submit
from tests.sockets import open_socket
from tests.tables import at_once, fresh, let_bots_move, open_solo, send, shown, table_at

pytestmark = pytest.mark.django_db


def test_looking_uses_up_nothing_and_shows_no_card(client):
    make_deal()
    html = client.get("/daily/").text
    assert "Play today's deal" in html
    assert 'class="card' not in html
    assert not Attempt.objects.exists()


def test_the_first_try_is_resumed_until_it_ends_and_later_ones_are_practice(client):
    make_deal(cards=QUICK)
    first = start(client)
    assert start(client) == first
    assert "Practice" not in shown(client, first)
    play_out(client, first)
    second = start(client)
    assert "Practice · Daily #100" in shown(client, second)
    play_out(client, second)
    assert "It changes no standings" in client.get(f"/daily/100/result/{second.id}/").text
    assert list(Attempt.objects.order_by("id").values_list("counted", "score")) == [(True, 1), (False, None)]


@pytest.mark.django_db(transaction=True)
def test_racing_tabs_get_one_first_try(client):
    make_deal()
    open_solo(client)
    assert len(set(at_once(*[lambda: start(client)] * 5))) == 1
    assert Attempt.objects.count() == 1


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_racing_workers_get_one_deal(monkeypatch):
    monkeypatch.setattr(dealing, "_one_at_a_time", nullcontext())  # as in separate processes
    deals = at_once(*[lambda: dealing.deal_for(days.today())] * 2)
    assert deals[0].cards == deals[1].cards == Deal.objects.get().cards


@pytest.mark.slow
def test_the_same_choices_meet_the_same_replies_in_another_process(client, site):
    here = play_out(client, start(client))
    other = Client()
    there = start(other)
    with open_socket(site, there, other) as socket:
        while not (state := eventually(lambda: not (now := fresh(there)).due_at and now.state)).over:
            move = {"move": "let_go"} if state.yet_to_answer else {"move": "play", "cards": state.hands[0][:1]}
            socket.send(json.dumps({"step": state.step, "claim": "A23456789TJQK"[state.plays % 13], **move}))
            eventually(lambda state=state: fresh(there).state != state)
    replies = [sorted(json.dumps(to_builtins(row.move)) for row in table.moves.all()) for table in (here, there)]
    assert replies[0] == replies[1]
    assert fresh(here).state == fresh(there).state


def test_a_game_begun_at_2358_belongs_to_its_day_and_counts_until_one(client, time_machine):
    deal = make_deal(cards=QUICK)
    make_deal(deal.day + days.DAY)
    time_machine.move_to(days.start_of(deal.day + days.DAY) - timedelta(minutes=2))
    table = start(client)
    time_machine.shift(timedelta(minutes=61))
    assert "finish yesterday’s deal" in client.get("/daily/").text
    assert start(client, "/daily/100/") == table
    play_out(client, table)
    time_machine.shift(timedelta(hours=5))
    attempts.score_all()
    assert Attempt.objects.values_list("deal", "score", "finished").get() == (deal.id, 1, True)
    assert "Practice" not in shown(client, table)


def test_an_unfinished_try_is_scored_where_it_stood_at_the_close_and_plays_on_as_practice(client, time_machine):
    deal = make_deal(cards=QUICK)
    table = start(client)
    time_machine.move_to(deal.closes_at)
    assert "Practice" in shown(client, table)
    play_out(client, table)
    attempts.score_all()
    assert Attempt.objects.values_list("score", "finished").get() == (scores.UNFINISHED + 1, False)


def test_a_past_deal_is_practice_and_tomorrows_cannot_be_reached(client):
    make_deal()
    past, future = make_deal(days.today() - days.DAY), make_deal(days.today() + days.DAY)
    assert start(client, past.get_absolute_url()).is_practice
    assert client.get(future.get_absolute_url()).status_code == 404
    assert {client.post(future.get_absolute_url() + way).status_code for way in ("play/", "try/")} == {404}
    assert future.get_absolute_url() not in client.get("/daily/").text


def test_the_other_hands_stay_hidden_at_every_table_until_the_deal_closes(client, time_machine):
    deal = make_deal(cards=QUICK)
    tables = [play_out(client, start(client)) for _ in ("first try", "practice")]
    for table in tables:
        assert "opens when the deal closes" in shown(client, table, "record.json")
        assert "of clubs" not in shown(client, table) + shown(client, table, "log/")
        for path in (table.get_absolute_url(), f"{table.get_absolute_url()}log/", f"/daily/100/result/{table.id}/"):
            assert Client().get(path).status_code in (403, 404)
    time_machine.move_to(deal.closes_at)
    assert '"2C"' in shown(client, tables[1], "record.json")


def test_a_wrong_call_on_a_last_play_is_warned_of_and_counts(client):
    make_deal(cards=HOPELESS)
    table = start(client)
    send(client, table, "play", "AS")
    let_bots_move(table)
    assert "A wrong call adds the pile to your cards left." in shown(client, table)
    send(client, table, "call")
    let_bots_move(table)
    assert f"{len(fresh(table).state.hands[0])} cards left" in client.get("/daily/").text


@pytest.fixture
def midnight(time_machine):
    """Today's deal is ready. Calling this moves the clock to ten minutes into tomorrow."""
    today = make_deal(cards=QUICK).day
    make_deal(today + days.DAY, cards=QUICK)
    return lambda: time_machine.move_to(days.start_of(today + days.DAY) + timedelta(minutes=10))


def test_practise_on_a_page_left_open_past_midnight_practises_that_deal(client, midnight):
    play_out(client, start(client))
    page = client.get("/daily/")
    midnight()
    assert "Practice · Daily #100" in shown(client, table_at(submit(client, page, "/play/").url))
    assert not Attempt.objects.filter(deal__number=101).exists()


def test_resume_on_a_page_left_open_past_midnight_resumes_that_try(client, midnight):
    table, page = start(client), client.get("/daily/")
    midnight()
    assert submit(client, page, "/try/").url == table.get_absolute_url()


def test_play_on_yesterdays_page_uses_no_try(client, midnight):
    page = client.get("/daily/")
    midnight()
    assert "no try has been used" in submit(client, page, "/try/").text
    assert not Attempt.objects.exists()


def test_play_on_a_page_from_before_the_first_try_does_not_start_practice(client, midnight):
    page = client.get("/daily/")
    play_out(client, start(client))
    assert "had your first try" in submit(client, page, "/try/").text


def test_practice_never_comes_before_the_first_try_is_over(client, midnight):
    for begin in (lambda: None, lambda: start(client)):
        begin()
        assert "once your first try at it is over" in client.post("/daily/100/play/").text
    assert Attempt.objects.count() == 1


def test_a_result_after_midnight_offers_the_deal_that_is_open(client, midnight):
    table = start(client)
    midnight()
    html = client.get(f"/daily/100/result/{play_out(client, table).id}/").text
    assert ("Ready now" in html, "data-seconds" in html) == (True, False)
