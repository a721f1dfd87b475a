"""One player's record: games, wins, bluffs and calls. Practice games are left out."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Case, Count, Exists, F, IntegerField, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts import decision_line, tallies
from games import rules
from games.models import Seat, Table
from games.text import house_rules
from games.text.characters import LEVELS

DUELS = gettext_lazy("Duels")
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
    seats = _that_count(player)
    tallies.store_some(seats)
    uncounted = 0
    for group in _totals(seats):
        wins.add(group["wins"], group["games"])
        by_game[group["table__game"]][str(_opposition(group))].add(group["wins"], group["games"])
        bluffs.add(group["lies"] - group["caught"], group["lies"])
        calls.add(group["right_calls"], group["right_calls"] + group["wrong_calls"])
        uncounted += group["uncounted"]
    order = [str(name) for name in (*LEVELS.values(), DUELS, PEOPLE)]
    games = {
        house_rules.game_name(key): [(level, by_game[key][level]) for level in order if level in by_game[key]]
        for key in rules.GAMES
        if key in by_game
    }
    line = decision_line.of(player)
    return {"wins": wins, "bluffs": bluffs, "calls": calls, "games": games, "uncounted": uncounted, "line": line}


def _that_count(player: UUID | None) -> QuerySet[Seat]:
    """Their seats at finished games for which `Table.is_practice` is false."""
    if player is None:
        return Seat.objects.none()
    in_time = Q(table__secret_until__gt=timezone.now()) | Q(table__secret_until__gt=F("table__asked_at"))
    counts = ~Q(table__kind__in=[Table.Kind.SCORED, Table.Kind.PRACTICE]) | Q(in_time, table__kind=Table.Kind.SCORED)
    return Seat.objects.filter(counts, player=player, table__phase=Table.Phase.OVER)


def _totals(seats: QuerySet[Seat]) -> list[Any]:
    """By game and opponents. The database adds them up, which leaves the interpreter free for live tables."""
    others = Seat.objects.filter(table=OuterRef("table_id")).exclude(id=OuterRef("id"))
    strength = Case(*(When(level=level, then=rank) for rank, level in enumerate(LEVELS)), default=-1)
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
    wins, uncounted = Count("id", filter=Q(won=True)), Count("id", filter=Q(tally__isnull=True))
    return list(groups.annotate(games=Count("id"), wins=wins, uncounted=uncounted, **sums))


def _opposition(group: dict[str, Any]) -> object:
    """People if there were any others, then In character if any bot was, and otherwise the strongest bot."""
    if group["table__kind"] == Table.Kind.DUEL:
        return DUELS
    return PEOPLE if group["with_people"] else LEVELS[group["strongest"]]
