"""The duels' tile on Home."""

from uuid import UUID

from duels import progress
from duels.kinds import DUEL
from duels.rivals import LADDER
from games.models import Table
from games.web.additions import Tile, home_tile


@home_tile
def for_home(player: UUID | None) -> Tile:
    beaten = progress.of(player).beaten
    rival = LADDER[beaten] if beaten < len(LADDER) else None
    has_begun = bool(player) and Table.objects.filter(kind=DUEL.key, seats__player=player).exists()
    return Tile("duels/tile.html", {"rival": rival, "has_begun": has_begun}, comes_first=has_begun and bool(rival))
