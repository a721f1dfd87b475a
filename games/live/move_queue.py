"""Saves the moves that come in by socket. Those that have had to wait share one commit, which costs less."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar
from uuid import UUID

from channels.db import database_sync_to_async
from django.db import Error
from django.utils import translation

from games.live import audiences
from games.table import transactions
from games.table.move_input import MoveInput
from games.table.play import submit_move
from games.web import languages

T = TypeVar("T")

MOST_A_COMMIT = 16
PAUSES = (0, 0.02, 0.05, 0.1, 0.25, 0.5, *[1] * 14)  # seconds between tries, which outlast an abandoned transaction


class Waiting(NamedTuple):
    table_id: str
    wanted: MoveInput
    player: UUID | None
    language: str  # for a refusal
    outcome: asyncio.Future[Exception | None]


_queue: list[Waiting] = []
_saving: asyncio.Task[None] | None = None


async def submit(table_id: str, wanted: MoveInput, player: UUID | None) -> None:
    """Like `submit_move`: when it returns, the move is on disk."""
    await when_free(lambda: _join_queue(table_id, wanted, player))


async def when_free(attempt: Callable[[], Awaitable[T]]) -> T:
    """Waits for a locked table here, where it keeps no thread or connection from the other tables."""
    for pause in PAUSES:
        with suppress(transactions.Busy):
            return await attempt()
        await asyncio.sleep(pause)
    return await attempt()


async def _join_queue(table_id: str, wanted: MoveInput, player: UUID | None) -> None:
    global _saving
    waiting = Waiting(table_id, wanted, player, languages.active(), asyncio.get_running_loop().create_future())
    _queue.append(waiting)
    if _saving is None or _saving.done():
        _saving = audiences.in_background(_keep_saving())
    if error := await waiting.outcome:
        raise error


async def _keep_saving() -> None:
    while _queue:
        # In the order of their ids, so that two processes lock their tables in the same one.
        batch = sorted(_queue[:MOST_A_COMMIT], key=lambda waiting: waiting.table_id)
        del _queue[:MOST_A_COMMIT]
        try:
            errors = await database_sync_to_async(save)(batch)
        except Exception as failure:  # Channels failed to tidy the connection, and each move still needs an answer
            errors = [failure] * len(batch)
        for waiting, error in zip(batch, errors, strict=True):
            if not waiting.outcome.cancelled():
                waiting.outcome.set_result(error)
        await asyncio.sleep(0)  # so that these moves are drawn before the next are begun


def save(batch: list[Waiting]) -> list[Exception | None]:
    """What went wrong with each. A move that is refused or fails is undone by itself, and the rest stand."""
    if len(batch) == 1:
        return [_attempt(batch[0])]
    try:
        with transactions.without_waiting(), transactions.in_turn():
            errors = [_attempt(waiting) for waiting in batch]
            for error in errors:
                if isinstance(error, Error) and not isinstance(error, transactions.Busy):
                    raise error  # it may have undone the others too
        return errors
    except Exception as error:
        return [error] * len(batch)


def _attempt(waiting: Waiting) -> Exception | None:
    try:
        with transactions.without_waiting(), translation.override(waiting.language):
            submit_move(waiting.table_id, waiting.wanted, waiting.player)
    except Exception as error:
        return error
    return None
