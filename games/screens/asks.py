"""What a phone is asked to settle: requests to join, and seats that are holding the game up."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import Notice, Request
from games.room.scene import Scene, Viewer
from games.room.snapshot import MemberSnapshot, RequestSnapshot, RoomSnapshot
from games.screens.parts import EMPTY, Part, part
from games.table.snapshot import TableSnapshot
from games.text import notices
from games.text.match_words import MATCH_WORDS
from games.text.names import in_sentence


class Ask(Struct, frozen=True):
    words: str
    buttons: tuple[tuple[str, str], ...]  # label and action
    match_word: str = ""


def draw(now: Scene, room: RoomSnapshot, viewer: Viewer) -> Part:
    reader = viewer.member
    if reader is None or not (room.requests or now.holding_up or room.has_unsettled_moves):
        return EMPTY
    found = [ask for one in room.requests if (ask := _request(now, room, one, reader))]
    found += _moves_to_settle(room, reader)
    if (table := now.in_play) and now.may_keep_things_moving(viewer.member):
        found += [_hold_up(now, table, seat) for seat in now.holding_up if seat not in viewer.seats]
    return part("asks", asks=tuple(found), why=why_you_may(now, viewer)) if found else EMPTY


def why_you_may(now: Scene, viewer: Viewer) -> str:
    """For someone who is not the host, and has one of the host's buttons."""
    host = now.room and now.room.member(now.room.host_id)
    if not host or not now.may_keep_things_moving(viewer.member):
        return ""
    if host == viewer.member:
        return (
            "" if now.is_host(viewer.member) else _("The host’s controls come back five minutes after your seat moved.")
        )
    if now.is_host(viewer.member):
        said = _("%(name)s has been away for a while, so you are standing in as host.")
    elif host.away:
        said = _("%(name)s, the host, is away, so you can keep things moving.")
    else:
        said = _("%(name)s, the host, is taking a while, so you can keep things moving.")
    return said % {"name": in_sentence(host.name)}


def waiting_for(now: Scene, request: RequestSnapshot) -> str:
    """What the person who asked is told."""
    if request.status == Request.Status.QUEUED:
        return _("It comes back here when this game ends.")
    if (holder := now.must_agree(request)) and request.added:
        return _("Waiting for %(name)s to say yes.") % {"name": in_sentence(holder.name)}
    if holder:
        return _("That seat is open in another browser. Agree there, or close it.")
    assert now.room
    backer = now.room.member(request.backer)
    here = [one for one in now.deciders(request) if not one.away and not (backer and one.player == backer.player)]
    if request.backer and here:
        return _("One player has said yes. Waiting for %(name)s to say so too.") % {"name": in_sentence(here[0].name)}
    if request.backer:
        return _("One guest’s word cannot show you the cards, so you will play in the next game.")
    if not here:
        return _("Only a player at the table can say yes, and nobody is here just now.")
    return _("Waiting for %(name)s to say yes.") % {"name": in_sentence(here[0].name)}


def _request(now: Scene, room: RoomSnapshot, request: RequestSnapshot, reader: MemberSnapshot) -> Ask | None:
    if request.player == reader.player and (request.added or request.status == Request.Status.QUEUED):
        return _own_request(now, request, reader)
    if not request.is_unanswered:
        return None
    yes, no = f"approve:{request.id}", f"refuse:{request.id}"
    word = "" if request.added else str(MATCH_WORDS[request.word])  # the room knows whose device that is
    decides, must_agree = now.may_decide(request, reader.player), now.must_agree(request)
    holder, backer = room.member(request.member), room.member(request.backer)
    if holder and holder.player == reader.player and (decides or must_agree):
        if request.added or len(room.on_device(reader.player)) > 1:
            return Ask(_what_is_asked(now, room, request), ((_("Yes, move the seat"), yes), (_("No"), no)), word)
        buttons = ((_("Yes, move my seat"), yes), (_("No"), no))
        return Ask(_("Another browser is asking for your seat. Is that you?"), buttons, word)
    if not decides or request.player == reader.player or (backer and backer.player == reader.player):
        return None
    if must_agree and request.added:
        return None  # it is asked here once they have agreed
    if must_agree:
        said = _("Another browser is asking for %(name)s’s seat. %(name)s is here, so must agree first.")
        return Ask(said % {"name": in_sentence(must_agree.name)}, ((_("Refuse"), no),), word)
    return Ask(_what_is_asked(now, room, request), ((_("Approve"), yes), (_("Refuse"), no)), word)


