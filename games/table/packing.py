"""A game that has ended never changes, so its moves are kept as one compressed row, a twentieth of the size."""

import logging
import zlib
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import NamedTuple

import msgspec
from django.utils import timezone

from games.models import PackedMoves, SavedMove, Table
from games.models.table import TO_PACK
from games.rules import Move
from games.rules.events import Events
from games.table import transactions

logger = logging.getLogger(__name__)

# Until then the status page finds who has lately moved among the loose rows.
SETTLED_AFTER = timedelta(minutes=10)

EPOCH, MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Made(NamedTuple):
    """A saved move, whether it has a row of its own or is packed."""

    number: int
    move: Move
    events: Events
    by_computer: bool
    made_at: datetime


class Columns(msgspec.Struct):
    """Like values compress best side by side. Each number and time is stored as the step from the one before."""

    numbers: list[int]
    moves: list[Move]
    events: list[Events]
    by_computer: list[bool]
    microseconds: list[int]


def packed(moves: list[Made]) -> bytes:
    columns = Columns(
        _steps([made.number for made in moves]),
        [made.move for made in moves],
        [made.events for made in moves],
        [made.by_computer for made in moves],
        _steps([(made.made_at - EPOCH) // MICROSECOND for made in moves]),
    )
    return zlib.compress(msgspec.json.encode(columns), level=9)


def unpacked(data: bytes | memoryview) -> list[Made]:
    columns = msgspec.json.decode(zlib.decompress(data), type=Columns)
    times = (EPOCH + MICROSECOND * count for count in accumulate(columns.microseconds))
    return list(map(Made, accumulate(columns.numbers), columns.moves, columns.events, columns.by_computer, times))


def pack_next() -> bool:
    """Games from before there was packing wait in the same queue. Returns whether there was one."""
    ended = Table.objects.filter(TO_PACK, active_at__lt=timezone.now() - SETTLED_AFTER)
    table_id = ended.order_by("-active_at").values_list("id", flat=True).first()
    if table_id is None:
        return False
    loose = SavedMove.objects.filter(table_id=table_id)
    try:
        moves = list(map(Made._make, loose.values_list(*Made._fields)))
    except msgspec.DecodeError:
        logger.exception("Table %s: its moves cannot be read, so they are left as they are", table_id)
        moves = []
    data, movers = packed(moves), {made.move.seat for made in moves if not made.by_computer}
    with transactions.in_turn():
        # The update locks the table, and finds nothing if it has been packed or erased meanwhile.
        if ended.filter(id=table_id).update(packed=True) and moves:
            PackedMoves.objects.create(table_id=table_id, data=data, movers=sum(1 << seat for seat in movers))
            loose.delete()
    return True


def _steps(values: list[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *values])]
