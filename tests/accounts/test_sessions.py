"""Who is signed in, and what ends it."""

import json
import re

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from daily.models import Attempt
from games.models import Player
from tests.accounts.signing import PASSWORD, sign_in, sign_out, sign_up
from tests.deals import QUICK, make_deal, play_out, start
from tests.forms import fill_in, submit
from tests.sockets import open_socket
from tests.tables import fresh, shown

pytestmark = pytest.mark.django_db


def test_a_taken_username_and_a_wrong_password_are_explained_and_lose_nothing(client, solo):
    sign_up(Client())
    assert "already exists" in sign_up(client, "ANN").text
    assert "do not match" in sign_in(client, password="a guess").text
    client.post("/account/sign-out/")
    assert "Your hand" in shown(client, solo)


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
