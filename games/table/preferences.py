"""What a player sets at a table, and their browser's next games keep."""

from uuid import UUID

from django.utils.translation import gettext as _

from games.models import Player, Speed, Table
from games.rules import Refused
from games.table import pacing
from games.table.locking import changing_table
from games.table.play import seats_on_device


def set_helper(table_id: str, player: UUID, switch: str) -> None:
    with changing_table(table_id) as table:
        if not (seats := seats_on_device(table, player).values()):
            raise Refused(_("You do not have a seat at this table."))
        if table.is_unaided:
            raise Refused(str(table.its_kind.no_helper))
        _must_be_in_play(table)
        for seat in seats:
            seat.aided |= seat.helper or switch == "on"
            seat.helper = switch == "on"
            seat.save()
        Player.objects.filter(id=player).update(helper=switch == "on")


def set_solo_speed(table_id: str, player: UUID, speed: str) -> None:
    with changing_table(table_id) as table:
        _must_be_in_play(table)
        table.speed = remember_speed(player, speed)


def skip_to_the_result(table_id: str, player: UUID) -> None:
    with changing_table(table_id) as table:
        seat = table.seat_of(player)
        if seat is None or seat.number not in table.state.out:
            raise Refused(_("You are still in this game."))
        if table.phase == Table.Phase.PLAYING:
            table.speed = pacing.TO_THE_END


def remember_speed(player: UUID, speed: str) -> str:
    if speed not in Speed.values:
        raise Refused(_("There is no such speed."))
    Player.objects.filter(id=player).update(speed=speed)
    return speed


def _must_be_in_play(table: Table) -> None:
    if table.phase != Table.Phase.PLAYING:
        raise Refused(_("The game is over."))
