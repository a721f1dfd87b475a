"""What a phone is asked to settle: requests to join, and seats that are holding the game up."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import Request
from games.room.scene import Scene, Viewer
from games.room.snapshot import MemberSnapshot, RequestSnapshot, RoomSnapshot
from games.screens.parts import EMPTY, Part, part
from games.table.snapshot import TableSnapshot
from games.text.match_words import MATCH_WORDS
from games.text.names import in_sentence


class Ask(Struct, frozen=True):
    words: str
    buttons: tuple[tuple[str, str], ...]  # label and action
    match_word: str = ""


def draw(now: Scene, room: RoomSnapshot, viewer: Viewer) -> Part:
    reader = viewer.member
    if reader is None or not (room.requests or now.holding_up):
        return EMPTY
    found = [ask for one in room.requests if one.is_unanswered and (ask := _request(now, room, one, reader))]
    if (table := now.in_play) and now.may_keep_things_moving(viewer.member):
        found += [_hold_up(now, table, seat) for seat in now.holding_up if seat != viewer.seat]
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
    if now.must_agree(request):
        return _("That seat is open in another browser. Agree there, or close it.")
    here = [member for member in now.deciders(request) if not member.away and member.id != request.backer]
    if request.backer and here:
        return _("One player has said yes. Waiting for %(name)s to say so too.") % {"name": in_sentence(here[0].name)}
    if request.backer:
        return _("One guest’s word cannot show you the cards, so you will play in the next game.")
    if not here:
        return _("Only a player at the table can say yes, and nobody is here just now.")
    return _("Waiting for %(name)s to say yes.") % {"name": in_sentence(here[0].name)}


def _request(now: Scene, room: RoomSnapshot, request: RequestSnapshot, reader: MemberSnapshot) -> Ask | None:
    yes, no, word = f"approve:{request.id}", f"refuse:{request.id}", str(MATCH_WORDS[request.word])
    decides, must_agree = reader in now.deciders(request), now.must_agree(request)
    if request.member == reader.id and (decides or must_agree):
        buttons = ((_("Yes, move my seat"), yes), (_("No"), no))
        return Ask(_("Another browser is asking for your seat. Is that you?"), buttons, word)
    if not decides or request.player == reader.player or request.backer == reader.id:
        return None
    if must_agree:
        said = _("Another browser is asking for %(name)s’s seat. %(name)s is here, so must agree first.")
        return Ask(said % {"name": in_sentence(must_agree.name)}, ((_("Refuse"), no),), word)
    return Ask(_what_is_asked(now, room, request), ((_("Approve"), yes), (_("Refuse"), no)), word)


def _what_is_asked(now: Scene, room: RoomSnapshot, request: RequestSnapshot) -> str:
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
