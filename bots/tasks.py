"""Take the turns that are due. Every task is safe to run twice, late, or not at all."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from celery import shared_task
from django.db import InterfaceError, OperationalError
from django.dispatch import receiver
from django.utils import timezone

from bots import memories, strategies
from bots.alarms import Alarms
from bots.sitting import Sitting, reacting, seated
from games import rules
from games.models import Table
from games.room import stand_ins
from games.table import history, locking, pacing, pauses, play, transactions
from games.table.locking import turn_due
from games.table.move_input import MoveInput

OVERDUE = timedelta(seconds=1)
TABLES_A_TASK = 20
RETRY_SECONDS = 0.1  # at a table that was locked, or changed while its bots thought

_playing_out: set[str] = set()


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
    afterwards: dict[str, Callable[[], None]] = {}
    errors = locking.make_moves(dict.fromkeys(table_ids, partial(_take_turns_at, afterwards=afterwards)))
    for table_id in afterwards.keys() - errors.keys():
        try:
            with transactions.without_waiting():
                afterwards[table_id]()
        except Exception as error:
            errors[table_id] = error
    failures = []
    for table_id, problem in errors.items():
        if isinstance(problem, transactions.Busy):
            _alarms.set(table_id, RETRY_SECONDS)
        elif isinstance(problem, OperationalError | InterfaceError):
            raise problem
        elif not isinstance(problem, rules.Refused):  # it has been deleted, or someone else got there first
            problem.add_note(f"Table {table_id}")
            failures.append(problem)
    if failures:
        raise ExceptionGroup("The computer could not move", failures)


def _take_turns_at(table: Table, afterwards: dict[str, Callable[[], None]]) -> bool:
    """Returns whether any bot's moment to move out of turn has gone by, which moves the table's alarm on."""
    if reactions := pacing.reactions_due(table):
        _react(table, reactions)
    if not table.new_moves and (seats := pacing.seats_due(table)):
        _move_in_turn(table, seats, afterwards)
    return bool(reactions)


def _react(table: Table, seats: list[int]) -> None:
    reactor = reacting(table.strategies, table.seed)
    if move := next(filter(None, (reactor(rules.view(table.state, seat)) for seat in seats)), None):
        play.make_move(table, move.seat, _as_input(table.state.step, move), by_computer=True)


def _move_in_turn(table: Table, seats: list[int], afterwards: dict[str, Callable[[], None]]) -> None:
    """The moves that are due are saved together, and so go in one frame. Slower work is left for `afterwards`."""
    if table.speed == pacing.TO_THE_END:
        afterwards[table.id] = partial(_play_out, table.id)
        return
    with memories.of(table, seats) as sitting:
        chosen = {seat: _choose(table, seat, sitting) for seat in seats}
        missed = {seat: wanted for seat, wanted in chosen.items() if stand_ins.is_a_missed_turn(table, seat, wanted)}
        for seat, wanted in chosen.items():
            if seat not in missed and wanted.step == table.state.step:  # a first shout ends the question
                play.make_move(table, seat, wanted, by_computer=True)
    if missed:
        afterwards[table.id] = partial(_play_missed_turns, table, missed)
    elif answering := pacing.answer_at_once(table):
        with memories.of(table, answering) as sitting:
            for seat, wanted in [(seat, _choose(table, seat, sitting)) for seat in answering]:
                play.make_move(table, seat, wanted, by_computer=True)


def _play_missed_turns(table: Table, missed: dict[int, MoveInput]) -> None:
    """Their room is told, and a room is locked before its table."""
    for seat, wanted in missed.items():
        stand_ins.play_missed_turn(table, seat, wanted)


def _choose(table: Table, seat: int, sitting: Sitting) -> MoveInput:
    view, level = rules.view(table.state, seat), table.seated[seat].strategy
    if not level and "let_go" in view.prompt.kinds:
        return MoveInput(view.step, "let_go")  # a person's time ran out, and silence is Let it go
    rng = strategies.decision_rng(table.seed, seat, strategies.decision_of(view))
    return _as_input(view.step, strategies.choose(level or "normal", view, sitting.memories[seat], rng))


def _as_input(step: int, move: rules.Move) -> MoveInput:
    return MoveInput(step, move.kind, move.cards, move.claim, move.position, move.gesture)


def _play_out(table_id: str) -> None:
    """Screens see only the result. The sweep may send the turn again meanwhile, and that must not begin it twice."""

    def to_the_end(table: Table) -> None:
        played = sitting_at(table).play(seated(table.strategies, table.seed), reacting(table.strategies, table.seed))
        for before, move in pauses.between(played, rest=0):
            play.make_move(table, move.seat, _as_input(before.step, move), by_computer=True)

    if table_id not in _playing_out:
        _playing_out.add(table_id)
        try:
            for error in locking.make_moves({table_id: to_the_end}).values():
                raise error
        finally:
            _playing_out.discard(table_id)


def sitting_at(table: Table, seats: Iterable[int] | None = None) -> Sitting:
    sitting = Sitting(table.deal, seats, table.strategies)
    sitting.catch_up(table.state, history.events_of(table))
    return sitting


@shared_task
def sweep() -> None:
    """Find turns whose task was lost, with a broker or with the process."""
    _send(list(Table.objects.filter(due_at__lt=timezone.now() - OVERDUE).values_list("id", flat=True)))
