"""What the bots at each table have seen, kept between turns so that a turn costs the same late in a game as early.

It is only a cache of the saved moves. A process that has not met a table reads them all.
"""

from collections import OrderedDict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock
from typing import NamedTuple

from bots.sitting import Sitting
from games.models import Table
from games.rules.events import Event
from games.table import history

MOST_TABLES = 2000


class Kept(NamedTuple):
    sitting: Sitting
    moves: int  # how many it has seen


_kept: OrderedDict[str, Kept] = OrderedDict()
_lock = Lock()


@contextmanager
def of(table: Table, seats: Collection[int]) -> Iterator[Sitting]:
    """It is taken out of the cache meanwhile, so that only one thread at a time has it."""
    with _lock:
        kept = _kept.pop(table.id, None)
    unseen = _unseen(kept, table) if kept and kept.sitting.memories.keys() >= set(seats) else None
    if kept and unseen is not None:
        sitting = kept.sitting
    else:
        bots = {seat.number for seat in table.seated if seat.level}
        sitting = Sitting(table.deal, {*bots, *seats}, table.strategies)
        unseen = history.events_of(table) + [event for move in table.new_moves for event in move.events]
    sitting.catch_up(table.state, unseen)
    seen = Kept(sitting, table.move_count)
    yield sitting
    if table.phase == Table.Phase.PLAYING:
        with _lock:
            _kept[table.id] = seen
            if len(_kept) > MOST_TABLES:
                _kept.popitem(last=False)


def _unseen(kept: Kept, table: Table) -> Sequence[Event] | None:
    """None if the table did not go on from what was seen, as after a backup is restored."""
    before, now = kept.sitting.state, table.state
    missed = now.event_count - before.event_count
    if missed < 0 or not before.recent:
        return None
    if missed < len(now.recent):
        overlap = len(now.recent) - missed
        return now.recent[overlap:] if now.recent[:overlap] == before.recent[-overlap:] else None
    moves = table.moves.filter(number__gt=kept.moves, number__lte=table.move_count)
    unseen = [event for events in moves.values_list("events", flat=True) for event in events]
    return unseen if len(unseen) == missed else None
