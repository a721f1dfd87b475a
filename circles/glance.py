"""One day in each of a player's circles, for Home, the daily result and the list of circles."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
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
    own = membership.of(player)
    if not own:
        return []
    everyone = list(Membership.objects.current().with_names().filter(circle__in=[one.circle_id for one in own]))
    found = weeks.results(everyone, day, day)[day]
    score_of = {who: result.score for who, result in found.items() if result.score is not None}
    by_circle = defaultdict(list)
    for member in everyone:
        by_circle[member.circle_id].append(member)
    return [_glance(one, by_circle[one.circle_id], score_of) for one in own]


def _glance(own: Membership, members: list[Membership], score_of: dict[UUID, int]) -> Glance:
    played = sorted((one for one in members if one.player_id in score_of), key=lambda one: score_of[one.player_id])
    in_order, mine = [score_of[one.player_id] for one in played], score_of.get(own.player_id)
    place = in_order.index(mine) + 1 if mine is not None and len(played) > 1 else None
    return Glance(own.circle, len(members), [one.face for one in played], place, in_order.count(mine or 0) > 1)
