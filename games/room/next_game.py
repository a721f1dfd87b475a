"""Dealing a room's games. Each is a table of its own, so that the last one keeps its result and record."""

from collections import Counter

from django.utils.translation import gettext as _

from games.models import Member, Notice, Request, Room, Seat, Table
from games.models.fields import new_secret
from games.models.kinds import FAMILY
from games.room import host, members, requests, scene, seat_moves
from games.room.snapshot import of_room
from games.rules import Refused
from games.table import dealing
from games.text.characters import CHARACTERS


def be_ready(room: Room, actor: Member, _detail: str = "") -> None:
    """It starts the wait after which anyone may deal."""
    if room.table_in_play:
        raise Refused(_("This game is not over yet."))
    if not actor.plays:
        raise Refused(_("You do not have a seat in this game."))
    for member in room.on_device(actor.player_id):
        member.ready = member.plays
        member.save()


def start(room: Room, actor: Member, _detail: str = "") -> None:
    if room.table:
        raise Refused(_("The game has already started."))
    _must_be_able(room, actor)
    deal(room)


def play_again(room: Room, actor: Member, _detail: str = "") -> None:
    """The host's word deals at once. Anyone else's is shown, so that nobody is hurried off the result."""
    _must_be_at_a_result(room)
    be_ready(room, actor)
    if scene.of(room).may_keep_things_moving(actor):
        _move_on(room)
        deal(room)


def back_to_the_lobby(room: Room, actor: Member, _detail: str = "") -> None:
    _must_be_at_a_result(room)
    _must_be_able(room, actor)
    _move_on(room)


def stop_the_game(room: Room, actor: Member, _detail: str = "") -> None:
    host.must_host(room, actor)
    if not (table := room.table_in_play):
        raise Refused(_("There is no game to stop."))
    table.phase = Table.Phase.STOPPED
    _move_on(room)
    room.tell(Notice.Kind.STOPPED, actor)


def deal(room: Room) -> None:
    last = room.tables.order_by("created_at").defer("deal", "state").last()
    last_seats = last.seated if last else []
    members.fill_in_portraits(room)
    seat_moves.settle_before_a_deal(room)
    people = _peoples_seats(room, last_seats)
    seats = _starting_after(last_seats, people + _bots_seats(room, people, last_seats))
    room.size = max(room.size, len(seats))
    dealt = dealing.shuffled(room.game, room.options, len(seats))
    details = {"id": room.address, "kind": FAMILY.key, "room": room, "speed": room.speed, "timer": room.timer}
    room.table = dealing.open_table(dealt, seats, rules_name=room.rules_name, **details)
    room.members.update(dismissed=False)
    room.requests.filter(status=Request.Status.REFUSED).delete()
    _nobody_is_ready(room)


def _must_be_at_a_result(room: Room) -> None:
    if room.table is None:
        raise Refused(_("The game has not started yet."))
    if room.table_in_play:
        raise Refused(_("This game is not over yet."))


def _must_be_able(room: Room, actor: Member) -> None:
    if not scene.of(room).may_keep_things_moving(actor):
        raise Refused(_("Only the host can do that."))


def _move_on(room: Room) -> None:
    room.address, room.table = new_secret(), None
    _nobody_is_ready(room)
    requests.grant_those_that_waited(room)


def _nobody_is_ready(room: Room) -> None:
    room.members.update(ready=False)
    for member in room.everyone:
        member.ready = False


def _peoples_seats(room: Room, last_seats: list[Seat]) -> list[Seat]:
    """Someone whom a bot was covering stays covered only if they are still away."""
    covered = {seat.member_id for seat in last_seats if seat.is_covered}
    line_up = of_room(room).line_up
    on_each_device = Counter(member.player for member in line_up)
    return [
        Seat(
            player_id=None if member.added else member.player,
            member=room.member(member.id),
            name=member.name,
            portrait=member.portrait,
            level=room.bot_level if member.away and member.id in covered else "",
            shared=on_each_device[member.player] > 1,
        )
        for member in line_up
    ]


def _bots_seats(room: Room, people: list[Seat], last_seats: list[Seat]) -> list[Seat]:
    """Those who played last keep their seats. A character who shares someone's name is asked last."""
    regulars, taken = {seat.character for seat in last_seats}, {seat.name.casefold() for seat in people}
    keenest = sorted(CHARACTERS, key=lambda character: (character not in regulars, character in taken))
    chosen = keenest[: max(0, room.size - len(people))]
    return [dealing.bot_seat(character, room.bot_level, people) for character in CHARACTERS if character in chosen]


def _starting_after(last_seats: list[Seat], ring: list[Seat]) -> list[Seat]:
    """The seating shifts by one: whoever sat second last time sits first, or the next of them who is still here."""
    places = {seat.member_id or seat.character: place for place, seat in enumerate(ring)}
    following = (seat.member_id or seat.character for seat in last_seats[1:])
    first = next((places[someone] for someone in following if someone in places), 0)
    return ring[first:] + ring[:first]
