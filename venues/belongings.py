from django.db.models import Sum

from games.belongings import Belongings
from games.models import Player
from games.room import quiz
from venues import notebook, road
from venues.models import Progress


class Venues(Belongings):
    """Notes follow their seats."""

    models = (Progress,)

    def merge(self, source: Player, target: Player) -> None:
        """The account keeps whichever has won more venues."""
        if won := road.won(source.id):
            road.raise_to(target.id, won)

    def export(self, player: Player) -> dict[str, object]:
        quiz.sit_out(player.id)
        notes = notebook.stored(player.id).values("level", "character", "gesture").order_by("level", "character")
        notes = notes.annotate(seen=Sum("times"), with_a_lie=Sum("lies"))
        return {"venues": {"won": road.won(player.id), "notebook": list(notes)}}

    def forget(self, player: Player) -> None:
        notebook.stored(player.id).delete()  # a family's game outlives them, and so would its notes
