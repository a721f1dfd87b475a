from typing import Any

from celery import shared_task
from celery.signals import beat_init

from daily import attempts, dealing


@shared_task
def roll() -> None:
    dealing.roll()


@shared_task
def score_tries() -> None:
    attempts.score_all()


@beat_init.connect
def roll_at_start(**signal: Any) -> None:
    """Beat does not make up for a midnight that it was off for."""
    roll.delay()
