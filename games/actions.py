"""Every button at a table that is not a move. Its value is "action:detail"."""

from collections.abc import Callable
from uuid import UUID

from django.utils import timezone

from games import absence, hosting, joining, reactions, rematch, seating
from games.changes import changing
from games.choices import Choice
from games.models import Table
from games.play import submit_move
from games.rules import Refused

ACTIONS: dict[str, Callable[[Table, UUID, str], None]] = {
    "start": hosting.start,
    "size": hosting.set_size,
    "level": hosting.set_level,
    "up": hosting.move_up,
    "lock": hosting.set_lock,
    "timer": hosting.set_timer,
    "speed": hosting.set_speed,
    "remove": hosting.remove,
    "remove_guest": hosting.remove_guest,
    "bot": absence.hand_to_bot,
    "leave": absence.leave,
    "ready": absence.be_ready,
    "back": absence.take_back,
    "approve": joining.approve,
    "refuse": joining.refuse,
    "helper": seating.set_helper,
    "react": reactions.react,
    "again": rematch.ask,
}


def act(table_id: str, player: UUID, value: str) -> None:
    match value.split(":"):
        case ["let_go", seat, step] if (seat + step).isdecimal() and seat and step and len(seat + step) < 9:
            submit_move(table_id, Choice(int(step), "let_go"), player, for_seat=int(seat))
        case [action, *detail] if action in ACTIONS:
            with changing(table_id) as table:
                if table.rematch_id and action != "again":
                    raise Refused("The table has moved on to its next game.")
                ACTIONS[action](table, player, "".join(detail))
                table.active_at = timezone.now()
        case _:
            raise Refused("That could not be read. Reload the page and try again.")
