from circles import membership
from circles.models import Circle, Membership
from games.belongings import Belongings
from games.models import Player


class Circles(Belongings):
    models = (Membership,)

    def merge(self, source: Player, target: Player) -> None:
        """Nothing is lost, even if that makes more circles than one person may join."""
        for circle in _locked(source):
            both = list(circle.memberships.current().filter(player__in=[source, target]))
            if len(both) == 2:
                earlier, later = both
                later.delete()
                earlier.told = earlier.told or later.told
                earlier.save()
        source.circle_memberships.update(player=target)

    def export(self, player: Player) -> dict[str, object]:
        # A circle that they have left may have been renamed since.
        stays = [
            {
                "circle": None if one.left_on else one.circle.name,
                "name": one.name,
                "joined": one.joined_on,
                "left": one.left_on,
            }
            for one in player.circle_memberships.select_related("circle")
        ]
        return {"circles": stays}

    def forget(self, player: Player) -> None:
        for circle in _locked(player):
            circle.memberships.filter(player=player).delete()
            membership.close_if_empty(circle.id)


def _locked(player: Player) -> list[Circle]:
    """Call this before locking a room: making a table a circle takes players, then the circle, then the room."""
    membership.lock_players(player.id)
    theirs = player.circle_memberships.values("circle")
    return list(Circle.objects.select_for_update().filter(id__in=theirs).order_by("id"))
