"""Makes format-2.sql, the same site as format-2.backup.gz, and a JSON file of what each browser held and was shown.

Run it on a checkout of 12a4c32, from the top of that checkout. It writes beside itself:

    PYTHONPATH=. python /path/to/make_format_2.py
"""

import gzip
import json
import os
import re
from datetime import UTC, datetime
from pathlib import Path

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import setup_test_environment
from django.utils import timezone

from accounts.tasks import tally_games
from daily import attempts, days
from games.models import Seat
from review.models import Mark
from review.tasks import mark_games
from tests import deals
from tests.duels import duelling
from tests.plain_browser import text_of
from tests.positions import position
from tests.tables import act, arrive, fresh, go_away, last_request, let_bots_move, member_named, rig, send, table_at

SECRET_KEY = "only for the stored site of format 2"
PASSWORD = "plum-kettle-river"
WEDNESDAY = datetime(2026, 12, 30, 12, tzinfo=UTC)
SHORT = position("AS 5H 7D", "2C 6D 8H TC", "3C 7H JH QC", "4S 8D 9H KH")
ALL_TRUE = position("AS 5H", "2S 6H", "3S 7H", "4S 8H")

BROWSERS = {who: Client() for who in ("Ann", "Bob", "Bob's old phone", "Cat", "Dan", "TV")}
TABLES = {}  # by title: the table, and whose view of it is kept
ann, bob, old_phone, cat, dan, tv = BROWSERS.values()


def keep(title, table, *people):
    TABLES[title] = table, people
    return table


def solo(dealt):
    return rig(table_at(ann.post("/play/").url), dealt)


def after_game_jobs():
    attempts.score_all()
    tally_games()
    mark_games()


def solo_games():
    ann.post("/account/sign-up/", {"username": "annie", "password1": PASSWORD, "password2": PASSWORD})
    deals.play_out(ann, keep("tallied and marked", solo(SHORT), "Ann"))
    table = keep("solo", solo(ALL_TRUE), "Ann")
    send(ann, table, "play", "AS")
    let_bots_move(table)


def duels():
    keep("duel won", duelling.beat(ann, "duke"), "Ann")
    keep("duel", rig(duelling.start(ann, "trixie"), position("AS 3H", "2C 9D JD")), "Ann")


def daily_tries(clock):
    """Ann's of yesterday's deal is open to review. Dan left his unfinished."""
    deals.make_deal(cards=SHORT)
    scored = keep("scored", deals.play_out(ann, deals.start(ann)), "Ann")
    keep("left unfinished", deals.start(dan), "Dan")
    clock.shift(days.DAY)
    deals.make_deal(cards=deals.QUICK)
    deals.week_of_deals()
    keep("tried again", table_at(ann.post(f"/table/{scored.id}/retry/", {"kept": 0}).url), "Ann")
    keep("scored today", deals.play_out(ann, deals.start(ann)), "Ann")
    keep("practice", deals.start(ann), "Ann")
    keep("unfinished", deals.start(cat), "Cat")


def family():
    """At a locked table, so that only its pass lets the TV in. Returns the address of their circle."""
    lobby = table_at(ann.post("/friends/", {"name": "Ann", "seats": 4, "level": "normal"}).url)
    arrive(lobby, "Bob", client=old_phone)
    arrive(lobby, "Cat", client=cat)
    assert tv.get(f"/tv/{lobby.code}/").status_code == 200
    circle = ann.post(f"/circles/from-table/{lobby.address}/").url
    assert not act(ann, lobby, "start")
    table = keep("family", rig(lobby, ALL_TRUE), "Ann", "Bob", "Cat")
    send(ann, table, "play", "AS")
    send(cat, table, "let_go")
    go_away(table, "Bob")
    arrive(table, "", f"person:{member_named(table, 'Bob').id}", client=bob)
    assert not act(ann, table, f"approve:{last_request(table).id}")
    assert not act(ann, table, "lock:on")
    return {"circle": circle, "tv": f"/tv/{lobby.code}/"}


def games_still_to_read():
    deals.play_out(ann, keep("waiting for its mark", solo(SHORT), "Ann"))
    tally_games()
    deals.play_out(ann, keep("waiting for both", solo(SHORT), "Ann"))
    assert Mark.objects.filter(decisions=None).count() == 2
    assert Seat.objects.filter(place__isnull=False, player__isnull=False, tally__isnull=True).count() == 1


def shown_at(table, people):
    table, address = fresh(table), table.get_absolute_url()
    pages = {who: BROWSERS[who].get(address).text for who in people}
    record = BROWSERS[people[0]].get(address + "record.json")
    return {
        "id": table.id,
        "heading": text_of(re.search(r'id="heading"[^>]*>(.*?)</', pages[people[0]], re.S)[1]),
        "over": table.phase == "over",
        "hands": {who: sorted(re.findall(r'name="cards"[^>]* value="(\w\w)"', page)) for who, page in pages.items()},
        "record": record.json() if record.status_code == 200 else None,
    }


def main(clock):
    setup_test_environment()
    settings.SECRET_KEY = SECRET_KEY
    call_command("migrate", verbosity=0)
    solo_games()
    duels()
    daily_tries(clock)
    after_game_jobs()
    addresses = family()
    games_still_to_read()

    # These come first, as looking at a table marks the reader as present.
    target, backup = Path(__file__).with_name("format-2.sql"), settings.DATA_DIR / "made.backup"
    target.write_text("\n".join(connection.connection.iterdump()) + "\n")
    call_command("backup", backup)
    target.with_suffix(".backup.gz").write_bytes(gzip.compress(backup.read_bytes()))
    shown = {"made_at": timezone.now().isoformat(), "secret_key": SECRET_KEY, "password": PASSWORD, **addresses}
    shown["cookies"] = {
        who: {name: one.value for name, one in client.cookies.items()} for who, client in BROWSERS.items()
    }
    shown["tables"] = {title: shown_at(*kept) for title, kept in TABLES.items()}

    after_game_jobs()
    shown["downloads"] = {who: BROWSERS[who].get("/account/data.json").json() for who in ("Ann", "Cat", "Dan")}
    shown["record_page"] = text_of(re.search("<main.*</main>", ann.get("/record/").text, re.S)[0])
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(value)}" for name, value in shown.items())
    target.with_suffix(".json").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    with time_machine.travel(WEDNESDAY) as clock:
        main(clock)
