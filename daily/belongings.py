"""A player's tries, when they sign in or download their data."""

from typing import Any

from django.dispatch import receiver

from daily import attempts, scores
from games.accounts import merging
from games.changes import changing
from games.models import Player
from games.personal_data import exporting


@receiver(merging)
def keep_the_earlier_try(sender: object, source: Player, target: Player, **signal: Any) -> None:
    for mine in source.attempts.filter(counted=True).select_related("deal"):
        if theirs := attempts.first_try(mine.deal, target):
            later = max(mine, theirs, key=lambda attempt: attempt.started_at)
            later.counted, later.score, later.finished = False, None, False
            later.save()
            with changing(later.table_id) as table:
                table.scored = False
    source.attempts.update(player=target)


@receiver(exporting)
def list_tries(sender: object, player: Player, **signal: Any) -> dict[str, object]:
    tries = [
        {
            "deal": attempt.deal.number,
            "started": attempt.started_at,
            "counted": attempt.counted,
            "score": None if attempt.score is None else scores.in_words(attempt.score),
            "name": attempt.name,
        }
        for attempt in player.attempts.select_related("deal").order_by("started_at")
    ]
    return {"daily_deals": tries}
