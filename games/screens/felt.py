"""What everyone can see on the felt, drawn for a phone or the TV."""

from collections.abc import Hashable

from django.utils import timezone
from msgspec.structs import replace

from games.room.scene import Scene
from games.rules import Prompt, SeatView, magic
from games.rules.cards import Cards, without
from games.rules.events import Burnt, Called, Cleared, Jumped, Passed, Played, TookPile
from games.rules.options import ANY_TABLE
from games.screens import faces, middle, showdown
from games.screens.faces import Face
from games.screens.middle import Sides
from games.screens.parts import EMPTY, Part, Parts, part
from games.table.snapshot import TableSnapshot
from games.text import caching, remarks, words
from games.text.caching import latest_by_language
from games.text.narration import Narrator

MOST_SEATS = ANY_TABLE[-1]
MOST_WITH_ELBOW_ROOM = 6  # more seats than this are drawn smaller
SEATS = tuple(f"seat{place}" for place in range(MOST_SEATS))

NOTHING_ASKED = Prompt()
DECIDING = part("deciding")


def draw(now: Scene, view: SeatView, narrator: Narrator, sides: Sides, round_the_table: bool = False) -> Parts:
    assert now.table
    table, (seated, seats) = now.table, _seats(now)
    if round_the_table:
        shown = [part("seat", **seats[seat][0], side=side, fan=_fan(view.counts[seat])) for seat, side in sides.items()]
    else:
        shown = [seats[seat][1] for seat in sides if seat != view.seat]
    unanswered = replace(view, awaited=(), called=False, prompt=NOTHING_ASKED)
    screen = table.id, view.seat, round_the_table
    return {
        **dict(zip(SEATS, shown, strict=False)),
        **_same_for_every_answer(screen, unanswered, narrator, sides, seated, table.speed),
        "next": _next(view, narrator),
        "timer": _timer(table, view),
    }


def _seats(now: Scene) -> tuple[tuple[Face, ...], list[tuple[dict[str, Hashable], Part]]]:
    """The faces, and each seat's facts and its part for a phone. They are the same for all of a table's screens."""
    key = "seats", caching.language()
    if key not in now.drawn:
        view, seated = now.public_view, faces.round_the_table(now)
        active, occasions = _in_the_spotlight(view), remarks.occasions(view.latest)
        facts = [
            _seat(view, seat, face, seat in active, remarks.mood(occasions.get(seat)))
            for seat, face in enumerate(seated)
        ]
        now.drawn[key] = seated, [(one, part("seat", **one)) for one in facts]
    seats: tuple[tuple[Face, ...], list[tuple[dict[str, Hashable], Part]]] = now.drawn[key]
    return seats


def _seat(view: SeatView, seat: int, face: Face, is_active: bool, mood: str) -> dict[str, Hashable]:
    on_the_table, out = laid(view, seat), words.place(1 + view.out.index(seat)) if seat in view.out else ""
    return {
        "face": face,
        "portrait": part(
            "face", face=face, mood=view.claim.gesture if view.claim and view.claim.seat == seat else mood
        ),
        "count": part("count", count=view.counts[seat], out=out),
        "low": view.cards_left(seat) <= 2,
        "is_out": bool(out),
        "passed": seat in view.passed,
        "has_laid": bool(on_the_table),
        "laid": part("laid", laid=on_the_table) if on_the_table else EMPTY,
        "active": is_active,
        "deciding": DECIDING if (view.claim or view.choosing) and seat in view.awaited else EMPTY,
    }


def _fan(count: int) -> Part:
    return part("fan", count=count) if count else EMPTY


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
    return part("told", happened=narrator.just_happened(view), odd=view.step % 2, sound=_sound(view))


def _next(view: SeatView, narrator: Narrator) -> Part:
    return part("next", next=narrator.what_next(view), yours=view.seat in view.awaited)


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
