"""Trying a game again from one of its moments."""

from django.utils.translation import gettext as _

from games import rules
from games.models import Player, Seat, Table
from games.models.fields import new_secret
from games.models.kinds import KINDS
from games.rules import Refused
from games.table import copying, dealing, history, pauses, transactions
from games.table.locking import changing_table
from games.text.characters import CHARACTERS
from review.kinds import RETRY

MOVES_A_STEP = 40  # under a millisecond, after which other tables get the interpreter


def stand_in_level(table: Table, seat: Seat) -> str:
    """Of the bot that played this seat, or that would have stood in for its person."""
    return seat.level or next((other.level for other in table.seated if other.level), "normal")


def from_move(last: Table, player: Player, kept: int) -> Table:
    """A practice game that begins with the first `kept` moves of this one. Bots take the other people's seats."""
    mine, rows = last.seat_of(player.id), history.saved(last)
    if mine is None or kept < 0 or not any(row.move.seat == mine.number for row in rows[kept:]):
        raise Refused(_("You had nothing left to decide at that point."))
    # All the work comes before the transaction, which on SQLite every other table waits for.
    table_id, state, moves = new_secret(), last.deal, []
    for start in pauses.between(range(0, kept, MOVES_A_STEP), rest=0):
        for row in rows[start : min(start + MOVES_A_STEP, kept)]:
            state, events = rules.apply(state, row.move)
            moves.append(row._replace(events=events))
    statements = copying.prepare(table_id, moves)
    with transactions.in_turn():
        dealing.open_table(
            last.deal,
            _seats(last, Seat(player=player, name=mine.name, number=mine.number, portrait=mine.portrait)),
            id=table_id,
            kind=RETRY.key,
            subject=_subject(last),
            practice=True,
            seed=last.seed,
            secret_until=last.secret_until,
            speed=player.speed,
        )
        with changing_table(table_id) as table:
            table.state, table.move_count = state, kept
            copying.save(statements)
    return table


def _subject(last: Table) -> str:
    if last.kind == RETRY.key:
        return last.subject
    return f"{last.kind}:{last.subject}" if last.secret_until or KINDS[last.kind].dealt_at else ""


def _seats(last: Table, mine: Seat) -> list[Seat]:
    spare = [character for character in CHARACTERS if character not in {seat.character for seat in last.seated}]

    def bot_for(seat: Seat) -> Seat:
        level = stand_in_level(last, seat)
        if seat.character or spare:
            return dealing.bot_seat(seat.character or spare.pop(0), level, beside=[mine])
        return dealing.nameless_bot(seat.number, level, seat.portrait)

    return [mine if seat.number == mine.number else bot_for(seat) for seat in last.seated]
