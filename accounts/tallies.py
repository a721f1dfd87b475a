"""A person's lies and calls in a finished game. They are worked out once, as it means reading every move."""

import logging

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from msgspec import to_builtins

from accounts import pauses
from games.models import Seat
from games.table import history, transactions

logger = logging.getLogger(__name__)

MOST_GAMES, MOST_MOVES = 10, 2000  # at a time, which is about as long as a page can wait


def store_some(among: QuerySet[Seat]) -> bool:
    """The newest first. Returns whether there were any."""
    waiting = among.filter(tally__isnull=True).order_by("-id").values_list("id", flat=True)[:MOST_GAMES]
    seats = Seat.objects.filter(id__in=list(waiting)).select_related("table").order_by("-id")
    done, moves = [], 0
    for seat in pauses.between(seats):
        seat.tally = to_builtins(_or_empty(seat))
        done.append(seat)
        moves += seat.table.move_count
        if moves >= MOST_MOVES:
            break
    if done:
        with transactions.in_turn():
            Seat.objects.bulk_update(done, ["tally"])
    return bool(done)


def _or_empty(seat: Seat) -> history.Tally:
    """A game that cannot be read adds nothing, so that it does not hold up the rest."""
    try:
        return _tally(seat)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Table %s: its lies and calls could not be counted", seat.table_id)
        return history.Tally()


def _tally(seat: Seat) -> history.Tally:
    rows = list(seat.table.moves.values_list("move", "events", "by_computer"))
    turns = history.turns(seat.table.deal, (events for _, events, _ in rows))
    stood_in = {place: move.seat for place, (move, _, by_computer) in enumerate(rows) if by_computer}
    return history.tallies(seat.table.options, turns, stood_in)[seat.number]
