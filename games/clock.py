"""When the computer moves. Pauses depend only on what everyone can see, so timing gives nothing away."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games import rules
from games.models import Table
from games.rules.events import Called

# Seconds, at normal speed.
BEFORE_PLAY = 0.8
BEFORE_ANSWER = 0.3  # while a person is thinking too
SUSPENSE = 0.9  # when only bots have to answer
AFTER_REVEAL = 3.4

SPEEDS = {"slow": 1.8, "normal": 1.0, "fast": 0.5}

# A task can wake a moment early, and two machines' clocks can differ.
LEEWAY = timedelta(seconds=0.1)


def due_at(table: Table) -> datetime | None:
    return min(_deadlines(table).values(), default=None)


def seats_due(table: Table) -> list[int]:
    """The seats that the computer should move for now."""
    return [seat for seat, deadline in _deadlines(table).items() if deadline <= timezone.now() + LEEWAY]


def _deadlines(table: Table) -> dict[int, datetime]:
    if table.state is None:
        return {}
    bots = [seat for seat in rules.awaited(table.state) if table.seated[seat].level]
    if not bots:
        return {}
    pause = _pause(table, rules.view(table.state, None)) * SPEEDS[table.speed] * settings.TABLE_PACE
    return dict.fromkeys(bots, table.asked_at + timedelta(seconds=pause))


def _pause(table: Table, view: rules.SeatView) -> float:
    if view.claim:
        people = any(not seat.level for seat in table.seated if seat.number not in (view.claim.seat, *view.out))
        return BEFORE_ANSWER if people else SUSPENSE
    return AFTER_REVEAL if any(isinstance(event, Called) for event in view.latest) else BEFORE_PLAY
