"""The people in a room: the invitation, who is here, the score, and what they have been told."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.models import Member, Notice
from games.models.table import IN_CHARACTER
from games.room import codes
from games.room.reactions import REACTIONS
from games.room.scene import Scene, Viewer
from games.room.snapshot import MemberSnapshot, NoticeSnapshot, RoomSnapshot
from games.screens import faces
from games.screens.faces import Face
from games.screens.parts import EMPTY, Part, part
from games.text import notices as notice_words
from games.text.characters import LEVELS, WITH_TELLS, as_offered
from games.text.names import in_sentence
from games.web import addresses

NOTICE_PLAYS = 4  # how many plays a notice stays on screen for


class Person(Struct, frozen=True):
    id: int
    face: Face
    notes: tuple[str, ...]
    you: bool
    removable: bool
    added_here: bool  # on the reader's device


def invite(template: str, now: Scene, room: RoomSnapshot, origin: str) -> Part:
    link, site = origin + codes.invite_path(room.code, room.invite_key), origin.partition("://")[2]
    return part(template, code=room.code, link=link, site=site, lobby=now.table is None, reach=addresses.reach(origin))


def listed(template: str, now: Scene, room: RoomSnapshot, viewer: Viewer) -> Part:
    hosting, reader = now.is_host(viewer.member), viewer.member
    on_device = room.on_device(reader.player) if reader else ()

    def person(member: MemberSnapshot) -> Person:
        is_here, owner = member in on_device, room.owner_or_speaker(member.player)
        notes = _notes(now, room, member)
        if owner and member != owner:
            whose = _("On %(name)s’s device") % {"name": in_sentence(owner.name)}
            notes = (_("On this device") if is_here else whose, *notes) if reader else notes
        takes_the_host = any(one.id == room.host_id for one in room.on_device(member.player)) and not member.added
        removable = hosting and not (is_here or member.id == room.host_id or takes_the_host)
        is_you = is_here and member == owner
        return Person(member.id, faces.of_member(member), notes, is_you, removable, is_here and not is_you)

    watchers = (member for member in room.members if member.is_in and not (member.plays or member.gone_home))
    removed = (member for member in room.members if member.standing == Member.Standing.REMOVED)
    heirs = [member for member in room.line_up if member not in on_device]
    return part(
        template,
        people=tuple(map(person, room.line_up)),
        others=tuple(map(person, (*(one for one in room.players if one not in room.line_up), *watchers))),
        removed=tuple((member.id, member.name) for member in removed) if hosting else (),
        open_seats=range(room.seats_to_deal - len(room.line_up) if now.table is None else 0),
        spare_seats=range(room.size - room.seats_to_deal if now.table is None else 0),  # with no bot left to fill them
        level=str(LEVELS[as_offered(room.bot_level)]),
        in_character=room.bot_level == IN_CHARACTER,
        with_tells=as_offered(room.bot_level) == WITH_TELLS,
        hosting=hosting,
        address=now.address,
        heirs=tuple(map(person, heirs)) if reader and reader.id == room.host_id else (),
        may_add=reader is not None and reader.plays,
        has_other_devices=bool(heirs),
        lobby=now.table is None,
        locked=room.locked,
    )


def _notes(now: Scene, room: RoomSnapshot, member: MemberSnapshot) -> tuple[str, ...]:
    notes = []
    if member.id == room.host_id:
        notes.append(_("Host"))
    elif member == room.acting_host:
        notes.append(_("Standing in as host"))
    if not member.plays:
        notes.append(_("Watching"))
    elif member.gone_home:
        return (*notes, _("Not here today"))
    elif member not in room.line_up:
        notes.append(_("Waiting for a seat"))
    elif now.in_play and now.in_play.seat_held_by(member.id) is None:
        notes.append(_("Plays next game"))
    if member.ready:
        notes.append(_("Ready ✓"))
    return (*notes, _("Away")) if member.away else tuple(notes)


def score(now: Scene, room: RoomSnapshot) -> Part:
    """Of the characters, and of the people who are still members."""
    leaders = []
    for who, wins in now.wins.most_common():
        if isinstance(who, str):
            leaders += [(faces.of_character(who), wins)] if who else []
        elif (member := room.member(who)) and member.is_in:
            leaders.append((faces.of_member(member), wins))
    return part("score", leaders=tuple(leaders), most=leaders[0][1]) if leaders else EMPTY


def notices(now: Scene, room: RoomSnapshot) -> Part:
    if not room.notices:
        return EMPTY
    plays = now.table.state.plays if now.table else 0
    recent = [
        notice
        for number, notice in enumerate(room.notices)
        if notice.play > plays - NOTICE_PLAYS
        and not any(_outdates(later, notice) for later in room.notices[number + 1 :])
        and not (notice.kind == Notice.Kind.STOPPED and now.table)
    ]
    said = dict.fromkeys(notice_words.sentence(notice.kind, notice.name, notice.other_name) for notice in recent[-3:])
    return part("notices", notices=tuple(said)) if said else EMPTY


def _outdates(later: NoticeSnapshot, earlier: NoticeSnapshot) -> bool:
    if later.kind == earlier.kind == Notice.Kind.HOSTS:
        return True
    return earlier.member is not None and earlier.member in (later.member, later.other)


def reaction(room: RoomSnapshot) -> Part:
    if not (room.reaction and (member := room.member(room.reaction.member)) and member.is_in):
        return EMPTY
    said = room.reaction
    return part("remark", face=faces.of_member(member), words=str(REACTIONS[said.key]), at=said.at.timestamp())
