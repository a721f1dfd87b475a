"""How a person or a character is pictured."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.room.scene import Scene
from games.room.snapshot import MemberSnapshot
from games.table.snapshot import SeatSnapshot
from games.text import names
from games.text.caching import cached_by_language
from games.text.characters import CHARACTERS, LEVELS
from games.text.venues import BY_LEVEL


class Face(Struct, frozen=True, cache_hash=True, gc=False):
    name: str
    character: str = ""
    portrait: str = ""
    note: str = ""
    absent: bool = False
    gestures: bool = False  # so it is drawn large enough to read

    @property
    def picture(self) -> str:
        return self.character or self.portrait

    @property
    def has_long_word(self) -> bool:
        return any(len(word) > 7 for word in self.name.split())

    @property
    def initial(self) -> str:
        """For someone who came when every portrait was taken."""
        return names.initial(self.name)


def of_seat(seat: SeatSnapshot, away: bool = False) -> Face:
    if seat.character:
        at_a_venue = seat.level in BY_LEVEL  # which the table's own look already says
        return Face(seat.name, seat.character, note="" if at_a_venue else str(LEVELS[seat.level]), gestures=at_a_venue)
    absence = _("Bot playing") if seat.level else _("Away") if away else ""
    note = absence or (_("Helper on") if seat.helper else "")
    return Face(names.shown(seat.name), "", seat.portrait, note, bool(absence))


def round_the_table(now: Scene) -> tuple[Face, ...]:
    assert now.table
    return _of_seats(now.table.seats, tuple(map(now.is_away, range(len(now.table.seats)))))


@cached_by_language(4096)
def _of_seats(seats: tuple[SeatSnapshot, ...], away: tuple[bool, ...]) -> tuple[Face, ...]:
    return tuple(map(of_seat, seats, away))


@cached_by_language(4096)
def of_member(member: MemberSnapshot) -> Face:
    note = _("Away") if member.away else ""
    return Face(member.name, "", member.portrait, note, member.away)


def of_character(character: str) -> Face:
    return Face(CHARACTERS[character], character)
