"""One day in each of a player's circles, for Home, the daily result and the list of circles."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import chain
from uuid import UUID

from circles import membership, weeks
from circles.models import Circle, Membership
from games.screens.faces import Face


@dataclass
class Glance:
    circle: Circle
    people: int
    played: list[Face]  # those with a score, best first
    place: int | None  # the player's own, if they have a score and someone to compare with
    is_shared: bool


def at_circles(player: UUID | None, day: date) -> list[Glance]:
    """Of the circles that they were in that week, with the same people as in the week's table."""
    own = membership.of(player)
    if not own:
        return []
    stays = defaultdict(list)
    for stay in Membership.objects.with_names().filter(circle__in=[one.circle_id for one in own]):
        stays[stay.circle_id].append(stay)
    members = {circle: weeks.taking_part(day, theirs) for circle, theirs in stays.items()}
    found = weeks.results(list(chain(*members.values())), day, day)[day]
    score_of = {who: result.score for who, result in found.items() if result.score is not None}
    were_in = {circle for circle, theirs in members.items() if any(one.player_id == player for one in theirs)}
    return [_glance(one, members[one.circle_id], score_of) for one in own if one.circle_id in were_in]


def _glance(own: Membership, members: list[Membership], score_of: dict[UUID, int]) -> Glance:
    played = sorted((one for one in members if one.player_id in score_of), key=lambda one: score_of[one.player_id])
    in_order, mine = [score_of[one.player_id] for one in played], score_of.get(own.player_id)
    place = in_order.index(mine) + 1 if mine is not None and len(played) > 1 else None
    return Glance(own.circle, len(members), [one.face for one in played], place, in_order.count(mine or 0) > 1)
