"""Which addresses lead to the door, and replacing the link and code."""

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from tests.sockets import open_socket
from tests.tables import act, finish, latest, member_named, room_of, shown

PATHS = ("", "onward/", "tv/poll/")


def invites(browser, table):
    """Whether any page at this address gives away the key, the code or a later address."""
    room, address = room_of(table), table.get_absolute_url()
    paths = [address + path for path in PATHS] + [f"/{page}/?code={address}" for page in ("join", "tv")]
    answers = [browser.get(path, follow=True) for path in paths]
    told = "".join(answer.text + str(answer.redirect_chain) for answer in answers)
    secrets = [room.invite_key, f">{room.code}<"] + [room.address] * (room.address not in address)
    return any(secret in told for secret in secrets)


def replace(family):
    return act(family.ann, latest(family.table), f"invitation:{room_of(family.table).invite_key}")


def test_an_address_invites_only_until_its_game_is_over(family):
    assert invites(Client(), family.table)
    finish(family.table)
    assert not invites(Client(), family.table)
    act(family.ann, family.table, "again")
    assert not invites(Client(), family.table)
    assert "Ask one of its players for the code." in shown(Client(), family.table)


def test_someone_who_was_removed_learns_nothing_from_any_address_or_their_download(family):
    act(family.ann, finish(family.table), "again")
    act(family.ann, latest(family.table), f"remove:{member_named(family.table, 'Bob').id}")
    replace(family)
    assert not any(invites(family.bob, table) for table in (family.table, latest(family.table)))
    assert room_of(family.table).code not in family.bob.get("/account/data.json").text


def test_the_host_replaces_every_way_in_once_and_everyone_stays(family):
    old, tv = room_of(family.table), Client()
    tv.get(f"/tv/{old.code}/")
    assert "Only the host" in act(family.bob, family.table, f"invitation:{old.invite_key}")
    assert replace(family) == ""
    assert "already been replaced" in act(family.ann, family.table, f"invitation:{old.invite_key}")
    new = room_of(family.table)
    for path in (f"/join/{old.code}/", f"/join/{new.code}/?key={old.invite_key}", f"/tv/{old.code}/"):
        assert Client().get(path).status_code == 404
    assert not invites(tv, family.table)
    assert Client().get(f"/join/{new.code}/?key={new.invite_key}").status_code == 200
    assert "2 of clubs" in shown(family.bob, family.table)


def test_a_tv_that_is_on_is_not_shown_the_new_code(site, family):
    with open_socket(site, family.table, path="tv/socket/") as socket:
        assert family.code in socket.recv(timeout=20)
        replace(family)
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=20)


def test_a_name_can_be_mended_in_the_lobby(lobby):
    def rename(name):
        address = lobby.table.get_absolute_url() + "act/"
        return lobby.bob.post(address, {"do": "name", "name": name}, headers={"HX-Request": "true"}).text

    assert "Type a name" in rename(" ")
    assert rename(" cat ") == ""
    assert "cat 2" in shown(lobby.ann, lobby.table)
    rename("Rob: the <b>")
    assert member_named(lobby.table, "Rob: the <b>").player.name == "Rob: the <b>"
    act(lobby.ann, lobby.table, "start")
    assert "already started" in rename("Ann")


def test_join_sent_twice_before_any_cookie_comes_back_takes_one_seat(lobby):
    taps = [Client(), Client()]
    for tap in taps:
        tap.post(f"/join/{lobby.code}/", {"name": "Dan", "csrfmiddlewaretoken": "the one page's"})
    assert room_of(lobby.table).members.filter(name__startswith="Dan").count() == 1
    assert all("Waiting for Ann" in shown(tap, lobby.table) for tap in taps)


def test_an_old_code_says_that_it_was_replaced(family):
    replace(family)
    assert "has been replaced" in Client().get(f"/tv/{family.code}/").text