def _own_request(now: Scene, request: RequestSnapshot, reader: MemberSnapshot) -> Ask:
    """A device that is at the table has asked for someone to share it."""
    stop = f"stop_asking:{request.id}"
    if request.status == Request.Status.REFUSED:
        return Ask(_("The answer was no."), ((_("Close"), stop),))
    assert now.room
    has_said_yes = now.room.member(request.backer) in now.room.on_device(reader.player)
    if (
        request.is_unanswered
        and now.may_decide(request, reader.player)
        and not (has_said_yes or now.must_agree(request))
    ):
        holder = now.room.member(request.member)
        said = _("Bring %(name)s onto this device now?") % {
            "name": in_sentence(holder.name if holder else request.name)
        }
        return Ask(said, ((_("Approve"), f"approve:{request.id}"), (_("Stop asking"), stop)))
    return Ask(waiting_for(now, request), ((_("Stop asking"), stop),))


def _moves_to_settle(room: RoomSnapshot, reader: MemberSnapshot) -> list[Ask]:
    """A seat was moved off this device without its word, and others on it are still at the table."""
    if (request := room.request_of(reader.player)) and request.status == Request.Status.QUEUED:
        return []
    return [
        Ask(
            notices.sentence(Notice.Kind.MOVED, member.name, ""),
            ((_("That’s fine"), f"accept_move:{member.id}"), (_("Move it back"), f"move_back:{member.id}")),
        )
        for member in room.players
        if member.moved_from == reader.player and (reader.added or member.was_added)
    ]


def _what_is_asked(now: Scene, room: RoomSnapshot, request: RequestSnapshot) -> str:
    if request.added and (owner := room.owner_or_speaker(request.player)):
        holder, name = room.member(request.member), in_sentence(owner.name)
        if holder:
            said = _("%(name)s asks to share a device with %(other)s, whose seat would move there.")
            return said % {"name": name, "other": in_sentence(holder.name)}
        said = _("%(name)s would like to add %(other)s, on the same device.")
        return said % {"name": name, "other": in_sentence(request.name)}
    if request.kind == Request.Kind.TV:
        return _("A TV would like to show this table.")
    if holder := room.member(request.member):
        said = _("Someone says they are %(name)s, in another browser, and asks for that seat.")
        return said % {"name": in_sentence(holder.name)}
    asker = {"name": in_sentence(request.name)}
    if table := now.in_play:
        for seat in now.free_seats:
            if table.seats[seat].id == request.seat_id:
                return _("%(name)s would like to take %(other)s’s seat.") % (asker | {"other": table.names[seat]})
        if table.seat_of(request.player) is not None:
            return _("%(name)s would like to come back to their seat.") % asker
    if now.table:
        return _("%(name)s would like a seat in the next game.") % asker
    return _("%(name)s would like a seat.") % asker


def _hold_up(now: Scene, table: TableSnapshot, seat: int) -> Ask:
    said = _("%(name)s is away.") if now.is_away(seat) else _("%(name)s is taking a while.")
    let_go = ((_("Let it go for them"), f"let_go:{seat}:{table.state.step}"),) if table.state.yet_to_answer else ()
    return Ask(said % {"name": table.names[seat]}, (*let_go, (_("Give seat to a bot"), f"cover:{seat}")))
