"""The players round the table, as everyone sees them."""

from functools import lru_cache

from msgspec import Struct

from games.room.scene import Scene
from games.rules import SeatView, magic
from games.rules.cards import Cards, without
from games.rules.events import Called
from games.screens import faces, middle
from games.screens.faces import Face
from games.screens.middle import Side
from games.screens.parts import EMPTY, Part, part
from games.text import caching, remarks, words

DECIDING = part("deciding")


class Seat(Struct, frozen=True, cache_hash=True, gc=False):
    face: Face
    mood: str
    count: int
    low: bool
    out: str  # their place, once they have gone out
    passed: bool
    laid: tuple[tuple[str, str], ...]
    active: bool
    deciding: bool


def of(now: Scene) -> tuple[tuple[Face, ...], list[Seat]]:
    """They are the same for all of a table's screens."""
    key = "seats", caching.language()
    if key not in now.drawn:
        seated = faces.round_the_table(now)
        now.drawn[key] = seated, _in_view(now.public_view, seated)
    found: tuple[tuple[Face, ...], list[Seat]] = now.drawn[key]
    return found


def _in_view(view: SeatView, seated: tuple[Face, ...]) -> list[Seat]:
    active, occasions, claim = _in_the_spotlight(view), remarks.occasions(view.latest), view.claim
    return [
        Seat(
            face=face,
            mood=claim.gesture if claim and claim.seat == seat else remarks.mood(occasions.get(seat)),
            count=view.counts[seat],
            low=view.cards_left(seat) <= 2,
            out=words.place(1 + view.out.index(seat)) if seat in view.out else "",
            passed=seat in view.passed,
            laid=laid(view, seat),
            active=seat in active,
            deciding=bool(claim or view.choosing) and seat in view.awaited,
        )
        for seat, face in enumerate(seated)
    ]


@lru_cache(maxsize=4096)
def draw(seat: Seat, side: Side | None) -> Part:
    """On the TV, it has a side of the table and a fan of cards."""
    return part(
        "seat",
        face=seat.face,
        portrait=part("face", face=seat.face, mood=seat.mood),
        count=part("count", count=seat.count, out=seat.out),
        low=seat.low,
        is_out=bool(seat.out),
        passed=seat.passed,
        has_laid=bool(seat.laid),
        laid=part("laid", laid=seat.laid) if seat.laid else EMPTY,
        active=seat.active,
        deciding=DECIDING if seat.deciding else EMPTY,
        side=side,
        fan=part("fan", count=seat.count) if side and seat.count else EMPTY,
    )


def _in_the_spotlight(view: SeatView) -> tuple[int, ...]:
    if view.result or view.choosing:
        return ()
    if call := middle.find(Called, view.latest):
        return call.caller, call.seat
    return (view.claim.seat if view.claim else view.turn,)


def laid(view: SeatView, seat: int, moved_up: Cards = ()) -> tuple[tuple[str, str], ...]:
    """For each face-down card, the face-up card on it (or nothing) and that card's power."""
    if not view.traits.has_table_cards:
        return ()
    power, up = magic.powers(view.options).get, without(view.up[seat], moved_up)
    return tuple((card, power(card[0], "")) for card in up) + (("", ""),) * (view.down[seat] - len(up))
