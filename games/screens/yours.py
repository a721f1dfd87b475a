"""The parts of a phone that show a seat's own cards, or depend on them."""

from collections.abc import Hashable
from typing import Any

from django.utils import timezone
from msgspec.structs import replace

from games.rules import SeatView
from games.rules.cards import JOKER, of_rank, without
from games.screens import hand, learning, pub, seats, wink
from games.screens.parts import EMPTY, Part, Parts, part
from games.screens.waiting import Panel
from games.table.snapshot import TableSnapshot
from games.text import words
from games.text.caching import latest_by_language
from games.text.narration import Narrator

PARTS = ("tips", "helper", "wink", "mine", "stakes", "hand", "controls", "out_of_turn", "chance")


def draw(table: TableSnapshot, view: SeatView, panel: Panel | None = None, is_shared: bool = False) -> Parts:
    """A panel takes the place of the buttons."""
    seat = None if view.seat is None else table.seats[view.seat]
    # Someone else's answer changes none of this. A countdown to covering a play is never the same twice.
    same_until = seat, table.names, panel, is_shared, table.cover_at and timezone.now()
    return _draw((table.id, view.seat), replace(view, awaited=()), same_until, table=table)


@latest_by_language(2048)
def _draw(_screen: Hashable, view: SeatView, about: tuple[Any, ...], table: TableSnapshot) -> Parts:
    seat, names, panel, is_shared, _now = about
    return {
        "stakes": EMPTY if panel else _stakes(table, view),
        "hand": hand.cards(table, view),
        "controls": part("waiting", panel=panel) if panel else hand.controls(table, view, is_shared),
        "out_of_turn": EMPTY if panel else pub.out_of_turn(view, is_shared),
        "chance": EMPTY if panel else pub.chance(view, is_shared),
        "mine": _mine(view),
        "wink": EMPTY if panel else wink.draw(view),
        "tips": learning.tips(view, names) if seat and seat.learning and not panel else EMPTY,
        "helper": learning.helper(view, Narrator(names, view.seat)) if seat and seat.helper else EMPTY,
    }


def _mine(view: SeatView) -> Part:
    """Your cards on the table, less any that have moved up to take the place of your hand."""
    if view.seat is None or not (in_play := hand.in_play(view)):
        return EMPTY
    laid = seats.laid(view, view.seat, moved_up=without(in_play, view.hand))
    return part("mine", laid=laid) if laid else EMPTY


def last_cards(table: TableSnapshot, view: SeatView) -> Part:
    """The warning that a play will put its player out. It is the same for everyone."""
    if not view.claim or view.cards_left(view.claim.seat):
        return EMPTY
    return part("stakes", going_out=table.names[view.claim.seat], scored=table.kind.scores_cards_left)


def _stakes(table: TableSnapshot, view: SeatView) -> Part:
    if not view.claim or "call" not in view.prompt.kinds:
        return EMPTY
    if not view.cards_left(view.claim.seat):
        return last_cards(table, view)
    rank = view.claim.claim
    held, wild = len(of_rank(view.hand, rank)), words.wild_held(view)
    return part(
        "stakes",
        ranks=words.ranks(rank),
        held=words.claim(held, rank) if held else "",
        wild=words.claim(wild, JOKER) if wild else "",
    )
