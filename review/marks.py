"""Each finished game is marked once, in the background, so that the record page replays nothing."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.dispatch import receiver

from games import rules
from games.models import Seat, Table
from games.table import history
from games.table.play import game_finished
from review.coach.review import key_decisions
from review.models import Mark


@receiver(game_finished)
def ask_for_marks(sender: object, table: Table, **signal: Any) -> None:
    if rules.GAMES[table.game].TRAITS.has_calls and not table.is_practice:
        Mark.objects.bulk_create([Mark(seat=seat) for seat in table.seated if seat.player_id], ignore_conflicts=True)


def judge(seat: Seat) -> Iterator[bool]:
    """Whether each key decision that the person made for themself was good."""
    rows = list(seat.table.moves.all())
    moves, stood_in = [row.move for row in rows], history.stood_in_for(rows, seat.number)
    return key_decisions(seat.table.deal, moves, seat.number, stood_in, seat.table.rivals)


def of(player: UUID) -> QuerySet[Mark]:
    """A daily try can become practice afterwards, when its player signs in."""
    return Mark.objects.filter(seat__player=player).exclude(seat__table__kind=Table.Kind.PRACTICE)


def export(player: UUID) -> list[Any]:
    marked = of(player).filter(decisions__gt=0).order_by("seat__table__active_at")
    return list(marked.values("decisions", "sound", finished=F("seat__table__active_at")))
