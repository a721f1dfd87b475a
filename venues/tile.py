"""The road's tile on Home, and where Play now deals."""

from uuid import UUID

from games.text.venues import VENUES
from games.web import additions
from games.web.additions import Tile, home_tile
from venues import road

additions.PLAY_NOW.append(lambda player: road.deal(player, road.current(player.id)))


@home_tile
def for_home(player: UUID | None) -> Tile:
    won = road.won(player)
    facts = {"won": won, "next": VENUES[won] if won < len(VENUES) else None}
    return Tile("venues/tile.html", facts, comes_first=False, knows_you=won > 0)
