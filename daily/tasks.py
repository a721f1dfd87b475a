from typing import Any

from celery import shared_task
from celery.signals import beat_init
from django.dispatch import receiver

from daily import attempts, dealing, scores
from daily.kinds import DAILY
from daily.models import Attempt
from games.table.after_game import game_read
from games.table.history import Story


@shared_task
def roll() -> None:
    """It runs on every hour, so it also scores the tries that were unfinished when their deal closed."""
    dealing.roll()
    attempts.score_all()


@receiver(game_read)
def score_try(story: Story, **signal: Any) -> None:
    table = story.table
    if table.kind == DAILY.key and not table.is_practice:
        events = (event for row in story.rows for event in row.events)
        score = scores.outcome(table.options, len(table.deal.hands[scores.YOU]), events).score
        Attempt.objects.filter(table=table, counted=True, score=None).update(score=score, finished=True)


@beat_init.connect
def roll_at_start(**signal: Any) -> None:
    """Beat does not make up for a midnight that it was off for."""
    roll.delay()
