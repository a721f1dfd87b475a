from typing import Any

from django.dispatch import receiver

from games.table.after_game import game_read
from games.table.history import Story
from venues import notebook
from venues.models import Note


@receiver(game_read)
def take_notes(story: Story, **signal: Any) -> None:
    """Not of practice, which repeats the plays of another game."""
    if not story.table.is_practice:
        people = [seat for seat in story.table.seated if seat.player_id]
        Note.objects.bulk_create(
            [note for seat in people for note in notebook.notes_on(story, seat)], ignore_conflicts=True
        )
