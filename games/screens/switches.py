"""The settings that one phone can change at a table."""

from uuid import UUID

from django.utils.translation import gettext as _
from msgspec import Struct

from games import rules
from games.models import Speed
from games.room.scene import Scene
from games.room.snapshot import RoomSnapshot
from games.screens.parts import EMPTY, Part, part
from games.table import pacing
from games.text.characters import levels_for


class Switch(Struct, frozen=True):
    title: str
    action: str
    choices: tuple[tuple[str, str], ...]  # value and label
    chosen: str
    hint: str = ""


SPEEDS = tuple((speed.value, speed.name.title()) for speed in Speed)
TIMERS = tuple((str(seconds), f"{seconds} s" if seconds else "None") for seconds in pacing.TIMERS)
ON_OR_OFF = (("off", "Off"), ("on", "On"))
LOCKS = (("off", "Open"), ("on", "Locked"))


def draw(now: Scene, player: UUID | None) -> Part:
    offered, table, hosting = [], now.in_play, now.is_host(player)
    if table and (seat := table.seat_of(player)) is not None and not table.unaided:
        offered.append(Switch("Helper", "helper", ON_OR_OFF, "on" if table.seats[seat].helper else "off"))
    if table and not table.room_id:
        offered.append(Switch("Speed", "speed", SPEEDS, table.speed))
    if now.room and hosting:
        offered += _for_the_host(now, now.room)
    return part("switches", switches=tuple(offered), may_stop=hosting and bool(table)) if offered else EMPTY


def _for_the_host(now: Scene, room: RoomSnapshot) -> list[Switch]:
    if now.table:
        offered = [Switch("Speed", "speed", SPEEDS, room.speed)]
    else:
        sizes = tuple((str(size), str(size)) for size in rules.seat_counts(room.game, room.options))
        is_limited = room.most_seats < rules.GAMES[room.game].SEATS[-1]
        limit = _("These rules have cards for up to %(most)d players.") % {"most": room.most_seats}
        offered = [
            Switch("Seats", "size", sizes, str(max(room.size, len(room.line_up))), limit if is_limited else ""),
            Switch("Bots", "level", tuple(levels_for(room.game).items()), room.bot_level),
        ]
    return [
        *offered,
        Switch("Timer", "timer", TIMERS, str(room.timer)),
        Switch("Table", "lock", LOCKS, "on" if room.locked else "off"),
    ]
