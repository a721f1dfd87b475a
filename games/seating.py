"""Opening tables and dealing."""

from random import SystemRandom
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games import rules
from games.cast import CHARACTERS, Opponents
from games.changes import changing
from games.models import Player, Seat, Speed, Table
from games.rules import Refused


@transaction.atomic
def open_solo(player: Player, game: str, options: rules.Options, opponents: Opponents) -> Table:
    created = Table.objects.create(game=game, options=options, speed=player.speed)
    seats = [Seat(table=created, number=0, player=player, name="You")]
    for number, (character, level) in enumerate(opponents.items(), start=1):
        seats.append(Seat(table=created, number=number, name=CHARACTERS[character], character=character, level=level))
    Seat.objects.bulk_create(seats)
    with changing(created.id) as table:
        deal(table)
    return table


def deal(table: Table) -> None:
    deck = rules.shuffle(table.game, table.options, SystemRandom())
    table.deal = table.state = rules.deal(table.game, deck, len(table.seated), table.options)
    table.phase = Table.Phase.PLAYING
    table.asked_at = table.active_at = timezone.now()


def play_again(table: Table, player: Player) -> Table:
    opponents = {seat.character: seat.level for seat in table.seated if seat.character}
    return open_solo(player, table.game, table.options, opponents)


def set_speed(table_id: str, player: UUID | None, speed: str) -> None:
    with changing(table_id) as table:
        if player is None or table.seat_of(player) is None or speed not in Speed.values:
            raise Refused("That speed cannot be set.")
        table.speed = speed
        Player.objects.filter(id=player).update(speed=speed)
