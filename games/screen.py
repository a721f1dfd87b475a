"""What one phone shows of a table, drawn from its seat's view alone."""

from math import ceil
from uuid import UUID

from msgspec import Struct

from games import rules, words
from games.cast import LEVELS
from games.narration import Narrator
from games.parts import EMPTY, Part, Parts, part, text
from games.rules import SeatView
from games.rules.cards import of_rank
from games.rules.events import Called
from games.snapshot import Snapshot

MOST_SEATS = 6

# The most cards that one, two, three and four rows hold on a narrow phone. Beyond that there are five.
ROWS_HOLD = (7, 16, 27, 40)


class Face(Struct, frozen=True):
    name: str
    character: str
    level: str


class Placing(Struct, frozen=True):
    place: int
    face: Face
    cards_left: int
    you: bool


def draw(table: Snapshot, player: UUID | None) -> Parts:
    view = rules.view(table.state, table.seat_of(player))
    faces = tuple(Face(seat.name, seat.character, LEVELS.get(seat.level, "")) for seat in table.seats)
    narrator = Narrator(tuple(face.name for face in faces), view.seat)
    return {
        "version": text(str(table.version)),
        "speed": part("speed", speed=table.speed),
        **_opponents(view, faces),
        "middle": _middle(view, narrator),
        "earlier": _earlier_call(view, narrator),
        "say": part("say", happened=narrator.just_happened(view), next=narrator.what_next(view), yours=_yours(view)),
        "stakes": _stakes(view, narrator),
        "hand": EMPTY if view.result else _hand(view),
        "controls": EMPTY if view.result else _controls(view),
        "result": _result(table, view, faces, narrator),
    }


def _yours(view: SeatView) -> bool:
    return view.seat in view.awaited


def _across(view: SeatView) -> list[int]:
    """The other seats as they sit from left to right."""
    seats = len(view.counts)
    return list(range(seats)) if view.seat is None else [(view.seat + step) % seats for step in range(1, seats)]


def _side(view: SeatView, seat: int) -> tuple[int, int]:
    """Which way a seat lies from the pile, across and down, for cards that travel."""
    if seat == view.seat:
        return 0, 100
    across = _across(view)
    return round(100 * (2 * across.index(seat) + 1 - len(across)) / len(across)), -100


def _opponents(view: SeatView, faces: tuple[Face, ...]) -> Parts:
    active = None if view.result else view.claim.seat if view.claim else view.turn
    drawn = [
        part(
            "seat",
            face=faces[seat],
            count=view.counts[seat],
            active=seat == active,
            deciding=bool(view.claim) and seat in view.awaited,
        )
        for seat in _across(view)
    ]
    return {f"seat{place}": drawn[place] if place < len(drawn) else EMPTY for place in range(MOST_SEATS)}


def _middle(view: SeatView, narrator: Narrator) -> Part:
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
            side=_side(view, call.taker),
        )
    if view.claim:
        return part(
            "claim",
            says=narrator.does(view.claim.seat, "says", "say"),
            count=view.claim.count,
            rank=view.claim.claim,
            pile=view.pile_size,
            beneath=view.pile_size - view.claim.count,
            side=_side(view, view.claim.seat),
        )
    return part("pile", pile=view.pile_size, due=None if view.result else view.due)


def _earlier_call(view: SeatView, narrator: Narrator) -> Part:
    """A reveal stays in sight through the next play, however quickly that comes."""
    earlier = view.recent[: len(view.recent) - len(view.latest)]
    call = earlier[-1] if earlier else None
    if not isinstance(call, Called) or not view.claim:
        return EMPTY
    return part("earlier", cards=call.cards, verdict=narrator.verdict(call))


def _stakes(view: SeatView, narrator: Narrator) -> Part:
    if not view.claim or "call" not in view.prompt.kinds:
        return EMPTY
    going_out = not view.counts[view.claim.seat]
    return part(
        "stakes",
        held=words.claim(len(of_rank(view.hand, view.claim.claim)), view.claim.claim),
        pile=view.pile_size,
        going_out=narrator.who(view.claim.seat) if going_out else "",
    )


def _hand(view: SeatView) -> Part:
    count = len(view.hand)
    rows = 1 + sum(count > most for most in ROWS_HOLD)
    wide_rows = 1 if count <= 20 else 2
    return part(
        "hand",
        cards=view.hand,
        taken=view.taken,
        rows=rows,
        overlaps=max(1, ceil(count / rows) - 1),
        wide_overlaps=max(1, ceil(count / wide_rows) - 1),
    )


def _controls(view: SeatView) -> Part:
    claim = view.prompt.claims[0] if view.prompt.claims else None
    labels = [f"Play {words.claim(count, claim)}" for count in range(1, view.prompt.most + 1)] if claim else []
    return part(
        "controls",
        step=view.step,
        kinds=view.prompt.kinds,
        held=len(view.hand),
        claim=claim,
        labels="|".join(labels),
        due=view.claim.claim if view.claim else view.due,
    )


def _result(table: Snapshot, view: SeatView, faces: tuple[Face, ...], narrator: Narrator) -> Part:
    if not view.result:
        return EMPTY
    placings = (
        Placing(place, face, left, seat == view.seat)
        for seat, (place, face, left) in enumerate(zip(view.result.places, faces, view.result.cards_left, strict=True))
    )
    return part(
        "result",
        table_id=table.id,
        headline=narrator.what_next(view),
        won=view.seat is not None and view.result.places[view.seat] == 1,
        placings=tuple(sorted(placings, key=lambda placing: placing.place)),
    )
