"""The only writer of moves. People, bots and timers all come through here."""

from functools import partial
from uuid import UUID

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import rules
from games.models import Member, SavedMove, Seat, Table
from games.rules import Refused
from games.rules.moves import ANSWERS
from games.table import move_input, pacing
from games.table.locking import changing_table
from games.table.move_input import MoveInput

TOO_LATE = gettext_noop("Too late: the game had moved on.")
BEATEN_TO_IT = gettext_noop("So close! Someone was quicker, so you keep your cards.")
TOO_LATE_FOR = {
    "call": gettext_noop("Too late: that play can no longer be called."),
    "jump": BEATEN_TO_IT,
    "add": BEATEN_TO_IT,
}

# Sent with `table`, inside the transaction of its last move, so that what a receiver saves cannot be lost.
game_finished = Signal()


def submit_move(table_id: str, wanted: MoveInput, player: UUID | None) -> None:
    with changing_table(table_id) as table:
        make_own_move(table, wanted, player)


def make_own_move(table: Table, wanted: MoveInput, player: UUID | None) -> None:
    """For a person, on this device."""
    for made, (seat, move) in enumerate(_moves_in(wanted, table, player)):
        if made and move.step != table.state.step:
            break  # a first shout has ended the question
        if seat.level and table.phase == Table.Phase.PLAYING:
            raise Refused(_("A bot is playing for you. Take your seat back first."))
        make_move(table, seat.number, move, by_computer=False)
        if seat.dismissed:  # they have taken the game up again
            seat.dismissed = False
            table.also_to_save.append(partial(seat.save, update_fields=["dismissed"]))


def _moves_in(wanted: MoveInput, table: Table, player: UUID | None) -> list[tuple[Seat, MoveInput]]:
    """Callers go first, in the order that they called."""
    if not wanted.seats and (own := table.seat_of(player)):
        return [(own, wanted)]
    held = seats_on_device(table, player)
    named = list(dict.fromkeys(wanted.callers + wanted.seats)) if wanted.seats else list(held)
    if not named or not held.keys() >= set(named):
        raise Refused(_("You do not have a seat at this table."))
    if len(named) > 1 and not (wanted.seats and wanted.move in ANSWERS):
        raise Refused(move_input.UNREADABLE)
    if not wanted.callers:
        return [(held[number], wanted) for number in named]
    return [(held[one], MoveInput(wanted.step, "call" if one in wanted.callers else "let_go")) for one in named]


def seats_on_device(table: Table, player: UUID | None) -> dict[int, Seat]:
    """By number. A change to the room's people is also a change to its table, so none can slip in unnoticed."""
    people = Member.objects.filter(room=table.room_id, player=player, standing=Member.Standing.IN)
    ids = set(people.values_list("id", flat=True)) if player and table.room_id else set()
    theirs = (seat for seat in table.seated if seat.member_id in ids or (player and seat.player_id == player))
    return {seat.number: seat for seat in theirs}


def make_due_move(table: Table, seat: int, wanted: MoveInput) -> None:
    """For a bot, or for a person whose time is up."""
    if seat not in pacing.seats_due(table):
        raise Refused(_("It is not the computer's move."))
    make_move(table, seat, wanted, by_computer=True)


def make_move(table: Table, seat: int, wanted: MoveInput, by_computer: bool) -> None:
    """The table must be one that `games.table.locking` is changing."""
    if table.phase != Table.Phase.PLAYING or not rules.is_in_time(table.state, wanted.step, wanted.move):
        raise Refused(TOO_LATE_FOR.get(wanted.move, TOO_LATE))
    is_a_late_jump = wanted.move == "jump" and wanted.step != table.state.step
    if is_a_late_jump and not rules.view(table.state, seat).prompt.out_of_turn:
        raise Refused(BEATEN_TO_IT)
    move = rules.as_recorded(table.state, wanted.by(seat, bool(table.seated[seat].character)))
    if table.state.yet_to_answer and move.kind not in ANSWERS and not pacing.may_cover(table):
        raise Refused(_("Give the others a moment to call."))
    table.state, events = rules.apply(table.state, move)
    table.move_count += 1
    table.active_at = timezone.now()
    if events or (move.kind == "choose" and table.seated[seat].shared):  # the next person there has yet to look
        pacing.restart(table)
    if table.state.over:
        finish(table)
    table.new_moves.append(
        SavedMove(table_id=table.id, number=table.move_count, move=move, events=events, by_computer=by_computer)
    )


def finish(table: Table) -> None:
    result = rules.result(table.state)
    assert result
    table.phase, table.unread = Table.Phase.OVER, True
    has_winner = table.its_kind.ties_win or result.places.count(1) == 1
    for seat, place in zip(table.seated, result.places, strict=True):
        seat.place, seat.won = place, place == 1 and not seat.is_covered and has_winner
    table.also_to_save.append(partial(Seat.objects.bulk_update, table.seated, ["place", "won"]))
    table.also_to_save.append(partial(game_finished.send, Table, table=table))
