"""Several games in one room. Ann is the host, and Duke is a bot."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Table
from games.room import scene
from games.tasks import sweep, tidy
from tests.forms import fill_in
from tests.tables import (
    act,
    arrive,
    finish,
    go_away,
    last_request,
    latest,
    member_named,
    open_solo,
    room_of,
    shown,
    wait,
)


def seating(table):
    return [seat.name for seat in latest(table).seated]


def score(table):
    names = {member.id: member.name for member in room_of(table).everyone}
    return {names.get(who, who): wins for who, wins in scene.of(room_of(table)).wins.items()}


def test_play_again_keeps_the_code_and_people_shifts_the_seats_and_tallies_wins(family):
    for name in ("Dan", "Eve"):
        arrive(family.table, name, "next")
        act(family.ann, family.table, f"approve:{last_request(family.table).id}")
    assert act(family.ann, family.table, "again") == "This game is not over yet."
    finish(family.table)
    act(family.bob, family.table, "again")
    assert latest(family.table) == family.table
    act(family.ann, family.table, "again")
    assert "moved on" in act(family.ann, family.table, "again")
    assert seating(family.table) == ["Bob", "Cat", "Dan", "Eve", "Ann"]
    second = latest(family.table)
    assert family.cat.get(f"/join/{family.code}/").url == second.get_absolute_url()
    assert "Ann wins!" in shown(family.cat, family.table)
    finish(second)
    assert shown(family.cat, second).count("1 win<") == 2


def test_no_win_is_shown_beside_a_seat_that_a_bot_won_with(family):
    finish(family.table, winner=1)
    act(family.ann, family.table, "again")
    for other in (family.bob, family.cat):
        act(other, family.table, "again")
    second = latest(family.table)
    act(family.bob, second, "leave")
    finish(second, winner=seating(second).index("Bob"))
    html = shown(family.ann, second)
    assert "Bot played" in html
    assert "1 win<" not in html
    assert score(second) == {"Bob": 1}


def test_everyone_leads_in_turn(family):
    leaders = []
    for _ in range(5):
        act(family.ann, finish(latest(family.table)), "again")
        leaders.append(seating(family.table)[0])
    assert leaders == ["Bob", "Cat", "Duke", "Ann", "Bob"]


def test_next_game_goes_back_to_the_lobby_with_the_same_code_and_score(family):
    act(family.ann, finish(family.table, winner=3), "again")
    second = finish(latest(family.table))
    assert act(family.bob, second, "lobby") == "Only the host can do that."
    act(family.ann, second, "lobby")
    lobby = latest(second)
    assert family.bob.get(second.get_absolute_url() + "onward/").url == lobby.get_absolute_url()
    assert all("Wins so far" in page for page in (shown(family.bob, lobby), shown(family.bob, lobby, "tv/poll/")))
    family.ann.post(lobby.get_absolute_url() + "rules/", {"game": "palace"})
    for action in ("size:3", "start"):
        assert act(family.ann, lobby, action) == ""
    assert (latest(second).game, room_of(second).code, len(seating(second))) == ("palace", family.code, 3)
    assert score(second) == {"duke": 1, "Bob": 1}


def test_those_who_left_or_were_removed_are_not_dealt_in_again(family):
    act(family.bob, family.table, "leave")
    act(family.ann, family.table, f"remove:{member_named(family.table, 'Cat').id}")
    assert "of diamonds" not in shown(family.cat, family.table)
    act(family.ann, finish(family.table), "again")
    assert seating(family.table) == ["Duke", "Trixie", "Monty", "Ann"]
    assert "removed you" in shown(family.cat, latest(family.table))


def test_between_games_a_newcomer_simply_joins_in_place_of_a_bot(family):
    finish(family.table)
    assert "under way" not in shown(Client(), family.table)
    arrive(family.table, "Dan")
    act(family.ann, family.table, "again")
    assert seating(family.table) == ["Bob", "Cat", "Dan", "Ann"]


@pytest.mark.parametrize("page", ["{table}review/", "/how-to-play/palace/"])
@pytest.mark.parametrize("action", ["again", "lobby"])
def test_someone_reading_is_told_that_the_next_game_is_starting_and_is_not_away(family, page, action):
    news = finish(family.table).get_absolute_url() + "news/"
    assert news in family.bob.get(page.format(table=family.table.get_absolute_url())).text
    go_away(family.table, "Bob")
    assert family.bob.get(news).status_code == 204
    assert member_named(family.table, "Bob").here_until
    act(family.ann, family.table, action)
    told = family.bob.get(news).text
    assert ("The next game is starting." in told, "onward/" in told) == (True, True)


def test_a_family_that_returns_next_week_finds_its_people_and_score(family, time_machine):
    finish(family.table, winner=1)
    time_machine.move_to(timezone.now() + timedelta(days=8))
    sweep()
    tidy()
    assert "Between games" in family.ann.get("/").text
    act(family.ann, family.table, "lobby")
    assert family.bob.get(f"/join/{family.code}/", follow=True).status_code == 200
    assert "Not here today" in shown(family.ann, latest(family.table))
    act(family.ann, latest(family.table), "start")
    assert (seating(family.table), score(family.table)) == (["Bob", "Duke", "Trixie", "Ann"], {"Bob": 1})
    assert "You will play in the next game." in shown(family.cat, latest(family.table))


def test_opening_an_old_result_changes_nothing_about_it(family):
    before = Table.objects.filter(id=finish(family.table).id).values().get()
    go_away(family.table, "Ann", "Bob", "Cat", seconds=100_000)
    shown(family.bob, family.table)
    act(family.bob, family.table, "react:ha")
    assert Table.objects.filter(id=family.table.id).values().get() == before


def test_a_game_or_a_room_can_be_dismissed_from_home_and_found_again(family):
    open_solo(family.bob)
    for _ in range(2):
        fill_in(family.bob, "/", "dismiss/")
    assert [family.bob.get(path).text.count(">Resume<") for path in ("/", "/games/")] == [0, 2]
    assert family.cat.get("/").text.count(">Resume<") == 1
    act(family.ann, finish(family.table), "again")
    assert family.bob.get("/").text.count(">Resume<") == 1


def test_deleting_takes_a_name_out_of_every_log_and_leaves_other_peoples_notices(family):
    annie = arrive(family.table, "Annie", "next")
    act(family.ann, family.table, f"approve:{last_request(family.table).id}")
    act(family.ann, family.table, "leave")
    act(family.bob, finish(family.table), "again")
    fill_in(family.ann, "/account/delete/")
    log = shown(annie, family.table, "log/") + shown(annie, family.table) + shown(annie, family.table, "record.json")
    assert "Annie will play in the next game." in log
    assert "Someone has left" in log
    assert "Ann" not in log.replace("Annie", "")


def test_lending_a_phone_to_someone_does_not_give_them_its_owners_wins(family):
    act(family.bob, finish(family.table, winner=1), "leave")
    go_away(family.table, "Cat")
    arrive(family.table, "", f"person:{member_named(family.table, 'Cat').id}", client=family.bob)
    assert act(family.ann, family.table, f"approve:{last_request(family.table).id}") == ""
    assert score(family.table) == {"Bob": 1}
    fill_in(family.bob, "/account/delete/")
    assert not room_of(family.table).members.filter(name="Bob").exists()
    assert "Bob" not in shown(family.ann, family.table) + shown(family.ann, family.table, "log/")


def test_next_week_the_result_leads_to_the_lobby_and_does_not_deal_the_family_out(family):
    finish(family.table)
    go_away(family.table, "Ann", "Bob", "Cat", seconds=7 * 24 * 3600)
    page = shown(family.ann, family.table)
    assert ('value="lobby"' in page, 'value="again"' in page) == (True, False)


def test_reading_an_old_game_does_not_wake_the_room(family):
    finish(family.table)
    act(family.ann, family.table, "again")
    go_away(family.table, "Ann", "Bob", "Cat")
    for path in ("", "news/"):
        shown(family.bob, family.table, path)
    assert latest(family.table).paused


def test_the_last_set_up_is_remembered_after_leaving(lobby):
    act(lobby.ann, lobby.table, "size:6")
    act(lobby.ann, lobby.table, "leave")
    assert lobby.ann.get("/friends/").context["form"].initial["seats"] == "6"


def test_a_stopped_game_is_not_announced_during_the_next(family):
    act(family.ann, family.table, "stop")
    assert "stopped the game" in shown(family.bob, latest(family.table))
    act(family.ann, latest(family.table), "start")
    assert "stopped the game" not in shown(family.bob, latest(family.table))


def test_a_reader_is_told_what_the_table_wants_of_them(family):
    news = family.table.get_absolute_url() + "news/"
    arrive(family.table, "Dan", "next")
    assert "Someone is asking" in family.ann.get(news).text
    assert "Someone is asking" not in family.bob.get(news).text
    wait(family.table, 16)
    assert "The table is waiting for you." in family.ann.get(news).text


def test_a_host_who_is_choosing_the_game_is_told_that_someone_is_ready(lobby):
    act(lobby.bob, lobby.table, "ready")
    assert "ready to play" in lobby.ann.get(lobby.table.get_absolute_url() + "news/").text


def test_an_old_review_has_no_news_of_a_room_that_nobody_is_in(family):
    finish(family.table)
    act(family.ann, family.table, "lobby")
    go_away(family.table, "Ann", "Bob", "Cat")
    assert family.bob.get(family.table.get_absolute_url() + "news/").status_code == 204


def test_the_page_of_someone_who_was_removed_moves_on_when_that_is_undone(family):
    bob, door = member_named(family.table, "Bob").id, f"/join/{room_of(family.table).code}/?removed"
    act(family.ann, family.table, f"remove:{bob}")
    assert family.bob.get(door, headers={"HX-Request": "true"}).status_code == 204
    act(family.ann, family.table, f"restore:{bob}")
    assert family.bob.get(door, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
