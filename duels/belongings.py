from duels import progress
from duels.models import Progress
from duels.rivals import LADDER
from games.belongings import Belongings
from games.models import Player


class Duels(Belongings):
    models = (Progress,)

    def merge(self, source: Player, target: Player) -> None:
        """The account keeps whichever has beaten more rivals, with its card back."""
        if (brought := progress.of(source.id)).beaten:
            progress.raise_to(target.id, brought.beaten, brought.card_back)

    def export(self, player: Player) -> dict[str, object]:
        own = progress.of(player.id)
        return {"duels": {"beaten": [rival.key for rival in LADDER[: own.beaten]], "card_back": own.card_back or None}}
