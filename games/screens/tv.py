"""The TV: the view with no seat, whoever's browser it is."""

from functools import cache
from math import cos, pi, sin

from games.room.scene import Scene, Viewer
from games.rules import Options
from games.screens import faces, felt, people, pub, quiz, result, table_rules, tv_lesson, tv_middle
from games.screens.felt import SEATS
from games.screens.middle import Sides
from games.screens.parts import EMPTY, Part, Parts, part, text
from games.screens.release import RELEASE
from games.text import house_rules
from games.text.narration import Narrator
from games.text.venues import VENUES

PAGE = ("version", "onward", "heading", "invite", "score", "notices", "reaction", "people", "rules", "result")
SETTING = ("crowded", "magic", "quiz", "lesson", "jump", *tv_middle.PARTS)
FELT = ("middle", "showdown", "supplies", "earlier", "told", "next", "remark", "timer")

BLANK = dict.fromkeys((*PAGE, *SETTING, *SEATS, *FELT), EMPTY) | {"release": text(RELEASE)}


def draw(now: Scene, origin: str) -> Parts:
    assert now.room
    room, table = now.room, now.table
    drawn = BLANK | {
        "version": text(str(now.version)),
        "heading": text(str(table.heading) if table else house_rules.game_name(room.game)),
        "onward": text(room.address if now.has_moved_on else ""),
        "invite": people.invite("tv_invite", now, room, origin),
        "look": felt.look(now),
        "score": people.score(now, room),
        "notices": EMPTY if now.has_moved_on else people.notices(now, room),
    }
    seats = len(table.seats) if table else max(room.size, len(room.line_up))
    drawn["crowded"] = text("crowded" if seats > felt.MOST_WITH_ELBOW_ROOM else "")
    if table is None:
        return drawn | {
            "people": people.listed("tv_people", now, room, Viewer()),
            "lesson": tv_lesson.draw(room.game, has_tells=now.venue in VENUES[:-1]),
            "rules": part("tv_rules", here=table_rules.of(now)),
        }
    view, narrator = now.public_view, Narrator(table.names, None)
    drawn |= felt.draw(now, view, narrator, _sides(seats), round_the_table=True)
    drawn["reaction"] = people.reaction(room)
    if view.result:
        drawn["quiz"] = quiz.draw(now, Viewer())
        drawn["result"] = part(
            "tv_result",
            headline=result.headline(now, view),
            footnote=result.footnote(now, view),
            placings=result.placings(now, view),
            voting=drawn["quiz"] != EMPTY,
        )
        drawn["next"], drawn["score"] = result.said(now, view), EMPTY
    else:
        drawn["jump"] = pub.jump_on_the_tv(view, narrator, faces.round_the_table(now))
        drawn["magic"] = _magic(view.options)
        drawn |= tv_middle.draw(view, narrator.names, drawn["middle"])
    return drawn


def _magic(options: Options) -> Part:
    """Each power once, with a card of every rank that has it."""
    cards: dict[str, tuple[str, ...]] = {}
    for card, power, _effect in house_rules.powers(options):
        cards[power] = (*cards.get(power, ()), card)
    return part("tv_magic", powers=tuple(cards.items())) if cards else EMPTY


@cache
def _sides(seats: int) -> Sides:
    """Clockwise round the oval from the bottom left, leaving the foot of the screen for the sentence."""
    if seats > felt.MOST_WITH_ELBOW_ROOM:
        return _along_three_sides(seats)
    first, last = (1.0, 2.0) if seats == 2 else (0.8, 2.2)
    angles = (pi * (first + (last - first) * seat / (seats - 1)) for seat in range(seats))
    return {seat: (round(100 * cos(angle)), round(100 * sin(angle))) for seat, angle in enumerate(angles)}


def _along_three_sides(seats: int) -> Sides:
    """Even angles would bunch a crowd at the ends of the oval."""
    down = (72, 16, -40) if seats > 8 else (55, -20)
    across = (-69, -23, 23, 69) if seats % 2 == 0 else (-58, 0, 58)
    places = [(-100, y) for y in down] + [(x, -100) for x in across] + [(100, y) for y in reversed(down)]
    return dict(enumerate(places))
