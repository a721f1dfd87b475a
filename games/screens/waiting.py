"""What a phone offers when it has no cards to play: in the lobby, at a result, or while watching."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import Request
from games.room import codes
from games.room.scene import Scene, Viewer
from games.room.snapshot import MemberSnapshot, RoomSnapshot
from games.rules import SeatView
from games.screens import asks
from games.text.match_words import MATCH_WORDS
from games.text.names import in_sentence


class Panel(Struct, frozen=True):
    words: str = ""
    buttons: tuple[tuple[str, str], ...] = ()  # label and action; the first is the main one
    ask_at: str = ""  # the page where a seat can be asked for
    match_word: str = ""


def in_the_lobby(now: Scene, room: RoomSnapshot, viewer: Viewer) -> Panel:
    member = viewer.member
    assert member
    if now.may_keep_things_moving(viewer.member):
        return Panel(asks.why_you_may(now, viewer), ((_("Start game"), "start"),))
    if not member.plays:
        return _watching(now, room, member)
    waiting = _("Waiting for %(name)s to start.") % _host(room)
    return Panel(waiting, () if member.ready else ((_("I’m ready"), "ready"),))


def at_the_result(now: Scene, room: RoomSnapshot, viewer: Viewer) -> Panel:
    member = viewer.member
    assert member
    again, next_game = (_("Play again"), "again"), (_("Next game"), "lobby")
    if now.may_keep_things_moving(viewer.member):
        assert now.table
        if any(other.gone_home and now.table.seat_held_by(other.id) is not None for other in room.players):
            return Panel(_("Not everyone is here yet. Next game shows the code, so that they can join."), (next_game,))
        return Panel(asks.why_you_may(now, viewer), (again, next_game))
    if not member.plays:
        return _watching(now, room, member)
    return Panel(_("Waiting for %(name)s.") % _host(room)) if member.ready else Panel("", (again,))


def in_a_solo_game(view: SeatView) -> Panel | None:
    return Panel("", ((_("Skip to the result"), "finish"),)) if view.seat in view.out else None


def during_a_game(now: Scene, room: RoomSnapshot, viewer: Viewer) -> Panel | None:
    """Nothing, for someone who is playing their own cards."""
    member, table = viewer.member, now.table
    assert member
    assert table
    seat = viewer.seat
    if seat is None:
        return _watching(now, room, member)
    if table.seats[seat].level and seat not in table.state.out:
        return Panel(_("A bot is playing for you."), ((_("Take my seat back"), "back"),))
    return None


def _watching(now: Scene, room: RoomSnapshot, member: MemberSnapshot) -> Panel:
    request = room.request_of(member.player)
    if request and request.is_unanswered and not request.added:
        return Panel(asks.waiting_for(now, request), match_word=str(MATCH_WORDS[request.word]))
    ask_at = codes.invite_path(room.code, room.invite_key) + "&ask"
    if member.plays:
        return Panel(_("You will play in the next game."), ask_at=ask_at if now.free_seats else "")
    if request and request.status == Request.Status.REFUSED:
        return Panel(_("The answer was no, but you are welcome to watch."), ask_at=ask_at)
    return Panel(_("You are watching."), ask_at=ask_at)


def _host(room: RoomSnapshot) -> dict[str, str]:
    assert room.acting_host
    return {"name": in_sentence(room.acting_host.name)}
