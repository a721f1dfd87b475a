"""The settings that one phone can change at a table."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec import Struct

from games import rules
from games.models import Speed
from games.room.scene import Scene, Viewer
from games.room.snapshot import RoomSnapshot
from games.screens.parts import EMPTY, Parts, part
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


def draw(now: Scene, viewer: Viewer) -> Parts:
    """During a game, Menu has those that are wanted often, and the host's others are with the people."""
    table, room = now.in_play, now.room if now.is_host(viewer.member) else None
    hosts = EMPTY
    if room:
        offered = (*(() if now.table else _for_the_lobby(now, room)), _timer(room.timer), _lock(room.locked))
        hosts = part(
            "switches", switches=offered, is_headed=bool(now.table), may_stop=bool(table), invite_key=room.invite_key
        )
    if now.table is None:
        return {"switches": hosts}
    often = []
    if table and viewer.seats and not table.unaided:
        often.append(_helper(any(table.seats[seat].helper for seat in viewer.seats)))
    if paced := room or (table if table and not table.room_id else None):
        often.append(_speed(paced.speed))
    in_menu = part("switches", switches=tuple(often), is_solo=now.room is None) if often else EMPTY
    return {"menu_switches": in_menu, "hosts_switches": hosts}


def _for_the_lobby(now: Scene, room: RoomSnapshot) -> list[Switch]:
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
    return offered
