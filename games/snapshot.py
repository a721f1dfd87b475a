"""A table at one moment, small enough to send to every consumer. It holds secrets and stays on the server."""

from uuid import UUID

from msgspec import Struct

from games import rules
from games.models import Table


class Sitter(Struct, frozen=True):
    player: UUID | None
    name: str
    character: str
    level: str


class Snapshot(Struct, frozen=True):
    id: str
    version: int
    speed: str
    seats: tuple[Sitter, ...]
    state: rules.State

    def seat_of(self, player: UUID | None) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if player and seat.player == player), None)

    def admits(self, player: UUID | None) -> bool:
        return self.seat_of(player) is not None


def snapshot_of(table: Table) -> Snapshot:
    assert table.state
    seats = tuple(Sitter(seat.player_id, seat.name, seat.character, seat.level) for seat in table.seated)
    return Snapshot(table.id, table.version, table.speed, seats, table.state)


def load(table_id: str) -> Snapshot | None:
    table = Table.objects.defer("deal").filter(id=table_id).first()
    return snapshot_of(table) if table else None
