"""How everyone did, from one count of each score."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from daily import scores
from daily.models import Attempt, Deal

BARS_A_SIDE = 7


@dataclass
class Bar:
    label: str
    count: int
    height: int  # per cent of the tallest
    yours: bool


@dataclass
class Standings:
    started: int = 0
    finished: int = 0
    by_score: Counter[int] = field(default_factory=Counter)

    @property
    def players(self) -> int:
        """Those with a score."""
        return self.by_score.total()

    @property
    def winners(self) -> int:
        return sum(count for score, count in self.by_score.items() if scores.is_win(score))

    @property
    def win_percent(self) -> int | None:
        return round(100 * self.winners / self.players) if self.players else None

    @property
    def best(self) -> str:
        return scores.in_words(min(self.by_score)) if self.players else ""

    @property
    def median_plays(self) -> float | None:
        """Among winners."""
        return (self._nth((self.winners - 1) // 2) + self._nth(self.winners // 2)) / 2 if self.winners else None

    def rank(self, score: int) -> int:
        return 1 + sum(count for other, count in self.by_score.items() if other < score)

    def beaten_percent(self, score: int) -> int | None:
        """Of the other players, rounded down so that 100 means all of them."""
        worse = sum(count for other, count in self.by_score.items() if other > score)
        return 100 * worse // (self.players - 1) if self.players > 1 else None

    def chart(self, par: int, yours: int | None = None) -> dict[str, list[Bar]]:
        wins, losses, left = ([score for score in self.by_score if score // scores.LOST == band] for band in range(3))
        sides = {
            _("Went out: plays"): _spans([par - 2, par + 2, *wins]),
            _("Did not: cards left"): _spans([scores.LOST + 1, scores.LOST + 5, *losses]),
            _("Unfinished: cards left"): _spans([scores.UNFINISHED + 1, scores.UNFINISHED + 5, *left]),
        }
        counts = {span: sum(self.by_score[score] for score in span) for spans in sides.values() for span in spans}
        tallest = max(counts.values()) or 1
        return {
            title: [
                Bar(_label(span), counts[span], ceil(100 * counts[span] / tallest), yours in span) for span in spans
            ]
            for title, spans in sides.items()
            if any(counts[span] for span in spans)
        }

    def _nth(self, position: int) -> int:
        return max(score for score in self.by_score if self.rank(score) <= position + 1)


def in_the_running() -> QuerySet[Attempt]:
    return Attempt.objects.filter(counted=True, struck=False)


def of_deals(deal_ids: Iterable[int]) -> dict[int, Standings]:
    found: dict[int, Standings] = defaultdict(Standings)
    rows = in_the_running().filter(deal_id__in=deal_ids).values_list("deal_id", "score", "finished")
    for deal_id, score, finished, count in rows.annotate(count=Count("*")):
        found[deal_id].started += count
        found[deal_id].finished += count * finished
        if score is not None:
            found[deal_id].by_score[score] += count
    return found


def leaders(deal: Deal, most: int) -> list[Attempt]:
    scored = in_the_running().filter(deal=deal, score__isnull=False)
    return list(scored.prefetch_related("player__nickname").order_by("score", "id")[:most])


def _spans(values: list[int]) -> list[range]:
    width = ceil((max(values) - min(values) + 1) / BARS_A_SIDE)
    return [range(low, low + width) for low in range(min(values), max(values) + 1, width)]


def _label(span: range) -> str:
    low, high = span[0] % scores.LOST, span[-1] % scores.LOST
    return str(low) if low == high else f"{low}–{high}"
