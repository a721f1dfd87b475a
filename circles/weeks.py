"""A circle's weekly points. A week runs from Monday's deal to Sunday's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from uuid import UUID

from circles.models import Membership
from daily import attempts, days, scores, standings
from daily.models import Attempt, Deal

FOR_PLAYING = 2
FOR_GOING_OUT = 1
FOR_THE_BEST = 1
DAYS_THAT_COUNT = 6

WEEK = 7 * days.DAY


class Result(NamedTuple):
    deal: int  # its number
    score: int | None  # none while the try is being played
    finished: bool


Results = dict[date, dict[UUID, Result]]


@dataclass
class Day:
    date: date
    result: Result | None = None
    points: int = 0
    is_best: bool = False
    is_spare: bool = False  # the seventh best, which is not added

    @property
    def score(self) -> int | None:
        return self.result.score if self.result else None


@dataclass
class Row:
    member: Membership
    days: list[Day]
    points: int = 0
    place: int = 0


@dataclass
class Week:
    monday: date
    rows: list[Row] = field(default_factory=list)  # best first

    @property
    def dates(self) -> list[date]:
        return [self.monday + number * days.DAY for number in range(7)]

    @property
    def sunday(self) -> date:
        return self.dates[-1]

    @property
    def is_over(self) -> bool:
        return days.has_closed(self.sunday)

    @property
    def leaders(self) -> list[Row]:
        """There are none without a point, or without someone to beat."""
        return [row for row in self.rows if row.place == 1 and row.points] if len(self.rows) > 1 else []


def monday_of(day: date) -> date:
    return day - day.weekday() * days.DAY


def this_monday() -> date:
    return monday_of(days.today())


def results(members: Sequence[Membership], first: date, last: date) -> Results:
    """Their counted tries on those days, less any that an admin has struck."""
    players = {member.player_id for member in members}
    deals = Deal.objects.filter(day__range=(first, last)).values_list("id", "day", "number")
    days_and_numbers = {deal_id: (day, number) for deal_id, day, number in deals}
    attempts.score_among(Attempt.objects.filter(player__in=players))
    tries = standings.in_the_running().filter(player__in=players, deal__in=days_and_numbers)
    found: Results = defaultdict(dict)
    for player, deal_id, score, finished in tries.values_list("player_id", "deal_id", "score", "finished"):
        day, number = days_and_numbers[deal_id]
        found[day][player] = Result(number, score, finished)
    return found


def taking_part(day: date, members: Sequence[Membership]) -> list[Membership]:
    """In that day's week. Whoever joined by its end brings all of it, and whoever left during it takes it away."""
    sunday = Week(monday_of(day)).sunday
    stays = [one for one in members if one.joined_on <= sunday and (not one.left_on or one.left_on > sunday)]
    # After a sign-in, one player can have two stays. The one that has not ended speaks for them.
    return list({one.player_id: one for one in sorted(stays, key=lambda one: one.left_on is None)}.values())


def week_of(monday: date, members: Sequence[Membership], found: Results) -> Week:
    week = Week(monday)
    dates = week.dates
    for member in taking_part(monday, members):
        week.rows.append(Row(member, [Day(day, found[day].get(member.player_id)) for day in dates]))
    for everyones in zip(*(row.days for row in week.rows), strict=True):
        _award(everyones)
    for row in week.rows:
        best_first = sorted(row.days, key=lambda day: -day.points)
        row.points = sum(day.points for day in best_first[:DAYS_THAT_COUNT])
        for day in best_first[DAYS_THAT_COUNT:]:
            day.is_spare = day.points > 0
    week.rows.sort(key=lambda row: (-row.points, row.member.id))
    totals = [row.points for row in week.rows]
    for row in week.rows:
        row.place = totals.index(row.points) + 1
    return week


def _award(everyones: Sequence[Day]) -> None:
    scored = [(day, day.score) for day in everyones if day.score is not None]
    best = min((score for _, score in scored if score < scores.UNFINISHED), default=None)
    for day, score in scored:
        day.is_best = score == best
        day.points = FOR_PLAYING + FOR_GOING_OUT * scores.is_win(score) + FOR_THE_BEST * day.is_best
