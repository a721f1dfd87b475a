"""Sending, taking and playing challenges through their pages."""

from html import unescape
from random import Random

from django.test import Client

from bots import strategies
from bots.tasks import sitting_at
from challenges.models import Challenge, Entry
from games import rules
from games.models import Table
from tests.positions import position
from tests.tables import fresh, let_bots_move, open_solo, rig, send, table_at

SHORT = position("AS 3H 5D", "2C 4C 6C 8C TC QC KC 7S 9S")


def play_out(client, table, player="sharp", seed="a person"):
    """As a person would, with the bots' real task."""
    while not (table := let_bots_move(table)).state.over:
        seat = next(seat.number for seat in table.seated if not seat.level)
        view = rules.view(table.state, seat)
        move = strategies.choose(player, view, sitting_at(table, [seat]).memories[seat], Random(f"{seed}{view.step}"))
        assert send(client, table, move.kind, " ".join(move.cards), claim=move.claim, position=move.position).text == ""
    return table


def short_game(client, **choices):
    """Against Duke, and over in a few moves."""
    table = rig(open_solo(client, opponents=["duke"], **choices), SHORT)
    Table.objects.filter(id=table.id).update(seed=f"seed {Table.objects.count()}")
    return fresh(table)


def sent(client, table):
    key = client.post(f"{table.get_absolute_url()}challenge/").url.split("/")[2]
    return Challenge.objects.get(key=key)


def take(client, challenge):
    return table_at(client.post(f"{challenge.get_absolute_url()}try/").url)


def answer(challenge, name="", player="sharp", client=None):
    client = client or Client()
    client.table = play_out(client, take(client, challenge), player)
    change(client, challenge, name=name)
    client.entry = Entry.objects.get(challenge=challenge, table=client.table)
    return client


def change(client, challenge, **form):
    return unescape(client.post(f"{challenge.get_absolute_url()}change/", form, follow=True).text)


def page(client, challenge, path=""):
    return unescape(client.get(challenge.get_absolute_url() + path, follow=True).text)
