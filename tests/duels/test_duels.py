from html import unescape

import pytest
from django.test import Client

from duels.models import Progress
from games.models import Player, Table
from games.rules import options_for
from review.coach import clues
from tests.accounts.signing import sign_in, sign_up
from tests.duels.duelling import beat, end_at_the_limit, start
from tests.forms import fill_in
from tests.tables import act, at_once, finish, fresh, open_solo, shown, table_at

pytestmark = pytest.mark.django_db


def page(client, path="/rivals/"):
    return unescape(client.get(path).text)


def beaten(client):
    return client.get("/account/data.json").json()["duels"]["beaten"]


def test_looking_starts_nothing(client):
    assert "Duel Duke" in page(client)
    assert client.get("/rivals/duke/").url == "/rivals/"
    assert (Table.objects.count(), Player.objects.count()) == (0, 0)


def test_a_duel_is_plain_cheat_against_one_rival(client):
    duel = start(client)
    assert [(seat.character, seat.strategy) for seat in duel.seated] == [("", ""), ("duke", "duke")]
    assert (duel.game, duel.options.calls, duel.timer) == ("cheat", options_for("cheat", {}).calls, 0)


def test_a_locked_rival_cannot_be_started(client):
    assert client.post("/rivals/trixie/").status_code == 409
    assert client.post("/rivals/nobody/").status_code == 404
    assert Player.objects.count() == 0
    beat(client, "duke")
    assert client.post("/rivals/monty/").status_code == 409
    assert Table.objects.count() == 1


def test_each_win_opens_the_next_and_names_the_habit(client):
    for rival, onward in [("duke", "Duel Trixie next"), ("trixie", "Duel Monty next")]:
        assert clues.habit(rival) not in page(client)
        duel = beat(client, rival)
        assert onward in shown(client, duel)
        for text in (page(client), shown(client, duel, "review/"), shown(client, duel, "duel/")):
            assert clues.habit(rival) in text
    assert (page(client, "/venues/").count("Won</small>"), "A duel with Monty" in page(client, "/venues/")) == (2, True)
    beat(client, "monty", "goldie", "sal", "duke")
    assert "You have beaten all five" in page(client)


def test_a_loss_gives_a_clue_from_your_own_duels_with_that_rival(client, monkeypatch):
    monkeypatch.setattr(clues, "clue", lambda rival, games: f"{len(games)} with {rival}")
    finish(start(Client()), winner=1)
    first = finish(start(client), winner=1)
    assert "1 with duke" in shown(client, first, "review/")
    assert clues.habit("duke") not in shown(client, first, "review/")
    assert 'formaction="/rivals/duke/">Play again' in shown(client, first)
    second = shown(client, finish(start(client), winner=1), "duel/")
    assert "2 with duke" in second
    assert "A clue from 2 duels with Duke" in second
    assert "A clue to Duke’s habit" in shown(client, first, "duel/")
    beat(client, "duke")
    assert "1 with trixie" in shown(client, finish(start(client, "trixie"), winner=1), "duel/")
    assert Client().get(f"{first.get_absolute_url()}duel/").status_code == 403
    assert client.get(f"{start(client).get_absolute_url()}duel/").status_code == 404


def test_at_the_limit_fewer_cards_win_and_a_tie_does_not(client):
    tie = end_at_the_limit(start(client), "3S", "4H")
    assert (tie.phase, beaten(client)) == ("over", [])
    assert "A tie does not beat Duke" in shown(client, tie, "duel/")
    assert "It is a tie." in shown(client, tie)
    assert "Duel Trixie next" not in shown(client, tie)
    assert "Won 0 of 1" in page(client, "/record/")
    end_at_the_limit(start(client), "3S", "4H 5H")
    assert beaten(client) == ["duke"]


def test_an_unfinished_duel_resumes_unless_it_was_dismissed(client):
    duel = start(client)
    assert start(client) == duel
    assert "Resume the duel" in page(client)
    client.post(f"{duel.get_absolute_url()}dismiss/")
    assert start(client) != duel


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_start_one_duel(client):
    open_solo(client)
    other_tab = Client()
    other_tab.cookies = client.cookies
    first, second = at_once(lambda: start(client), lambda: start(other_tab))
    assert first == second


def test_hints_and_the_helper_are_off(client, solo):
    act(client, solo, "helper:on")
    duel = start(client)
    assert all(mark in shown(client, solo) for mark in ("ask-hint", "helper:on"))
    assert not any(mark in shown(client, duel) for mark in ("ask-hint", "helper:on"))
    assert '<div id="helper" data-mark="0"></div>' in shown(client, duel)
    assert "Hints are off in a duel." in shown(client, duel, "hint/")
    assert act(client, duel, "helper:on") == "The helper is off in a duel."
    assert act(client, duel, "finish") == "You are still in this game."


def test_a_retry_or_an_ordinary_game_does_not_count(client):
    lost = finish(start(client), winner=1)
    for path, form in [("retry/", {"kept": 0}), ("again/", {})]:
        won = finish(table_at(client.post(lost.get_absolute_url() + path, form).url))
        assert "Duel Trixie next" not in shown(client, won)
    assert beaten(client) == []


def test_progress_outlives_its_tables(client):
    beat(client, "duke")
    Table.objects.all().delete()
    assert "Duel Trixie" in page(client)


def test_a_card_back_is_won_chosen_and_seen_only_by_its_owner(family):
    ann, table = family.ann, family.table
    assert ann.post("/rivals/card-back/", {"back": "duke"}).status_code == 409
    beat(ann, "duke", "trixie")
    assert "backs/trixie.svg" in shown(ann, table)
    assert "backs/" not in shown(family.bob, table)
    ann.post("/rivals/card-back/", {"back": "duke"})
    assert "backs/duke.svg" in shown(ann, table)
    ann.post("/rivals/card-back/", {"back": ""})
    beat(ann, "duke")
    assert "backs/" not in shown(ann, table)


@pytest.mark.parametrize("climbs", [(["duke"], ["duke", "trixie"]), (["duke", "trixie"], ["duke"])])
def test_signing_in_keeps_the_higher_climb_and_delete_removes_it(client, climbs):
    beat(client, *climbs[0])
    sign_up(client)
    phone = Client()
    beat(phone, *climbs[1])
    begun = start(phone)
    sign_in(phone)
    assert beaten(client) == beaten(phone) == ["duke", "trixie"]
    assert start(client) == fresh(begun)
    fill_in(client, "/account/delete/")
    assert not Progress.objects.exists()
