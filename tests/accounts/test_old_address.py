"""The router has given the laptop a new address."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import old_address
from games.web import addresses
from tests.tables import USUAL_GAME, open_solo

OLD, NEW = "192.168.1.5", "192.168.1.9"


@pytest.fixture
def stranded(db, monkeypatch):
    """The address of a game that Mum began on her phone. The laptop has one too."""
    monkeypatch.setattr(addresses, "own", lambda: [OLD])
    pages = [Client(HTTP_HOST=host).post("/new/", USUAL_GAME, follow=True) for host in (OLD, "localhost")]
    assert old_address.way_back() == ""
    monkeypatch.setattr(addresses, "own", lambda: [NEW])
    return pages[0].request["PATH_INFO"]


def test_a_phone_brings_its_games_to_the_new_address_once(stranded):
    phone, link = Client(HTTP_HOST=NEW), old_address.way_back()
    since = open_solo(phone).get_absolute_url()
    [mum] = re.findall(r'who=(\w+)"', phone.get(link).text)
    assert [phone.post(link, {"who": mum}).url for _twice in range(2)] == ["/", "/"]
    assert [phone.get(game).status_code for game in (stranded, since)] == [200, 200]
    assert "already been brought" in Client(HTTP_HOST=NEW).post(link, {"who": mum}).text
    assert old_address.way_back() == ""


def test_only_the_printed_link_works_and_not_for_ever(stranded, time_machine):
    link = old_address.way_back()
    assert Client().get(link.replace("home", "hone")).status_code == 409
    time_machine.move_to(timezone.now() + timedelta(hours=4))
    assert Client().get(link).status_code == 409


def test_a_wrong_tap_can_be_put_right_without_making_two_people_one(stranded, monkeypatch):
    monkeypatch.setattr(addresses, "own", lambda: [OLD])
    dads = Client(HTTP_HOST=OLD).post("/new/", USUAL_GAME, follow=True).request["PATH_INFO"]
    monkeypatch.setattr(addresses, "own", lambda: [NEW])
    phone, link = Client(HTTP_HOST=NEW), old_address.way_back()
    for who in re.findall(r'who=(\w+)"', phone.get(link).text):
        assert "Yes, these games are mine" in phone.get(link, {"who": who}).text
        phone.post(link, {"who": who})
    assert sorted(phone.get(game).status_code for game in (stranded, dads)) == [200, 403]
