"""Making deals: today's, and a week ahead."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone

from daily import days, screening
from daily.models import Deal, Roll
from games import rules
from games.rules import Refused
from games.text.characters import CHARACTERS

DAYS_AHEAD = 7
LONGEST_WAIT_S = 20
USUAL_LEVELS = ("normal", "normal", "sharp")

_one_at_a_time = threading.Lock()


def roll() -> None:
    for ahead in range(DAYS_AHEAD + 1):
        deal_for(days.today() + ahead * days.DAY)
    Roll.objects.update_or_create(id=1, defaults={"ran_at": timezone.now()})


@contextmanager
def making_todays() -> Iterator[None]:
    """Makes today's deal, if there is none, while the block runs, and then waits for it.

    The wait has a limit, and a failure is only printed, as the rest of the site does not need the deal.
    """

    def make() -> None:
        try:
            deal_for(days.today())
        finally:
            connection.close()

    maker = threading.Thread(target=make, name="today's deal", daemon=True)
    maker.start()
    yield
    maker.join(LONGEST_WAIT_S)


def deal_for(day: date) -> Deal:
    """Racing processes may each screen a deal, but the day is unique, so all get the one saved first."""
    if found := Deal.objects.filter(day=day).first():
        return found
    with _one_at_a_time:
        if found := Deal.objects.filter(day=day).first():
            return found
        fields = _screened(day, USUAL_LEVELS)
        other = Deal.objects.first()
        number = other.number + (day - other.day).days if other else 1
        return Deal.objects.get_or_create(day=day, defaults={"number": number, **fields})[0]


def redeal(deal: Deal, levels: tuple[str, ...], keep_cards: bool) -> None:
    """Cards are kept only if they are still fair against these opponents."""
    fields = {} if deal.started else _screened(deal.day, levels, deal.cards if keep_cards else None)
    if not fields or not Deal.objects.filter(id=deal.id, started=False).update(**fields):
        raise Refused("Someone has started this deal, so it cannot be changed.")


def _screened(day: date, levels: tuple[str, ...], first_choice: rules.State | None = None) -> dict[str, Any]:
    ran = subprocess.run(
        [sys.executable, "-m", screening.__name__],
        input=msgspec.json.encode(screening.Request(levels, first_choice)),
        capture_output=True,
        cwd=settings.BASE_DIR,
        check=True,
        start_new_session=True,  # Ctrl-C is for the server; this ends by itself
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
    )
    found = msgspec.json.decode(ran.stdout, type=screening.Screened)
    cast = list(CHARACTERS)
    opponents = [[cast[(day.toordinal() + seat) % len(cast)], level] for seat, level in enumerate(levels)]
    return {
        "cards": found.cards,
        "seed": found.seed,
        "opponents": opponents,
        "par": found.par,
        "predicted_win_rate": found.win_rate,
    }
