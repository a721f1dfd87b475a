"""Every button at a table that is not a move. Its value is "action:detail", and its page's address comes with it."""

from collections.abc import Callable
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Member, Room
from games.room import host, members, next_game, quiz, reactions, requests, sharing, stand_ins
from games.room.locking import changing_room
from games.room.scene import Scene
from games.rules import Refused
from games.table import preferences

IN_A_ROOM: dict[str, Callable[[Room, Member, str], None]] = {
    "name": members.rename,
    "ready": next_game.be_ready,
    "start": next_game.start,
    "again": next_game.play_again,
    "lobby": next_game.back_to_the_lobby,
    "stop": next_game.stop_the_game,
    "size": host.set_size,
    "level": host.set_level,
    "venue": host.set_venue,
    "up": host.move_up,
    "lock": host.set_lock,
    "invitation": host.replace_invitation,
    "timer": host.set_timer,
    "speed": host.set_speed,
    "host": host.hand_over,
    "remove": host.remove,
    "restore": host.undo_removal,
    "let_go": stand_ins.let_go_for,
    "cover": stand_ins.cover,
    "back": stand_ins.take_back,
    "leave": stand_ins.leave,
    "take_off": sharing.take_off,
    "stop_sharing": sharing.stop_sharing,
    "stop_asking": sharing.stop_asking,
    "move_back": sharing.move_back,
    "accept_move": sharing.accept_move,
    "approve": requests.approve,
    "refuse": requests.refuse,
    "react": reactions.react,
    "vote": quiz.vote,
    "skip_quiz": quiz.skip,
}


def act(page: Scene, player: UUID, value: str) -> None:
    action, _colon, detail = value.partition(":")
    if action == "helper":
        preferences.set_helper(page.address, player, detail)
    elif page.room is None and action == "speed":
        preferences.set_solo_speed(page.address, player, detail)
    elif page.room is None and action == "finish":
        preferences.skip_to_the_result(page.address, player)
    elif page.room and action in IN_A_ROOM:
        act_in_room(page, player, lambda room, actor: IN_A_ROOM[action](room, actor, detail), action == "leave")
    else:
        raise Refused(_("That could not be read. Reload the page and try again."))


def act_in_room(
    page: Scene, player: UUID | None, action: Callable[[Room, Member], None], any_page: bool = False
) -> None:
    assert page.room
    with changing_room(page.room.id) as room:
        actor = room.speaker_for(player)
        if actor is None:
            raise Refused(_("You are no longer at this table."))
        if room.address != page.address and not any_page:
            raise Refused(_("The table has moved on to its next game."))
        action(room, actor)
        room.active_at = timezone.now()
        if actor.id == room.host_id and room.table is None:
            room.waiting_since = None  # a host who is setting things up is not keeping anyone waiting
