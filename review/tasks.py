"""The coach marks each finished game once, so that the record page replays nothing."""

from typing import Any

from django.dispatch import receiver

from games import rules
from games.table import pauses
from games.table.after_game import game_read
from games.table.history import Story
from review.coach.review import key_decisions
from review.models import Mark


@receiver(game_read)
def mark_game(story: Story, **signal: Any) -> None:
    """Only the key decisions that each person made for themself."""
    table = story.table
    if table.is_practice or not rules.GAMES[table.game].TRAITS.has_calls:
        return
    for seat in table.seated:
        if seat.player_id and not Mark.objects.filter(seat=seat).exists():
            judged = key_decisions(
                table.deal, story.moves, seat.number, story.stood_in_for(seat.number), table.strategies
            )
            verdicts = list(pauses.between(judged, rest=0.001))
            Mark.objects.get_or_create(seat=seat, defaults={"decisions": len(verdicts), "sound": sum(verdicts)})
