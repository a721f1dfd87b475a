"""What the bots at each table have seen, kept between turns so that a turn costs the same late in a game as early.

It is only a cache of the saved moves. A process that has not met a table reads them all.
"""

from collections import OrderedDict
from collections.abc import Collection
from threading import Lock
from typing import NamedTuple

from bots.sitting import Sitting
from games.models import Table
from games.table import rows

MOST_TABLES = 2000


class Kept(NamedTuple):
    sitting: Sitting
    moves: int  # how many it has seen
    last_id: int  # the last move's row. After a backup is restored it differs, so all is read again.


_kept: OrderedDict[str, Kept] = OrderedDict()
_lock = Lock()


def of(table: Table, seats: Collection[int]) -> Sitting:
    """The table must be locked, so that only one thread at a time has its sitting."""
    with _lock:
        kept = _kept.pop(table.id, None)
    moves = rows.events(table.id, since=kept.moves) if kept else []
    if kept and moves and moves[0][0] == kept.last_id and kept.sitting.memories.keys() >= set(seats):
        sitting, unseen = kept.sitting, moves[1:]
    else:
        bots = {seat.number for seat in table.seated if seat.level}
        sitting = Sitting(table.deal, {*bots, *seats}, table.strategies)
        unseen = moves = rows.events(table.id, since=1)
    sitting.catch_up(table.state, (event for _id, events in unseen for event in events))
    if moves:
        with _lock:
            _kept[table.id] = Kept(sitting, table.move_count, moves[-1][0])
            if len(_kept) > MOST_TABLES:
                _kept.popitem(last=False)
    return sitting
