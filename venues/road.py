"""Which venues are open to a player, and dealing at one."""

from typing import Any
from uuid import UUID

from django.dispatch import receiver

from games import rules
from games.models import Player, Seat, Table
from games.table import dealing
from games.table.play import game_finished
from games.text.venues import BY_LEVEL, VENUES, Venue
from venues.kinds import VENUE
from venues.models import Progress

LOSSES_BEFORE_A_CLUE = 3


def won(player: UUID | None) -> int:
    return Progress.objects.filter(player__in=[player]).values_list("won", flat=True).first() or 0


def current(player: UUID | None) -> Venue:
    """The furthest that is open."""
    return VENUES[min(won(player), len(VENUES) - 1)]


def deal(player: Player, venue: Venue) -> Table:
    dealt = dealing.shuffled(rules.DEFAULT_GAME, rules.options_for(rules.DEFAULT_GAME, {}), 1 + len(venue.cast))
    return dealing.open_dealt(
        player, dealt, dict.fromkeys(venue.cast, venue.level), kind=VENUE.key, subject=venue.level
    )


@receiver(game_finished)
def note_a_win(sender: object, table: Table, **signal: Any) -> None:
    person = table.seated[0]
    if table.kind == VENUE.key and person.won and person.player_id:
        raise_to(person.player_id, BY_LEVEL[table.subject].number)


def raise_to(player: UUID, venues_won: int) -> None:
    Progress.objects.get_or_create(player_id=player)
    Progress.objects.filter(player=player, won__lt=venues_won).update(won=venues_won)


def has_earned_a_clue(player: UUID | None, venue: Venue) -> bool:
    games = Seat.objects.that_count().filter(player__in=[player], table__kind=VENUE.key, table__subject=venue.level)
    latest = games.order_by("-table__active_at").values_list("won", flat=True)[:LOSSES_BEFORE_A_CLUE]
    return list(latest) == [False] * LOSSES_BEFORE_A_CLUE
