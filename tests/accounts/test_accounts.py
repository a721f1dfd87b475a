import json
import re
import time

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.servers import free_port
from daily import days, scores
from daily.models import Attempt
from games.models import Player, Room, Table
from games.web import limits
from tests.deals import HOPELESS, QUICK, make_deal, play_out, start
from tests.forms import fill_in, submit
from tests.review.test_review import DEALT, GAME
from tests.sockets import open_socket
from tests.tables import act, arrive, fresh, let_bots_move, member_named, open_solo, rig, send, shown, table_at

pytestmark = pytest.mark.django_db

PASSWORD = "seven of hearts"


def sign_up(client, username="ann"):
    return client.post("/account/sign-up/", {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(client, username="ann", password=PASSWORD):
    return client.post("/account/sign-in/", {"username": username, "password": password})


def sign_out(client):
    return fill_in(client, "/account/", "sign-out")


def test_signing_up_keeps_this_browsers_games_and_signing_in_merges_anothers(client, solo):
    assert "cannot be recovered" in client.get("/account/sign-up/").text
    sign_up(client)
    other = Client()
    second = open_solo(other)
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
    for _ in range(limits.SIGN_IN_TRIES.amount):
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
    submit(other, sign_in(other))
    tries = {attempt.table: (attempt.counted, attempt.score) for attempt in Attempt.objects.all()}
    assert tries == {earlier: (True, 1), later: (False, None)}
    assert "Practice" in shown(client, later)


def test_one_account_in_two_seats_keeps_one_and_the_game_goes_on(family):
    sign_up(family.ann)
    asked = sign_in(family.bob)
    assert "both have a seat" in asked.text
    submit(family.bob, asked)
    html = shown(family.bob, family.table)
    assert ("Ace of spades" in html, "2 of clubs" in html) == (True, False)
    assert fresh(family.table).seated[1].level == "normal"


def test_signing_in_is_no_way_back_in_after_being_removed(lobby):
    sign_up(Client())
    act(lobby.ann, lobby.table, f"remove:{member_named(lobby.table, 'Bob').id}")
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
        sign_out(client)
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
    assert ">ann</b>" in client.get("/account/").text
    assert list(Player.objects.values_list("user__username", flat=True)) == ["ann"]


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


def counted():
    return list(Attempt.objects.filter(counted=True).values_list("table", "score"))


def test_an_untouched_try_gives_way_to_a_win_and_the_sign_in_says_so_first(client):
    make_deal(cards=QUICK)
    tablet = Client()
    untouched = start(tablet)
    sign_up(client)
    won = play_out(client, start(client))
    asked = sign_in(tablet)
    assert "Your account’s try is the one that counts (Out in 1 play)." in asked.text
    assert (len(counted()), "Sign out" in tablet.get("/account/").text) == (2, False), "they can still back out"
    submit(tablet, asked)
    play_out(tablet, untouched)
    tablet.get("/daily/")
    assert counted() == [(won.id, 1)]
    assert "1 of 1 games won" in tablet.get("/record/").text


def test_an_earlier_try_that_was_begun_cannot_be_played_on_with_what_the_later_one_showed(client):
    make_deal(cards=HOPELESS)
    tablet = Client()
    begun = start(tablet)
    send(tablet, begun, "play", "AS")
    sign_up(client)
    play_out(client, start(client))
    asked = sign_in(tablet)
    assert "scored as unfinished" in asked.text
    assert "leaves the standings and your record" in asked.text
    submit(tablet, asked)
    assert "Practice" in shown(tablet, begun)
    let_bots_move(begun)
    send(tablet, begun, "call")
    assert "2 cards left" in tablet.get("/daily/").text
    assert counted() == [(begun.id, scores.UNFINISHED + 2)]


def test_a_confirmation_covers_only_what_it_said_and_only_in_that_browser_for_a_while(client, time_machine):
    make_deal(cards=QUICK)
    tablet = Client()
    table = start(tablet)
    sign_up(client)
    start(client)
    asked = sign_in(tablet)
    assert "not signed in" in submit(Client(), asked).text
    play_out(tablet, table)
    again = submit(tablet, asked)
    assert "Out in 1 play" in again.text
    time_machine.move_to(time.time() + 601)
    assert "not signed in" in submit(tablet, again).text


@pytest.mark.parametrize(
    ("path", "action", "said"),
    [
        ("/account/delete/", "", "Nothing was deleted"),
        ("/account/password/", "", "No password was changed"),
        ("/daily/", "name/", "No name was saved"),
        ("/daily/", "play/", "once your first try"),
    ],
)
@pytest.mark.parametrize("then_as_bob", [False, True])
def test_a_form_left_open_through_a_sign_out_does_nothing_and_says_so(client, path, action, said, then_as_bob):
    make_deal(cards=QUICK)
    sign_up(client)
    play_out(client, start(client))
    page = client.get(path)
    sign_out(client)
    if then_as_bob:
        sign_up(client, "bob")
    assert said in submit(client, page, action, name="Ann").text
    assert (User.objects.count(), Attempt.objects.count()) == (1 + then_as_bob, 1)


def test_pages_from_one_account_do_not_act_on_the_next(client):
    signing_up = client.get("/account/sign-up/")
    sign_up(client)
    page = client.get("/account/")
    sign_out(client)
    sign_up(client, "bob")
    assert "still signed in as bob" in submit(client, page, "sign-out").text
    assert "Nothing was downloaded" in client.get(re.search(r'href="(/account/data.json[^"]*)', page.text)[1]).text
    assert "signed in as bob since" in submit(client, signing_up, username="cat").text


def change_password(client):
    new = "eight of spades"
    return fill_in(client, "/account/password/", old_password=PASSWORD, new_password1=new, new_password2=new)


@pytest.mark.parametrize(
    "revoke",
    [
        lambda owner: User.objects.update(password=make_password("set by an admin")),
        lambda owner: User.objects.update(is_active=False),
        lambda owner: User.objects.all().delete(),
        change_password,
    ],
)
def test_a_changed_password_or_a_deleted_user_ends_the_old_sessions(site, client, solo, revoke):
    owner = Client()
    sign_up(owner)
    sign_in(client)
    with open_socket(site, solo, client) as socket:
        socket.recv(timeout=20)
        revoke(owner)
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=20)
    assert client.get(solo.get_absolute_url()).status_code == 403
    assert client.get("/account/data.json").json()["games"] == []
    assert ("Your hand" in shown(owner, solo)) == (revoke is change_password)


def test_changing_a_password_needs_the_old_one_and_is_limited(client):
    sign_up(client)
    tries = [fill_in(client, "/account/password/", old_password="a guess").text for _ in range(11)]
    assert ("entered incorrectly" in tries[0], "Too many failed" in tries[-1]) == (True, True)


def test_a_class_behind_one_address_can_all_sign_up_mistype_and_sign_in():
    pupils = [f"pupil{number}" for number in range(35)]
    assert {sign_up(Client(), pupil).status_code for pupil in pupils} == {302}
    assert all("do not match" in sign_in(Client(), pupil, "a slip").text for pupil in pupils)
    assert {sign_in(Client(), pupil).status_code for pupil in pupils} == {302}


def test_trying_one_password_on_many_names_is_limited(client):
    answers = [sign_in(client, f"user{number}").text for number in range(limits.FAILED_SIGN_INS_FROM.amount + 1)]
    assert ["Too many failed" in answer for answer in answers[-2:]] == [False, True]


def test_a_blank_password_does_not_reset_the_limit(client):
    sign_up(Client())
    for _ in range(limits.SIGN_IN_TRIES.amount):
        sign_in(client, password="")
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client).text


def test_sign_in_stays_limited_while_redis_is_down(client, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    sign_up(Client())
    for _ in range(limits.SIGN_IN_TRIES.amount):
        sign_in(client, password="a guess")
    assert "Too many failed sign-ins" in sign_in(client).text


def test_an_untouched_try_does_not_stay_as_a_rehearsal_for_the_one_that_counts(client):
    make_deal()
    sign_up(client)
    tablet = Client()
    first, _ = start(client), start(tablet)
    submit(tablet, sign_in(tablet))
    assert list(Table.objects.all()) == [first]
    assert start(tablet) == first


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
