"""A player's record, download and deletion."""

import json

import pytest
from django.contrib.auth.models import User
from django.test import Client

from daily import days
from daily.models import Attempt
from games.models import Player, Room, Table
from tests.accounts.signing import PASSWORD, sign_up
from tests.deals import QUICK, make_deal, play_out, start
from tests.forms import fill_in
from tests.review.test_review import DEALT, GAME
from tests.tables import act, arrive, let_bots_move, member_named, open_solo, rig, send, shown, table_at

pytestmark = pytest.mark.django_db


def test_a_download_has_whole_records_only_where_they_are_open(client, solo):
    rig(solo, DEALT, *GAME)
    rig(open_solo(client), DEALT, *GAME[:5])
    make_deal(cards=QUICK)
    play_out(client, start(client))
    data = client.get("/account/data.json").json()
    finished, *others = data["games"]
    assert finished["record"]["result"]["places"][0] == 1
    assert others[0]["hand"] == ["5S", "9H"]
    assert [card for card in ("7C", "2C", "QH") if card in json.dumps(others)] == []
    assert len(data["daily_deals"]) == 1


def test_deleting_removes_the_player_and_their_name_and_the_others_play_on(family):
    make_deal()
    start(family.ann)
    sign_up(family.ann)
    act(family.ann, family.table, "leave")
    assert Player.objects.count() == 3
    assert "cannot be undone" in family.ann.get("/account/delete/").text
    fill_in(family.ann, "/account/delete/")
    assert [model.objects.count() for model in (Player, User, Attempt, Table)] == [2, 0, 0, 1]
    let_bots_move(family.table)
    assert "Ann" not in shown(family.bob, family.table) + shown(family.bob, family.table, "log/")
    assert send(family.bob, family.table, "let_go").text == ""


def test_deleting_from_a_lobby_or_while_watching_leaves_the_table_whole(lobby):
    watcher = arrive(lobby.table, "Dan", f"person:{member_named(lobby.table, 'Ann').id}")
    for browser in (lobby.ann, watcher):
        fill_in(browser, "/account/delete/")
    assert act(lobby.bob, lobby.table, "start") == ""


def test_the_record_counts_games_bluffs_calls_and_streaks_but_not_practice(client, solo, time_machine):
    assert "Finish a game" in client.get("/record/").text
    rig(solo, DEALT, *GAME)
    rig(table_at(client.post(solo.get_absolute_url() + "retry/", {"kept": 0}).url), DEALT, *GAME)
    for ahead in (0, 1, 3):
        make_deal(days.today() + ahead * days.DAY, cards=QUICK)
    for later in (1, 2, 0):
        play_out(client, start(client))
        time_machine.move_to(days.start_of(days.today() + later * days.DAY) + days.GRACE * 2)
    html = client.get("/record/").text
    for expected in ("4 of 4 games won", "1 of 1 bluffs", "1 of 1 calls", "Won 1 of 1", "Won 3 of 3", "2</b> Longest"):
        assert expected in html


def test_deleting_leaves_a_lobby_open_for_the_tv_and_whoever_comes_next(client):
    client.post("/tv/")
    table = Room.objects.get()
    fill_in(arrive(table, "Ann"), "/account/delete/")
    assert "Start game" in shown(arrive(table, "Bob"), table)


def test_moves_that_the_computer_made_for_you_are_not_yours(client, solo):
    rig(solo, DEALT, *GAME).moves.update(by_computer=True)
    assert "0 of 0 bluffs" in client.get("/record/").text
    assert "0 of 0 calls" in client.get("/record/").text
    assert "Your coach says" not in shown(client, solo, "review/")


def test_a_user_whom_the_admin_deletes_leaves_the_standings(client, django_capture_on_commit_callbacks):
    make_deal(cards=QUICK)
    sign_up(client)
    play_out(client, start(client))
    fill_in(client, "/daily/", "name/", name="Bobby")
    boss, user = Client(), User.objects.get()
    User.objects.create_superuser("boss", password=PASSWORD)
    boss.post("/admin/login/", {"username": "boss", "password": PASSWORD})
    with django_capture_on_commit_callbacks(execute=True):
        boss.post(f"/admin/auth/user/{user.id}/delete/", {"post": "yes"})
        assert Player.objects.exists()  # the work is not done in the admin's one transaction
    assert (User.objects.count(), Player.objects.count(), "Bobby" in Client().get("/daily/").text) == (1, 0, False)
