"""Take the turns that are due. Every task is safe to run twice, late, or not at all."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.utils import timezone

from bots import memories, strategies
from bots.alarms import Alarms
from bots.sitting import Sitting, seated
from games import rules
from games.models import Table
from games.room import stand_ins
from games.table import history, locking, pacing, play, transactions
from games.table.locking import changing_table, turn_due
from games.table.move_input import MoveInput

OVERDUE = timedelta(seconds=1)
TABLES_A_TASK = 20
RETRY_SECONDS = 0.2  # at a table that is locked


def _send(table_ids: Sequence[str]) -> None:
    for start in range(0, len(table_ids), TABLES_A_TASK):
        take_turns.apply_async(tuple(table_ids[start : start + TABLES_A_TASK]), retry=False)


_alarms = Alarms(_send)


@receiver(turn_due)
def schedule_turns(sender: object, table_id: str, due_at: datetime, **signal: Any) -> None:
    _alarms.set(table_id, (due_at - timezone.now()).total_seconds())


@shared_task
def take_turns(*table_ids: str) -> None:
    """One table that fails does not stop the rest."""
    failures = []
    for table_id in _still_due(table_ids):
        try:
            with transactions.without_waiting():
                _take_turns_at(table_id)
        except transactions.Busy:
            _alarms.set(table_id, RETRY_SECONDS)
        except rules.Refused:
            pass  # it has been deleted, or someone else got there first
        except (OperationalError, InterfaceError):
            raise
        except Exception as error:
            error.add_note(f"Table {table_id}")
            failures.append(error)
    if failures:
        raise ExceptionGroup("The computer could not move", failures)


def _still_due(table_ids: Sequence[str]) -> Iterable[str]:
    """Behind a crowd, the sweep sends turns that are only late. One query saves locking each table to find that out."""
    if len(table_ids) < TABLES_A_TASK:
        return table_ids
    due = Table.objects.filter(id__in=table_ids, due_at__lte=timezone.now() + pacing.LEEWAY)
    return list(due.order_by("due_at").values_list("id", flat=True))


def _take_turns_at(table_id: str) -> None:
    """The moves that are due go in one transaction, and so in one frame."""
    with transactions.in_turn():
        table = locking.lock(table_id)
        if not (table and (seats := pacing.seats_due(table))):
            return
        chosen = {} if table.speed == pacing.TO_THE_END else _choose_all(table, seats)
        missed = {seat: wanted for seat, wanted in chosen.items() if stand_ins.is_a_missed_turn(table, seat, wanted)}
        if len(missed) < len(chosen):
            for seat, wanted in chosen.items():
                if seat not in missed and wanted.step == table.state.step:  # a first shout ends the question
                    play.make_move(table, seat, wanted, by_computer=True)
            locking.save(table)
    if table.speed == pacing.TO_THE_END:
        _play_out(table)
    for seat, wanted in missed.items():  # their room is told, and a room is locked before its table
        stand_ins.play_missed_turn(table, seat, wanted)


def _choose_all(table: Table, seats: list[int]) -> dict[int, MoveInput]:
    sitting = memories.of(table, seats)
    return {seat: _choose(table, seat, sitting) for seat in seats}


def _choose(table: Table, seat: int, sitting: Sitting) -> MoveInput:
    view, level = rules.view(table.state, seat), table.seated[seat].strategy
    if not level and "let_go" in view.prompt.kinds:
        return MoveInput(view.step, "let_go")  # a person's time ran out, and silence is Let it go
    rng = strategies.decision_rng(table.seed, seat, strategies.decision_of(view))
    return _as_input(view.step, strategies.choose(level or "normal", view, sitting.memories[seat], rng))


def _as_input(step: int, move: rules.Move) -> MoveInput:
    return MoveInput(step, move.kind, move.cards, move.claim, move.position, move.gesture)


def _play_out(table: Table) -> None:
    """The moves are chosen first, so that the table is locked only to save them, and screens see only the result."""
    played = list(sitting_at(table).play(seated(table.strategies, table.seed)))
    with changing_table(table.id) as locked:
        if locked.move_count == table.move_count:  # unless another worker got there first
            for before, move in played:
                play.make_move(locked, move.seat, _as_input(before.step, move), by_computer=True)


def sitting_at(table: Table, seats: Iterable[int] | None = None) -> Sitting:
    sitting = Sitting(table.deal, seats, table.strategies)
    sitting.catch_up(table.state, history.events_of(table))
    return sitting


@shared_task
def sweep() -> None:
    """Find turns whose task was lost, with a broker or with the process."""
    _send(list(Table.objects.filter(due_at__lt=timezone.now() - OVERDUE).values_list("id", flat=True)))
