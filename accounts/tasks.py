"""Each person's lies and calls in a finished game, for their record."""

from typing import Any

from django.dispatch import receiver
from msgspec import to_builtins

from games.models import Seat
from games.table import transactions
from games.table.after_game import game_read
from games.table.history import Story


@receiver(game_read)
def store_tallies(story: Story, **signal: Any) -> None:
    people = [seat for seat in story.table.seated if seat.player_id and seat.tally is None]
    for seat in people:
        seat.tally = to_builtins(story.tallies[seat.number])
    with transactions.in_turn():
        Seat.objects.bulk_update(people, ["tally"])
