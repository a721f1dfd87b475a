"""A table at one moment, small enough to send to every consumer. It holds secrets and stays on the server."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils.functional import cached_property
from msgspec import Struct

from games import rules
from games.models import Table
from games.models.kinds import KINDS, Heading, Kind
from games.table import pacing
from games.text.caching import cached_by_language
from games.text.names import in_sentence, shown


class SeatSnapshot(Struct, frozen=True, cache_hash=True, gc=False):
    id: int
    player: UUID | None
    member: int | None
    name: str
    portrait: str
    character: str
    level: str
    shared: bool
    learning: bool
    helper: bool
    won: bool

    @property
    def is_covered(self) -> bool:
        return bool(self.level and not self.character)


class TableSnapshot(Struct, frozen=True, dict=True):
    id: str
    room_id: str | None
    version: int
    move_count: int
    phase: str
    heading: Heading
    unaided: bool
    open_book: bool
    rules_name: str
    speed: str
    timer: int  # seconds for the open decision
    seats: tuple[SeatSnapshot, ...]
    state: rules.State
    asked_at: datetime
    cover_at: datetime | None
    stalled: bool
    long_stalled: bool

    @property
    def kind(self) -> Kind:
        return KINDS[self.heading.kind]

    @property
    def in_play(self) -> bool:
        return self.phase == Table.Phase.PLAYING

    @property
    def allows_hints(self) -> bool:
        return not self.room_id and not self.unaided

    @property
    def names(self) -> tuple[str, ...]:
        """As they go in a sentence."""
        return _in_sentences(tuple([seat.name for seat in self.seats]))

    def seat_of(self, player: UUID | None) -> int | None:
        return self._numbers.get(player)

    def seat_held_by(self, member: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.member == member), None)

    @cached_property
    def _numbers(self) -> dict[UUID | None, int]:
        # After a sign-in, one player can have two seats in a finished game. The first is theirs to read it from.
        return {seat.player: number for number, seat in reversed(list(enumerate(self.seats))) if seat.player}


@cached_by_language(4096)
def _in_sentences(stored: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(in_sentence(shown(name)) for name in stored)


def of_table(table: Table) -> TableSnapshot:
    unaided = table.is_unaided
    return TableSnapshot(
        id=table.id,
        room_id=table.room_id,
        version=table.version,
        move_count=table.move_count,
        phase=table.phase,
        heading=table.heading,
        unaided=unaided,
        open_book=table.is_open_book,
        rules_name=table.rules_name,
        speed=table.speed,
        timer=table.timer and pacing.allowed(table, timedelta(seconds=table.timer)).seconds,
        seats=tuple(
            SeatSnapshot(
                id=seat.id,
                player=seat.player_id,
                member=seat.member_id,
                name=seat.name,
                portrait=seat.portrait,
                character=seat.character,
                level=seat.level,
                shared=seat.shared,
                learning=seat.learning,
                helper=seat.helper and not unaided,
                won=seat.won,
            )
            for seat in table.seated
        ),
        state=table.state,
        asked_at=table.asked_at,
        cover_at=pacing.cover_at(table),
        stalled=pacing.has_waited(table, pacing.PATIENCE),
        long_stalled=pacing.has_waited(table, pacing.LONG_PATIENCE),
    )
