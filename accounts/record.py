"""One player's record: games, wins, bluffs and calls. Practice games are left out."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Case, Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy

from accounts import decision_line
from accounts.tasks import store_tallies
from games import rules
from games.models import Seat
from games.models.kinds import KINDS
from games.table import pauses
from games.table.history import Story
from games.text import house_rules
from games.text.characters import LEVELS, as_offered

MOST_GAMES = 5  # tallied while the page waits
PEOPLE = gettext_lazy("With people")


@dataclass
class Rate:
    successes: int = 0
    tries: int = 0

    def add(self, successes: int, tries: int = 1) -> None:
        self.successes += successes
        self.tries += tries

    @property
    def percent(self) -> int:
        return round(100 * self.successes / self.tries) if self.tries else 0


def of(player: UUID | None) -> dict[str, object]:
    wins, bluffs, calls = Rate(), Rate(), Rate()
    by_game: dict[str, dict[str, Rate]] = defaultdict(lambda: defaultdict(Rate))
    seats = Seat.objects.that_count().filter(player__in=[player])
    _tally_the_latest(seats)
    uncounted = 0
    for group in _totals(seats):
        wins.add(group["wins"], group["games"])
        by_game[group["table__game"]][str(_opposition(group))].add(group["wins"], group["games"])
        bluffs.add(group["lies"] - group["caught"], group["lies"])
        calls.add(group["right_calls"], group["right_calls"] + group["wrong_calls"])
        uncounted += group["uncounted"]
    order = [str(name) for name in (*LEVELS.values(), *(kind.listed_as for kind in KINDS.values()), PEOPLE)]
    games = {
        house_rules.game_name(key): [(level, by_game[key][level]) for level in order if level in by_game[key]]
        for key in rules.GAMES
        if key in by_game
    }
    line = decision_line.of(player)
    calls_line = decision_line.of_calls(seats)
    return {
        "wins": wins,
        "bluffs": bluffs,
        "calls": calls,
        "games": games,
        "uncounted": uncounted,
        "line": line,
        "calls_line": calls_line,
    }


def _tally_the_latest(seats: QuerySet[Seat]) -> None:
    """So that the game that has just ended need not wait for the job that follows it."""
    latest = seats.filter(tally__isnull=True, table__unread=True).select_related("table").order_by("-id")[:MOST_GAMES]
    for seat in pauses.between(latest):
        store_tallies(Story(seat.table))


def _totals(seats: QuerySet[Seat]) -> list[Any]:
    """By game and opponents. The database adds them up, which leaves the interpreter free for live tables."""
    others = Seat.objects.filter(table=OuterRef("table_id")).exclude(id=OuterRef("id"))
    strength = Case(*(When(level=level, then=rank) for rank, level in enumerate(LEVELS)), default=len(LEVELS))
    groups = seats.order_by().values(
        "table__game",
        "table__kind",
        with_people=Exists(others.filter(character="")),
        strongest=Subquery(others.exclude(character="").order_by(strength.desc()).values("level")[:1]),
    )
    sums = {
        name: Sum(Cast(KT(f"tally__{name}"), IntegerField()), default=0)
        for name in ("lies", "caught", "right_calls", "wrong_calls")
    }
    wins, uncounted = Count("id", filter=Q(won=True)), Count("id", filter=Q(tally__isnull=True, table__unread=True))
    return list(groups.annotate(games=Count("id"), wins=wins, uncounted=uncounted, **sums))


def _opposition(group: dict[str, Any]) -> object:
    """People if there were any others, then In character if any bot was, and otherwise the strongest bot."""
    if listed_as := KINDS[group["table__kind"]].listed_as:
        return listed_as
    return PEOPLE if group["with_people"] else LEVELS[as_offered(group["strongest"])]
