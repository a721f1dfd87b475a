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

# The coach weighs every decision. After a longer game the page does not wait for that, and fetches it once it is shown.
MOST_MOVES_COACHED_AT_ONCE = 800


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
    story, wants_coach = Story(table), "coach" in request.GET
    is_a_part = bool(request.htmx)  # type: ignore[attr-defined]
    context: dict[str, object] = {"reader": narrator.you, "may_retry": may_retry}
    if is_a_part and wants_coach:
        return render(request, "review/coach.html", context | _coach(story, narrator))
    asked = request.GET.get("at", "")[:6]
    at = min(int(asked), len(story.turns) - 1) if asked.isdecimal() else 0
    # A table holds every hand, so the template is given only these facts.
    about = {"is_open_book": table.is_open_book, "options": table.options}
    context |= {"table": about, "turn": turn.draw(story, at, narrator)}
    if is_a_part:
        return render(request, "review/turn.html", context)
    context |= _chart(story, narrator)
    if context["has_calls"] and narrator.you is not None:
        is_slow = len(story.rows) > MOST_MOVES_COACHED_AT_ONCE and not wants_coach
        context |= {"coach_follows": True} if is_slow else _coach(story, narrator)
    return render(request, "review/review.html", context | extra)


def _coach(story: Story, narrator: Narrator) -> dict[str, object]:
    """What the coach says. Each moment comes with the turn that it is about."""
    if narrator.you is None:
        return {}
    table, stood_in = story.table, story.stood_in_for(narrator.you)
    moments = coach.moments(table.deal, story.moves, narrator.you, narrator.names, stood_in, table.strategies)
    starts = [one.move for one in story.turns]
    return {
        "moments": [(moment, bisect_right(starts, moment.move) - 1) for moment in moments],
        "advice": advice.one_thing(story, narrator.you, narrator.names),
    }


def _chart(story: Story, narrator: Narrator) -> dict[str, object]:
    table, turns = story.table, story.turns
    counts = [[holding.count for holding in one.holdings] for one in turns]
    most = max(map(max, counts))
    return {
        "last": len(turns) - 1,
        "most": most,
        "has_calls": any(one.claim for one in turns),
        "lies": [
            {"at": str(x), "y": str(most - counts[x][one.claim.seat])}  # a template is slow to localise a number
            for x, one in enumerate(turns)
            if one.claim and turn.mark(table, one, narrator.you) == "away"
        ],
        "lines": [
            {
                "name": narrator.who(seat),
                "is_you": seat == narrator.you,
                "points": " ".join(f"{x},{most - held[seat]}" for x, held in enumerate(counts)),
                "dashes": DASHES[seat],
                "tally": tally,
                "lies_known": table.is_open_book or seat == narrator.you,
            }
            for seat, tally in enumerate(story.tallies)
        ],
    }
