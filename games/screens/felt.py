"""What everyone can see on the felt, drawn for a phone or the TV."""

from collections.abc import Hashable
from functools import lru_cache

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from games.room.scene import Scene
from games.rules import Prompt, SeatView, magic
from games.rules.cards import Cards, without
from games.rules.events import Burnt, Called, Cleared, Jumped, Passed, Played, TookPile
from games.rules.options import ANY_TABLE
from games.screens import faces, middle, showdown
from games.screens.faces import Face
from games.screens.middle import Side, Sides
from games.screens.parts import EMPTY, Part, Parts, Words, part
from games.table.snapshot import TableSnapshot
from games.text import caching, remarks, words
from games.text.caching import latest_by_language
from games.text.narration import Narrator

MOST_SEATS = ANY_TABLE[-1]
MOST_WITH_ELBOW_ROOM = 6  # more seats than this are drawn smaller
SEATS = tuple(f"seat{place}" for place in range(MOST_SEATS))

NOTHING_ASKED = Prompt()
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


def draw(now: Scene, view: SeatView, narrator: Narrator, sides: Sides, round_the_table: bool = False) -> Parts:
    assert now.table
    table, (seated, seats) = now.table, _seats(now)
    if round_the_table:
        shown = [_seat(seats[seat], side) for seat, side in sides.items()]
    else:
        shown = [_seat(seats[seat], None) for seat in sides if seat != view.seat]
    unanswered = replace(view, awaited=(), called=False, prompt=NOTHING_ASKED)
    screen = table.id, view.seat, round_the_table
    return {
        **dict(zip(SEATS, shown, strict=False)),
        **_same_for_every_answer(screen, unanswered, narrator, sides, seated, table.speed),
        "next": _next(view, narrator),
        "timer": _timer(table, view),
    }


def _seats(now: Scene) -> tuple[tuple[Face, ...], list[Seat]]:
    """They are the same for all of a table's screens."""
    key = "seats", caching.language()
    if key not in now.drawn:
        view, seated = now.public_view, faces.round_the_table(now)
        active, occasions, claim = _in_the_spotlight(view), remarks.occasions(view.latest), view.claim
        now.drawn[key] = (
            seated,
            [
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
            ],
        )
    seats: tuple[tuple[Face, ...], list[Seat]] = now.drawn[key]
    return seats


@lru_cache(maxsize=4096)
def _seat(seat: Seat, side: Side | None) -> Part:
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


@latest_by_language(2048)
def _same_for_every_answer(
    _screen: Hashable, view: SeatView, narrator: Narrator, sides: Sides, seated: tuple[Face, ...], speed: str
) -> Parts:
    """Half of all moves are sealed answers, which change none of these."""
    return {
        "middle": middle.draw(view, narrator, sides, seated),
        "showdown": showdown.draw(view, narrator, seated, speed),
        "supplies": middle.supplies(view),
        "earlier": middle.earlier(view, narrator),
        "told": _told(view, narrator),
        "remark": _remark(view, seated),
    }


def look(now: Scene) -> Part:
    """A table whose characters play as at a venue is dressed as that venue."""
    return part("look", venue=now.venue) if now.venue else EMPTY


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


def say(view: SeatView, narrator: Narrator) -> Parts:
    """Two parts, so that a screen reader hears what happened once, however often the rest changes."""
    return {"told": _told(view, narrator), "next": _next(view, narrator)}


def _told(view: SeatView, narrator: Narrator) -> Part:
    return part("told", happened=Words(narrator.just_happened(view)), odd=view.step % 2, sound=_sound(view))


def _next(view: SeatView, narrator: Narrator) -> Part:
    return part("next", next=Words(narrator.what_next(view)), yours=view.seat in view.awaited)


def _sound(view: SeatView) -> str:
    if view.result or not view.step:
        return "win" if view.result else "deal"
    if middle.find(Jumped, view.latest):
        return "jump"
    for event in reversed(view.latest):
        match event:
            case Called():
                return "lie" if event.lie else "truth"
            case Burnt():
                return "burn"
            case Cleared():
                return "clear"
            case Passed():
                return "pass"
            case TookPile():
                return "pick_up"
            case Played() if event.openly or view.claim:
                return "play"
    return ""


def _remark(view: SeatView, seated: tuple[Face, ...]) -> Part:
    occasions = remarks.occasions(view.latest)
    speakers = [seat for seat in occasions if seated[seat].character]
    if not speakers:
        return EMPTY
    seat = speakers[view.plays % len(speakers)]
    said = remarks.line(seated[seat].character, occasions[seat], view.plays)
    return part("remark", face=seated[seat], mood=remarks.mood(occasions[seat]), words=said, at=view.plays)


def _timer(table: TableSnapshot, view: SeatView) -> Part:
    if not table.timer or all(table.seats[seat].level for seat in view.awaited):
        return EMPTY
    gone = min(table.timer, int((timezone.now() - table.asked_at).total_seconds()))
    return part("timer", seconds=table.timer, gone=gone, odd=view.step % 2)
