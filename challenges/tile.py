"""News of challenges, on Home. There is no tile without any."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from challenges.models import Challenge, Entry
from challenges.results import verdict
from games.web.additions import Tile, home_tile

WAITS_FOR = timedelta(days=7)


@home_tile
def for_home(player: UUID | None) -> Tile | None:
    if player is None:
        return None
    facts = {"answer": _answer(player), "waiting": _waiting(player)}
    return Tile("challenges/tile.html", facts, comes_first=True, knows_you=True) if any(facts.values()) else None


def _answer(player: UUID) -> dict[str, object] | None:
    """Each is told once. Answers to another of their challenges wait for the next visit."""
    untold = Entry.objects.scored().filter(challenge__player=player, told=False)
    if (latest := untold.with_names().order_by("id").last()) is None:
        return None
    count = untold.filter(challenge=latest.challenge_id).update(told=True)
    own = latest.challenge.senders
    return {"entry": latest, "others": count - 1, "verdict": own and verdict(own, latest)}


def _waiting(player: UUID) -> Entry | None:
    """The sender's game in a challenge that was sent back to this player."""
    sent = Challenge.objects.filter(sent_to=player, withdrawn=False, created_at__gt=timezone.now() - WAITS_FOR)
    to_beat = Entry.objects.scored().filter(challenge__in=sent.exclude(entries__player=player), is_senders=True)
    return to_beat.with_names().order_by("id").last()
