from typing import Any

from django.dispatch import receiver

from challenges import playing
from challenges.models import Entry
from games.table.after_game import game_read
from games.table.history import Story


@receiver(game_read)
def score_entries(story: Story, **signal: Any) -> None:
    if story.table.room_id is None:
        for entry in Entry.objects.filter(table=story.table, score=None):
            playing.score(entry, (event for row in story.rows for event in row.events))
