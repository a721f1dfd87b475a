import json

import pytest
from django.contrib.auth.models import User
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from daily import days
from daily.models import Attempt
from games import throttle
from games.models import Player, Table
from tests.bots.test_review import DEALT, GAME
from tests.deals import QUICK, make_deal, play_out, start
from tests.sockets import open_socket
from tests.tables import act, arrive, fresh, let_bots_move, rig, seat_named, send, shown, table_at

pytestmark = pytest.mark.django_db

PASSWORD = "seven of hearts"


@pytest.fixture(autouse=True)
def quick_hashing(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def sign_up(client, username="ann"):
    return client.post("/account/sign-up/", {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(client, username="ann", password=PASSWORD):
    return client.post("/account/sign-in/", {"username": username, "password": password})


def test_signing_up_keeps_this_browsers_games_and_signing_in_merges_anothers(client, solo):
    assert "cannot be recovered" in client.get("/account/sign-up/").text
    sign_up(client)
    other = Client()
    second = table_at(other.post("/play/").url)
    sign_in(other, " Ann ")
    for browser in (client, other):
        assert all("Your hand" in shown(browser, table) for table in (solo, second))
    assert Player.objects.count() == 1


def test_a_taken_username_and_a_wrong_password_are_explained_and_lose_nothing(client, solo):
    sign_up(Client())
    assert "already exists" in sign_up(client, "ANN").text
    assert "do not match" in sign_in(client, password="a guess").text
    client.post("/account/sign-out/")
    assert "Your hand" in shown(client, solo)


def test_sign_in_is_throttled(client):
    sign_up(Client())
    for _ in range(throttle.FAILED_SIGN_INS.amount):
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client).text


@pytest.mark.parametrize("account_played_first", [True, False])
def test_of_two_tries_at_one_deal_the_earlier_counts(client, account_played_first):
    make_deal(cards=QUICK)
    sign_up(client)
    other = Client()
    order = (client, other) if account_played_first else (other, client)
    earlier, later = (play_out(browser, start(browser)) for browser in order)
    client.get("/daily/")
    sign_in(other)
    tries = {attempt.table: (attempt.counted, attempt.score) for attempt in Attempt.objects.all()}
    assert tries == {earlier: (True, 1), later: (False, None)}
    assert "Practice" in shown(client, later)


def test_one_account_in_two_seats_keeps_one_and_the_game_goes_on(family):
    sign_up(family.ann)
    sign_in(family.bob)
    html = shown(family.bob, family.table)
    assert ("Ace of spades" in html, "2 of clubs" in html) == (True, False)
    assert seat_named(family.table, "Bob").level == "normal"


def test_signing_in_is_no_way_back_in_after_being_removed(lobby):
    sign_up(Client())
    act(lobby.ann, lobby.table, f"remove:{seat_named(lobby.table, 'Bob').id}")
    sign_in(lobby.bob)
    assert "removed you" in shown(lobby.bob, lobby.table)


def test_signing_out_leaves_nothing_even_on_open_sockets(site, client, solo):
    elsewhere = Client()
    with open_socket(site, solo, client) as from_before:
        from_before.recv(timeout=20)
        sign_up(client)
        sign_in(elsewhere)
        with pytest.raises(ConnectionClosed):
            from_before.recv(timeout=20)
    with open_socket(site, solo, client) as socket:
        socket.recv(timeout=20)
        client.post("/account/sign-out/")
        socket.send(json.dumps({"step": 0, "move": "play", "cards": solo.state.hands[0][:1], "claim": "A"}))
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=20)
    with pytest.raises(InvalidStatus), open_socket(site, solo, client):
        pass
    assert (fresh(solo).move_count, "Resume" in client.get("/").text) == (0, False)
    assert "Your hand" in shown(elsewhere, solo)


def test_the_admins_sign_in_stays_apart(client, solo):
    User.objects.create_superuser("boss", password=PASSWORD)
    assert "only for the admin pages" in sign_in(client, "boss").text
    sign_up(client)
    assert "staff account" in client.post("/admin/login/", {"username": "ann", "password": PASSWORD}).text
    client.post("/admin/login/", {"username": "boss", "password": PASSWORD})
    client.post("/admin/logout/")
    assert "signed in as <b>ann" in client.get("/account/").text
    assert list(Player.objects.values_list("user__username", flat=True)) == ["ann"]


def test_a_download_has_whole_records_only_where_they_are_open(client, solo):
    rig(solo, DEALT, *GAME)
    rig(table_at(client.post("/play/").url), DEALT, *GAME[:5])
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
    family.ann.post("/account/delete/")
    assert [model.objects.count() for model in (Player, User, Attempt, Table)] == [2, 0, 0, 1]
    let_bots_move(family.table)
    assert "Ann" not in shown(family.bob, family.table) + shown(family.bob, family.table, "log/")
    assert send(family.bob, family.table, "let_go").text == ""


def test_deleting_from_a_lobby_or_while_watching_leaves_the_table_whole(lobby):
    watcher = arrive(lobby.table, "Dan", seat_named(lobby.table, "Ann").id)
    for browser in (lobby.ann, watcher):
        browser.post("/account/delete/")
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
    table = Table.objects.get()
    arrive(table, "Ann").post("/account/delete/")
    assert "Start game" in shown(arrive(table, "Bob"), table)


def test_moves_that_the_computer_made_for_you_are_not_yours(client, solo):
    rig(solo, DEALT, *GAME).moves.update(by_computer=True)
    assert "0 of 0 bluffs" in client.get("/record/").text
    assert "0 of 0 calls" in client.get("/record/").text
    assert "Your coach says" not in shown(client, solo, "review/")
