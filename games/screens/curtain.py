"""A device that several people share. Its socket and its page carry only the public table.

One person's cards are fetched when they lift the curtain, and `static/js/table/curtain.js` takes them out again.
"""

from django.utils.translation import gettext as _
from msgspec import Struct

from games import rules
from games.room.scene import Scene, Viewer
from games.rules import SeatView
from games.screens import faces, hand, yours
from games.screens.faces import Face
from games.screens.parts import EMPTY, Parts, part, text
from games.screens.waiting import Panel
from games.table.snapshot import TableSnapshot
from games.text.names import in_sentence
from games.text.narration import Narrator

# Milliseconds to add a second caller, or to take a call back. Under first shout, others are racing to call.
TO_CHANGE_A_CALL = {"sealed": 2500, "shout": 1500}


class Sharer(Struct, frozen=True):
    seat: int
    face: Face

    @property
    def name(self) -> str:
        return in_sentence(self.face.name)


def down(now: Scene, view: SeatView, seats: tuple[int, ...]) -> Parts:
    """`view` is the one with no seat."""
    table = now.table
    assert table
    assert view.seat is None
    holding = [Sharer(seat, faces.of_seat(table.seats[seat])) for seat in seats if seat not in view.out]
    playing = [one for one in holding if not table.seats[one.seat].level]
    asked = [one for one in playing if one.seat in view.awaited]
    if len(seats) == 1 and playing:
        show = _("Show %(name)s’s cards") % {"name": playing[0].name}
        return {"controls": part("waiting", panel=Panel("", ((show, f"stop_sharing:{seats[0]}"),)))}
    callers = asked if view.claim else []
    to_move = _may_cover(table, view, playing) if view.claim else next(iter(asked), None)
    drawn = {
        "shared": text(str(now.version)),  # when it changes, a lifted hand is fetched again
        "next": part("next", next=_what_next(table, view, to_move), yours=bool(asked)),
        "stakes": yours.last_cards(table, view) if callers else EMPTY,
    }
    if to_move and not view.claim and _has_nothing_secret(view, to_move.seat):
        return drawn | _in_the_open(table, to_move)
    drawn["controls"] = part(
        "curtain",
        step=view.step,
        to_move=to_move,
        others=tuple(one for one in playing if one != to_move and view.counts[one.seat]),
        callers=tuple(callers),
        covered=tuple(one for one in holding if one not in playing),
        racing=view.options.calls == "shout",
        pause=TO_CHANGE_A_CALL[view.options.calls],
    )
    return drawn


def _may_cover(table: TableSnapshot, view: SeatView, playing: list[Sharer]) -> Sharer | None:
    """Under first shout the next player need not wait for answers, unless the play could put someone out."""
    player = view.open_claim.seat
    is_open = table.cover_at and view.turn != player and view.cards_left(player)
    return next((one for one in playing if is_open and one.seat == view.turn), None)


def _what_next(table: TableSnapshot, view: SeatView, to_move: Sharer | None) -> str:
    if to_move and view.choosing:
        return _("%(name)s chooses face-up cards next.") % {"name": to_move.name}
    if to_move and view.claim:
        return _("Will anyone call? If not, %(name)s can play.") % {"name": to_move.name}
    return Narrator(table.names, None).what_next(view)


def _has_nothing_secret(view: SeatView, seat: int) -> bool:
    """With no hand, they play face-up cards or flip one. In a game with calls, they peek instead, which is private."""
    return view.traits.has_table_cards and not view.counts[seat] and bool(view.up[seat] or not view.traits.has_calls)


def _in_the_open(table: TableSnapshot, person: Sharer) -> Parts:
    own = rules.view(table.state, person.seat)
    whose = part("whose", person=person, is_secret=False)
    return {"hand": hand.cards(table, own), "controls": hand.controls(table, own, is_shared=True), "whose": whose}


def can_lift(now: Scene, viewer: Viewer, seat: int) -> bool:
    table = now.in_play
    return bool(table and seat in viewer.shared_seats and not table.seats[seat].level and seat not in table.state.out)


def lifted(now: Scene, seat: int) -> Parts:
    table = now.table
    assert table
    view = rules.view(table.state, seat)
    person, may_add = Sharer(seat, faces.of_seat(table.seats[seat])), view.options.add_drawn and view.stock > 0
    return yours.draw(table, view, is_shared=True) | {
        "whose": part("whose", person=person, is_secret=True, lingers=may_add),
        "next": part("next", next=Narrator(table.names, seat).what_next(view), yours=seat in view.awaited),
    }
