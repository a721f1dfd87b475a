"""Seating people and bots at a new table, and dealing."""

from collections.abc import Iterable
from random import SystemRandom

from django.db.models import FilteredRelation, Manager, Q
from django.utils.translation import gettext as _

from games import rules
from games.models import Player, Seat, Table
from games.table import transactions
from games.table.locking import changing_table
from games.text import names, portraits
from games.text.characters import CHARACTERS, Opponents


def shuffled(game: str, options: rules.Options, seats: int) -> rules.State:
    return rules.deal_at_random(game, seats, options, SystemRandom())


def open_solo(player: Player, game: str, options: rules.Options, opponents: Opponents, rules_name: str = "") -> Table:
    return open_dealt(player, shuffled(game, options, 1 + len(opponents)), opponents, rules_name=rules_name)


def open_dealt(player: Player, dealt: rules.State, opponents: Opponents, **details: object) -> Table:
    seats = [own_seat(player)]
    for character, level in opponents.items():
        seats.append(bot_seat(character, level, beside=seats))
    return open_table(dealt, seats, speed=player.speed, **details)


def own_seat(player: Player) -> Seat:
    return Seat(player=player, name=player.name or names.UNNAMED, portrait=portraits.next_free(player.portrait))


def nameless_bot(number: int, level: str, portrait: str = "") -> Seat:
    """A big table has more seats than there are characters."""
    return Seat(name=_("Bot %(number)s") % {"number": number + 1}, level=level, portrait=portrait)


def bot_seat(character: str, level: str, beside: Iterable[Seat]) -> Seat:
    name = names.apart_from(CHARACTERS[character], (seat.name for seat in beside))
    return Seat(name=name, character=character, level=level)


@transactions.in_turn()
def open_table(dealt: rules.State, seats: list[Seat], **details: object) -> Table:
    created = Table.objects.create(game=dealt.game, options=dealt.options, deal=dealt, state=dealt, **details)
    for number, seat in enumerate(seats):
        seat.table, seat.number = created, number
        if seat.player:
            seat.learning, seat.helper = not _has_played(seat.player.seats, dealt.game), seat.player.helper
        elif seat.member and seat.member.player:
            seat.learning, seat.helper = not _has_played(seat.member.seats, dealt.game), seat.member.player.helper
    Seat.objects.bulk_create(seats)
    with changing_table(created.id) as table:  # which wakes a bot that has the first move
        return table


def _has_played(seats: Manager[Seat], game: str) -> bool:
    """A game in which they never made a move has taught them nothing."""
    theirs = seats.filter(table__game=game).order_by()
    # One query, which finds a game's moves whether it is packed before or after.
    moved = theirs.annotate(own=FilteredRelation("table__moves", condition=Q(table__moves__by_computer=False)))
    found = moved.values_list("number", "own__move", "table__packed_moves__movers").iterator(chunk_size=20)
    return any(move.seat == number if move else (movers or 0) >> number & 1 for number, move, movers in found)
