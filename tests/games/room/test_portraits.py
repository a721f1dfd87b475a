import re
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.test import Client

from accounts import personal_data, signing_in
from games.models import Player
from games.text.portraits import PORTRAITS
from tests.tables import act, arrive, last_request, member_named, room_of, seat_named


def door(table):
    return f"/join/{room_of(table).code}/"


def pick(table, name, portrait, client=None, **more):
    client = client or Client()
    client.post(door(table), {"name": name, "portrait": portrait, **more})
    return client


def face_of(table, name):
    return member_named(table, name).portrait


@pytest.mark.parametrize("key", PORTRAITS)
def test_each_portrait_can_wince_and_gloat(key):
    drawing = ElementTree.parse(settings.BASE_DIR / f"static/img/faces/{key}.svg")
    assert {"face", "pleased", "upset"} <= {part.get("id") for part in drawing.iter()}


def test_a_stale_page_gets_the_next_free_face_and_nonsense_gets_any(lobby):
    act(lobby.ann, lobby.table, "size:10")
    for name, portrait in (("Max", "dog"), ("Mia", "dog"), ("Moe", "duke")):
        pick(lobby.table, name, portrait)
    assert (face_of(lobby.table, "Max"), face_of(lobby.table, "Mia")) == ("dog", "dragon")
    assert face_of(lobby.table, "Moe") in PORTRAITS
    assert "faces/dog" not in Client().get(door(lobby.table)).text
    act(lobby.ann, lobby.table, "start")
    assert seat_named(lobby.table, "Mia").portrait == "dragon"


def test_someone_whose_face_was_taken_meanwhile_is_offered_another_and_keeps_their_own_for_next_time(lobby):
    act(lobby.ann, lobby.table, "size:10")
    first = pick(lobby.table, "Max", "dog")
    act(first, lobby.table, "leave")
    pick(lobby.table, "Mia", "dog")
    assert re.search(r'value="" aria-label="Dragon"\s+checked', first.get(door(lobby.table)).text)
    pick(lobby.table, "Max", "", first)
    assert face_of(lobby.table, "Max") == "dragon"
    assert re.search(r'value="dog" aria-label="Dog"\s+checked', first.get("/friends/").text)


def test_the_host_picks_too(client, db):
    client.post("/friends/", {"name": "Max", "portrait": "octopus"})
    assert Player.objects.get().memberships.get().portrait == "octopus"


def test_a_watcher_gives_up_a_face_for_a_player_when_none_are_left(lobby):
    for number in range(len(PORTRAITS)):
        arrive(lobby.table, f"Watcher {number}", "watch")
    arrive(lobby.table, "Max")
    assert face_of(lobby.table, "Max")
    assert sorted(filter(None, (member.portrait for member in room_of(lobby.table).everyone))) == sorted(PORTRAITS)


def test_a_seat_keeps_its_face_until_someone_takes_it_over(family):
    seat = seat_named(family.table, "Bob")
    act(family.bob, family.table, "leave")
    pick(family.table, "Max", seat.portrait, wish=f"seat:{seat.id}")
    assert face_of(family.table, "Max") != seat.portrait
    act(family.ann, family.table, f"approve:{last_request(family.table).id}")
    assert seat_named(family.table, "Max").portrait == face_of(family.table, "Max")


def test_the_choice_follows_a_sign_in_and_is_in_the_download(db):
    account = Player.objects.create(name="Max")
    signing_in.merge(Player.objects.create(portrait="frog"), account)
    assert personal_data.export(Player.objects.get())["portrait"] == "frog"
