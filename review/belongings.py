from django.db.models import F

from games.belongings import Belongings
from games.models import Player
from review.models import Mark


class Marks(Belongings):
    """A mark follows its seat, so there is nothing to merge or to forget."""

    def export(self, player: Player) -> dict[str, object]:
        marked = Mark.of(player.id).filter(decisions__gt=0).order_by("seat__table__active_at")
        return {"coach": list(marked.values("decisions", "sound", finished=F("seat__table__active_at")))}
