import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from daily import days
from tests.circles.circling import create, join
from tests.deals import QUICK, make_deal, play_out, start
from tests.forms import fill_in

pytestmark = pytest.mark.django_db


def first_things(client):
    """What Home offers, down to Play now."""
    return re.findall(
        r">(Resume|Daily Deal|The road|Play now)<", client.get("/").text.split("Play now<")[0] + "Play now<"
    )


def words(client):
    return " ".join(strip_tags(client.get("/").text).split())


def test_a_newcomer_sees_one_gold_button(client):
    assert re.findall(r'class="button gold[^>]*>([^<]*)', client.get("/").text) == ["Play now"]
    assert first_things(client) == ["Play now"]


def test_home_puts_first_a_waiting_game_then_the_deal(client, time_machine):
    make_deal(cards=QUICK)
    play_out(client, start(client))
    assert first_things(client) == ["Play now"]
    assert "Today: Out in 1 play. Your streak is 1 day." in words(client)
    assert ("Five Aces?" in words(client), "Five Aces?" in words(Client())) == (False, True)
    time_machine.move_to(days.start_of(days.today() + days.DAY))
    assert first_things(client) == ["Daily Deal", "Play now"]
    fill_in(client, "/rivals/")
    assert first_things(client) == ["Resume", "Daily Deal", "Play now"]
    time_machine.shift(30 * days.DAY)
    assert first_things(client) == ["Resume", "Play now"]


def test_the_tile_counts_who_in_the_circle_has_played(client):
    make_deal(cards=QUICK)
    bob = join(create(client), "Bob")
    assert first_things(client) == ["Daily Deal", "Play now"]
    play_out(bob, start(bob))
    assert "The Aces 1 of 2 has played." in words(client)
    assert "The Aces" not in words(Client())
