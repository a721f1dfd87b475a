"""Saves the moves that come in by socket. Those that have had to wait share one read and one write."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar
from uuid import UUID

from channels.db import database_sync_to_async

from games.live import audiences, sign_ins
from games.live.sign_ins import SignedOut, SignIn
from games.models import Table
from games.table import locking, play, transactions
from games.table.move_input import MoveInput
from games.text import caching
from games.web import languages

T = TypeVar("T")

MOST_A_COMMIT = 32
FEW, GATHER_SECONDS = 8, 0.015
PAUSES = (0, 0.02, 0.05, 0.1, 0.25, 0.5, *[1] * 14)  # seconds between tries, which outlast an abandoned transaction


class Waiting(NamedTuple):
    table_id: str
    wanted: MoveInput
    player: UUID | None
    sign_in: SignIn | None
    language: str  # for a refusal
    outcome: asyncio.Future[Exception | None]


_queue: list[Waiting] = []
_saving: asyncio.Task[None] | None = None


async def submit(table_id: str, wanted: MoveInput, player: UUID | None, sign_in: SignIn | None = None) -> None:
    """Like `submit_move`: when it returns, the move is on disk."""
    await when_free(lambda: _join_queue(table_id, wanted, player, sign_in))


async def when_free(attempt: Callable[[], Awaitable[T]]) -> T:
    """Waits for a locked table here, where it keeps no thread or connection from the other tables."""
    for pause in PAUSES:
        with suppress(transactions.Busy):
            return await attempt()
        await asyncio.sleep(pause)
    return await attempt()


async def _join_queue(table_id: str, wanted: MoveInput, player: UUID | None, sign_in: SignIn | None) -> None:
    global _saving
    waiting = Waiting(table_id, wanted, player, sign_in, languages.active(), asyncio.get_running_loop().create_future())
    _queue.append(waiting)
    if _saving is None or _saving.done():
        _saving = audiences.in_background(_keep_saving())
    if error := await waiting.outcome:
        raise error


async def _keep_saving() -> None:
    while _queue:
        batch = _next_batch()
        try:
            errors = await database_sync_to_async(save)(batch)
        except Exception as failure:  # Channels failed to tidy the connection, and each move still needs an answer
            errors = [failure] * len(batch)
        for waiting, error in zip(batch, errors, strict=True):
            if not waiting.outcome.cancelled():
                waiting.outcome.set_result(error)
        # These moves are drawn before the next are begun. A busy site waits for a few more, as each commit has a cost.
        await asyncio.sleep(GATHER_SECONDS if 1 < len(batch) < FEW else 0)


def _next_batch() -> list[Waiting]:
    """The oldest moves, one for each table."""
    batch: dict[str, Waiting] = {}
    left = []
    for waiting in _queue:
        if len(batch) < MOST_A_COMMIT and waiting.table_id not in batch:
            batch[waiting.table_id] = waiting
        else:
            left.append(waiting)
    _queue[:] = left
    return list(batch.values())


def save(batch: list[Waiting]) -> list[Exception | None]:
    """What went wrong with each. A move that is refused or fails changes nothing, and the rest stand."""
    ended = sign_ins.ended([waiting.sign_in for waiting in batch if waiting.sign_in])

    def make(waiting: Waiting, table: Table) -> None:
        if waiting.sign_in in ended:
            raise SignedOut
        with caching.drawing_in(waiting.language):
            play.make_own_move(table, waiting.wanted, waiting.player)

    errors = locking.make_moves({waiting.table_id: partial(make, waiting) for waiting in batch})
    return [errors.get(waiting.table_id) for waiting in batch]
