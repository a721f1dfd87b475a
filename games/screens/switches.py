"""The settings that one phone can change at a table."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec import Struct

from games import rules
from games.models import Speed
from games.room.scene import Scene, Viewer
from games.room.snapshot import RoomSnapshot
from games.screens.parts import EMPTY, Part, part
from games.table import pacing
from games.text.characters import as_offered, levels_for
from games.text.venues import VENUES


class Switch(Struct, frozen=True):
    title: str
    action: str
    choices: tuple[tuple[str, str], ...]  # value and label
    chosen: str
    hint: str = ""


def _speed(chosen: str) -> Switch:
    choices = (
        (Speed.SLOW.value, pgettext("speed", "Slow")),
        (Speed.NORMAL.value, pgettext("speed", "Normal")),
        (Speed.FAST.value, pgettext("speed", "Fast")),
    )
    return Switch(_("Speed"), "speed", choices, chosen)


def _helper(is_on: bool) -> Switch:
    choices = ("off", pgettext("the helper", "Off")), ("on", pgettext("the helper", "On"))
    # Translators: an aid that shows the cards you have seen.
    return Switch(_("Helper"), "helper", choices, "on" if is_on else "off")


def _timer(chosen: int) -> Switch:
    labels = (_("%(seconds)d s") % {"seconds": one} if one else pgettext("timer", "None") for one in pacing.TIMERS)
    return Switch(_("Timer"), "timer", tuple(zip(map(str, pacing.TIMERS), labels, strict=True)), str(chosen))


def _lock(is_locked: bool) -> Switch:
    choices = ("off", pgettext("a table", "Open")), ("on", pgettext("a table", "Locked"))
    return Switch(pgettext("a card table", "Table"), "lock", choices, "on" if is_locked else "off")


def draw(now: Scene, viewer: Viewer) -> Part:
    offered, table, hosting = [], now.in_play, now.is_host(viewer.member)
    if table and viewer.seats and not table.unaided:
        offered.append(_helper(any(table.seats[seat].helper for seat in viewer.seats)))
    if table and not table.room_id:
        offered.append(_speed(table.speed))
    if now.room and hosting:
        offered += _for_the_host(now, now.room)
    invite_key = now.room.invite_key if now.room and hosting else ""
    if not offered:
        return EMPTY
    return part("switches", switches=tuple(offered), may_stop=hosting and bool(table), invite_key=invite_key)


def _for_the_host(now: Scene, room: RoomSnapshot) -> list[Switch]:
    if now.table:
        offered = [_speed(room.speed)]
    else:
        counts = rules.seat_counts(room.game, room.options)
        sizes = tuple((str(size), str(size)) for size in counts if size >= len(room.line_up))
        is_limited = room.most_seats < rules.GAMES[room.game].SEATS[-1]
        limit = _("These rules have cards for up to %(most)d players.") % {"most": room.most_seats}
        offered = [
            Switch(_("Seats"), "size", sizes, str(max(room.size, len(room.line_up))), limit if is_limited else ""),
            Switch(_("Bots"), "level", tuple(levels_for(room.game).items()), as_offered(room.bot_level)),
        ]
        if venue := now.venue:
            numbers = tuple((one.level, str(one.number)) for one in VENUES)
            offered.append(Switch(_("Venue"), "venue", numbers, venue.level, str(venue.name)))
    return [*offered, _timer(room.timer), _lock(room.locked)]
