"""Who came where, for a phone or the TV."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.room.scene import Scene
from games.rules import SeatView
from games.rules.events import Stalemate
from games.screens import faces
from games.screens.faces import Face
from games.screens.middle import find
from games.screens.parts import Part, part
from games.text.narration import Narrator

MOST_ON_THE_PODIUM = 4


class Placing(Struct, frozen=True):
    place: int
    face: Face
    cards_left: int
    wins: int
    ready: bool
    covered: bool
    you: bool
    on_podium: bool


def headline(now: Scene, view: SeatView) -> str:
    """A win belongs to whoever played it."""
    assert now.table
    assert view.result
    table = now.table
    winners = [seat for seat, place in enumerate(view.result.places) if place == 1]
    if len(winners) > 1 and not table.kind.ties_win:
        return _("It is a tie.")
    if len(winners) == 1 and table.seats[winners[0]].is_covered and not table.seats[winners[0]].won:
        if winners[0] == view.seat:
            return _("The bot in your seat wins!")
        return _("The bot in %(name)s’s seat wins!") % {"name": table.names[winners[0]]}
    return Narrator(table.names, view.seat).what_next(view)


def footnote(now: Scene, view: SeatView) -> str:
    """Why a game ended with nobody out, or who lost one that is played to find a loser."""
    assert now.table
    table = now.table
    if stalemate := find(Stalemate, view.latest):
        return Narrator(table.names, view.seat).tell(stalemate)
    still_in = [seat for seat in range(len(view.counts)) if seat not in view.out]
    if not view.traits.has_table_cards or len(still_in) != 1:
        return ""
    if still_in[0] == view.seat:
        return _("You lose, and get the wooden spoon.")
    return _("%(name)s loses, and gets the wooden spoon.") % {"name": table.names[still_in[0]]}


def said(now: Scene, view: SeatView) -> Part:
    """The headline again, for screen readers and the TV's speech."""
    return part("next", next=f"{headline(now, view)} {footnote(now, view)}".strip(), yours=False)


def on_podium(place: int, places: tuple[int, ...]) -> bool:
    """Players who share a place stand on it together, or not at all."""
    return place <= 3 and sum(other <= place for other in places) <= MOST_ON_THE_PODIUM


def placings(now: Scene, view: SeatView) -> tuple[Placing, ...]:
    assert now.table
    assert view.result
    everyone = []
    for number, seat in enumerate(now.table.seats):
        member = now.room.member(seat.member) if now.room and not now.has_moved_on else None
        who = seat.member or seat.character
        # Beside a bot's win, the person's earlier wins would seem to count this one.
        a_bot_won = view.result.places[number] == 1 and not seat.won and seat.is_covered
        everyone.append(
            Placing(
                place=view.result.places[number],
                face=faces.of_seat(seat),
                cards_left=view.result.cards_left[number],
                wins=now.wins[who] if who and not a_bot_won else 0,
                ready=bool(member and member.ready),
                covered=seat.is_covered,
                you=number == view.seat,
                on_podium=on_podium(view.result.places[number], view.result.places),
            )
        )
    return tuple(sorted(everyone, key=lambda placing: placing.place))
