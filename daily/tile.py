"""The Daily Deal's tile on Home."""

from collections.abc import Callable
from uuid import UUID

from daily import attempts, days, history, scores
from games.models import Player
from games.web.additions import Tile, home_tile

LATELY = 7 * days.DAY

# Higher apps' reasons to put the deal first for a player who has not played it lately.
EXPECTED: set[Callable[[UUID | None], object]] = set()


@home_tile
def for_home(player_id: UUID | None) -> Tile:
    player = Player(id=player_id) if player_id else None
    if player:
        attempts.score_among(player.attempts.all())
    played, today = history.scores_by_day(player), days.today()
    score = played.get(today)
    facts = {
        "today": today,
        "result": "" if score is None else scores.in_words(score),
        "is_begun": today in played,
        "streak": history.streak(played),
    }
    is_a_regular = any(day >= today - LATELY for day in played) or any(expects(player_id) for expects in EXPECTED)
    return Tile("daily/tile.html", facts, comes_first=is_a_regular and score is None, knows_you=is_a_regular)
