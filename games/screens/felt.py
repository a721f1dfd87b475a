"""What everyone can see on the felt, drawn for a phone or the TV."""

from functools import lru_cache

from django.utils import timezone
from msgspec import Struct

from games import names, words
from games.cast import LEVELS
from games.narration import Narrator
from games.rules import SeatView
from games.rules.events import Called
from games.screens.parts import EMPTY, Part, Parts, part
from games.snapshot import Sitter, Snapshot

MOST_SEATS = 6

# Where a seat lies from the pile, across and down, each from -100 to 100.
Sides = dict[int, tuple[int, int]]


class Face(Struct, frozen=True):
    name: str
    character: str
    initial: str
    colour: int
    note: str
    absent: bool


class Placing(Struct, frozen=True):
    place: int
    face: Face
    cards_left: int
    wins: int
    ready: bool
    you: bool


@lru_cache(maxsize=4096)
def face_of(seat: Sitter) -> Face:
    note = LEVELS[seat.level] if seat.character else "Bot playing" if seat.level else "Away" if seat.away else ""
    absent = bool(note) and not seat.character
    return Face(seat.name, seat.character, names.initial(seat.name), seat.joined % MOST_SEATS, note, absent)


def narrator_for(table: Snapshot, seat: int | None) -> Narrator:
    return Narrator(tuple(names.in_sentence(sitter.name) for sitter in table.seats), seat)


def draw(table: Snapshot, view: SeatView, sides: Sides, round_the_table: bool = False) -> Parts:
    narrator = narrator_for(table, view.seat)
    active = None if view.result else view.claim.seat if view.claim else view.turn
    seats = [
        part(
            "seat",
            face=face_of(table.seats[seat]),
            count=view.counts[seat],
            active=seat == active,
            deciding=bool(view.claim) and seat in view.awaited,
            side=side if round_the_table else None,
        )
        for seat, side in sides.items()
        if seat != view.seat
    ]
    return {
        **{f"seat{place}": seat for place, seat in enumerate(seats)},
        "middle": _middle(view, narrator, sides),
        "earlier": _earlier_call(view, narrator),
        "say": say(table, view),
        "timer": _timer(table, view),
    }


def say(table: Snapshot, view: SeatView) -> Part:
    narrator = narrator_for(table, view.seat)
    yours = view.seat in view.awaited
    return part("say", happened=narrator.just_happened(view), next=narrator.what_next(view), yours=yours)


def notices(table: Snapshot) -> Part:
    return part("notices", notices=table.notices) if table.notices else EMPTY


def placings(table: Snapshot, view: SeatView) -> tuple[Placing, ...]:
    assert view.result
    everyone = (
        Placing(place, face_of(seat), left, seat.wins + (place == 1), seat.ready, number == view.seat)
        for number, (seat, place, left) in enumerate(
            zip(table.seats, view.result.places, view.result.cards_left, strict=True)
        )
    )
    return tuple(sorted(everyone, key=lambda placing: placing.place))


def _middle(view: SeatView, narrator: Narrator, sides: Sides) -> Part:
    call = next((event for event in view.latest if isinstance(event, Called)), None)
    if call:
        return part(
            "reveal",
            shout=narrator.does(call.caller, "calls", "call"),
            claimed=f"{narrator.who(call.seat)} said {words.claim(len(call.cards), call.claim)}",
            cards=tuple((card, card[0] == call.claim) for card in call.cards),
            lie=call.lie,
            takes=f"{narrator.does(call.taker, 'takes', 'take')} {words.cards(call.pile_size)}",
            pile=call.pile_size,
            side=sides[call.taker],
        )
    if view.claim:
        return part(
            "claim",
            says=narrator.does(view.claim.seat, "says", "say"),
            count=view.claim.count,
            rank=view.claim.claim,
            pile=view.pile_size,
            beneath=view.pile_size - view.claim.count,
            side=sides[view.claim.seat],
        )
    return part("pile", pile=view.pile_size, due=None if view.result else view.due)


def _earlier_call(view: SeatView, narrator: Narrator) -> Part:
    """A reveal stays in sight through the next play, however quickly that comes."""
    earlier = view.recent[: len(view.recent) - len(view.latest)]
    call = earlier[-1] if earlier else None
    if not isinstance(call, Called) or not view.claim:
        return EMPTY
    return part("earlier", cards=call.cards, verdict=narrator.verdict(call))


def _timer(table: Snapshot, view: SeatView) -> Part:
    if not table.timer or all(table.seats[seat].level for seat in view.awaited):
        return EMPTY
    gone = min(table.timer, int((timezone.now() - table.asked_at).total_seconds()))
    return part("timer", seconds=table.timer, gone=gone, odd=view.step % 2)
