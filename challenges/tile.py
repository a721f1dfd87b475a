"""News of challenges, on Home. There is no tile without any."""

from uuid import UUID

from challenges.models import Entry
from challenges.results import sent_back, verdict
from games.web.additions import Tile, home_tile


@home_tile
def for_home(player: UUID | None) -> Tile | None:
    if player is None:
        return None
    facts = {"answer": _answer(player), "waiting": sent_back(player).last()}
    return Tile("challenges/tile.html", facts, comes_first=True, knows_you=True) if any(facts.values()) else None


def _answer(player: UUID) -> dict[str, object] | None:
    """Each is told once. Answers to another of their challenges wait for the next visit."""
    untold = Entry.objects.scored().filter(challenge__player=player, told=False)
    if (latest := untold.with_names().order_by("id").last()) is None:
        return None
    count = untold.filter(challenge=latest.challenge_id).update(told=True)
    own = latest.challenge.senders
    return {"entry": latest, "others": count - 1, "verdict": own and verdict(own, latest)}
