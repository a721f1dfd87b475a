"""The TV: the view with no seat, whoever's browser it is."""

from math import cos, pi, sin
from uuid import UUID

from games import rules
from games.screens import company, felt
from games.screens.parts import EMPTY, Parts, part, text
from games.snapshot import Snapshot

SLOTS = (
    *("version", "rematch", "invite", "people", "notices", *(f"seat{place}" for place in range(felt.MOST_SEATS))),
    *("middle", "earlier", "say", "timer", "result"),
)


def admits(table: Snapshot, player: UUID | None) -> bool:
    return table.family


def draw(table: Snapshot, player: UUID | None, origin: str) -> Parts:
    drawn = dict.fromkeys(SLOTS, EMPTY) | {
        "version": text(str(table.version)),
        "rematch": text(table.rematch or ""),
        "invite": company.invite("tv_invite", table, origin),
        "notices": felt.notices(table),
    }
    if table.state is None:
        return drawn | {"people": company.people("tv_people", table, None)}
    view = rules.view(table.state, None)
    drawn |= felt.draw(table, view, _sides(len(table.seats)), round_the_table=True)
    if view.result:
        headline = felt.narrator_for(table, None).what_next(view)
        drawn["result"] = part("tv_result", headline=headline, placings=felt.placings(table, view))
    return drawn


def _sides(seats: int) -> felt.Sides:
    """Clockwise round the oval from the bottom left, leaving the foot of the screen for the sentence."""
    angles = (pi * (0.80 + 1.40 * seat / (seats - 1)) for seat in range(seats))
    return {seat: (round(100 * cos(angle)), round(100 * sin(angle))) for seat, angle in enumerate(angles)}
