"""The review's page, for someone who was at the table or for a guest."""

from bisect import bisect_right
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.models import Table
from games.screens.faces import Face
from games.table.history import Story
from games.table.snapshot import of_table
from games.text import names
from games.text.narration import Narrator
from review import advice, coach, turn

# So that lines are told apart without colour.
DASHES = ("", "7 4", "2 4", "12 4 2 4", "14 6", "4 8", "8 3 2 3 2 3", "20 4", "1 7", "4 3 10 3")


class WayBack(NamedTuple):
    address: str
    words: str


def as_a_guest(request: HttpRequest, table: Table, player: Face, way_back: WayBack) -> HttpResponse:
    """Someone else's solo game, under the name that the guest knows them by. It gives away no address of theirs."""
    [seat], bots = [one for one in table.seated if not one.level], [one for one in table.seated if one.level]
    seat.name, seat.portrait = names.apart_from(player.name, (bot.name for bot in bots)), player.portrait
    title = _("%(name)s’s game: %(game)s") % {"name": names.in_sentence(seat.name), "game": table.heading}
    return draw(request, table, Narrator(of_table(table).names, None), {"title": title, "way_back": way_back})


def draw(
    request: HttpRequest, table: Table, narrator: Narrator, extra: dict[str, object], may_retry: bool = False
) -> HttpResponse:
    story = Story(table)
    asked = request.GET.get("at", "")[:6]
    at = min(int(asked), len(story.turns) - 1) if asked.isdecimal() else 0
    # A table holds every hand, so the template is given only these facts.
    about = {"is_open_book": table.is_open_book, "options": table.options}
    context: dict[str, object] = {"table": about, "turn": turn.draw(story, at, narrator)}
    context |= {"reader": narrator.you, "may_retry": may_retry}
    if request.htmx:  # type: ignore[attr-defined]
        return render(request, "review/turn.html", context)
    context |= _chart(story, narrator) | {"moments": _moments(story, narrator)}
    if context["moments"] and narrator.you is not None:
        context["advice"] = advice.one_thing(story, narrator.you, narrator.names)
    return render(request, "review/review.html", context | extra)


def _moments(story: Story, narrator: Narrator) -> list[tuple[object, int]]:
    """What the coach says, each with the turn that it is about."""
    if narrator.you is None:
        return []
    table, stood_in = story.table, story.stood_in_for(narrator.you)
    moments = coach.moments(table.deal, story.moves, narrator.you, narrator.names, stood_in, table.strategies)
    starts = [one.move for one in story.turns]
    return [(moment, bisect_right(starts, moment.move) - 1) for moment in moments]


def _chart(story: Story, narrator: Narrator) -> dict[str, object]:
    table, turns = story.table, story.turns
    most = max(holding.count for one in turns for holding in one.holdings)
    return {
        "last": len(turns) - 1,
        "most": most,
        "has_calls": any(one.claim for one in turns),
        "lies": [
            {"at": x, "y": most - one.holdings[one.claim.seat].count}
            for x, one in enumerate(turns)
            if one.claim and turn.mark(table, one, narrator.you) == "away"
        ],
        "lines": [
            {
                "name": narrator.who(seat),
                "is_you": seat == narrator.you,
                "points": " ".join(f"{x},{most - one.holdings[seat].count}" for x, one in enumerate(turns)),
                "dashes": DASHES[seat],
                "tally": tally,
                "lies_known": table.is_open_book or seat == narrator.you,
            }
            for seat, tally in enumerate(story.tallies)
        ],
    }
