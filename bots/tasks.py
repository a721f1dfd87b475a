"""Take the turns that are due. Every task is safe to run twice, late, or not at all."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.dispatch import receiver
from django.utils import timezone
from kombu.exceptions import OperationalError

from bots import strategies
from bots.sitting import Sitting, seated
from games import rules
from games.models import Table
from games.room import stand_ins
from games.table import history, pacing, play
from games.table.locking import changing_table, turn_due
from games.table.move_input import MoveInput

logger = logging.getLogger(__name__)

OVERDUE = timedelta(seconds=1)


@receiver(turn_due)
def schedule_turns(sender: object, table_id: str, due_at: datetime, **signal: Any) -> None:
    try:
        take_turns.apply_async((table_id,), eta=due_at, retry=False)
    except OperationalError:
        logger.warning("Table %s: the broker did not answer, so the sweep will take this turn", table_id)


@shared_task
def take_turns(table_id: str) -> None:
    table = Table.objects.filter(id=table_id).first()
    if not (table and (seats := pacing.seats_due(table))):
        return
    if table.speed == pacing.TO_THE_END:
        _play_out(table)
        return
    memories = sitting_at(table, seats).memories
    for seat in seats:
        view, level = rules.view(table.state, seat), table.seated[seat].strategy
        if not level and "let_go" in view.prompt.kinds:
            move = rules.Move(seat, "let_go")  # a person's time ran out, and silence is Let it go
        else:
            rng = strategies.decision_rng(table.seed, seat, view.step)
            move = strategies.choose(level or "normal", view, memories[seat], rng)
        with suppress(rules.Refused):  # someone else got there first
            stand_ins.make_computers_move(
                table, seat, MoveInput(view.step, move.kind, move.cards, move.claim, move.position)
            )


def _play_out(table: Table) -> None:
    """The moves are chosen first, so that the table is locked only to save them, and screens see only the result."""
    players = [seat.strategy for seat in table.seated]
    played = list(sitting_at(table).play(seated(players, table.seed)))
    with suppress(rules.Refused), changing_table(table.id) as locked:  # unless another worker got there first
        if locked.move_count == table.move_count:
            for before, move in played:
                wanted = MoveInput(before.step, move.kind, move.cards, move.claim, move.position)
                play.make_move(locked, move.seat, wanted, by_computer=True)


def sitting_at(table: Table, seats: Iterable[int] | None = None) -> Sitting:
    sitting = Sitting(table.deal, seats, table.rivals)
    sitting.catch_up(table.state, history.events_of(table))
    return sitting


@shared_task
def sweep() -> None:
    """Find turns whose task was lost, with a broker or with the process."""
    for table_id in Table.objects.filter(due_at__lt=timezone.now() - OVERDUE).values_list("id", flat=True):
        take_turns.delay(table_id)
