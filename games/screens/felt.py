"""What everyone can see on the felt, drawn for a phone or the TV."""

from collections.abc import Hashable

from django.utils import timezone
from msgspec.structs import replace

from games.room.scene import Scene
from games.rules import Prompt, SeatView
from games.rules.events import Burnt, Called, Cleared, Jumped, Passed, Played, TookPile
from games.rules.options import ANY_TABLE
from games.screens import middle, seats, showdown
from games.screens.faces import Face
from games.screens.middle import Sides
from games.screens.parts import EMPTY, Part, Parts, Words, part
from games.table.snapshot import TableSnapshot
from games.text import remarks
from games.text.caching import latest_by_language
from games.text.narration import Narrator

MOST_SEATS = ANY_TABLE[-1]
MOST_WITH_ELBOW_ROOM = 6  # more seats than this are drawn smaller
SEATS = tuple(f"seat{place}" for place in range(MOST_SEATS))

NOTHING_ASKED = Prompt()


def draw(now: Scene, view: SeatView, narrator: Narrator, sides: Sides, round_the_table: bool = False) -> Parts:
    assert now.table
    table, (seated, everyone) = now.table, seats.of(now)
    if round_the_table:
        shown = [seats.draw(everyone[seat], side) for seat, side in sides.items()]
    else:
        shown = [seats.draw(everyone[seat], None) for seat in sides if seat != view.seat]
    unanswered = replace(view, awaited=(), called=False, prompt=NOTHING_ASKED)
    screen = table.id, view.seat, round_the_table
    return {
        **dict(zip(SEATS, shown, strict=False)),
        **_same_for_every_answer(screen, unanswered, narrator, sides, seated, table.speed),
        "next": _next(view, narrator),
        "timer": _timer(table, view),
    }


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
