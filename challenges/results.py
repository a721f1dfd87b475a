"""The table of everyone's results, and the running score between two people."""

from collections import Counter, defaultdict
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, Q, When
from django.utils.translation import gettext as _

from challenges.models import Challenge, Entry
from daily.standings import Standings
from games.text import words
from games.text.names import in_sentence

ROWS_A_PAGE = 12


class Row(NamedTuple):
    entry: Entry
    place: str  # none for a game that is not like the reader's


class Results(NamedTuple):
    rows: list[Row]
    page: "Page[Entry]"
    still_playing: int

    @property
    def has_unranked(self) -> bool:
        return any(not row.place for row in self.rows)

    @property
    def has_aided(self) -> bool:
        return any(row.entry.aided for row in self.rows)


def of(challenge: Challenge, reader: Entry, page_number: str | None) -> Results:
    """Games like the reader's come first, ranked. The reader and the sender are on every page."""
    scored, alike = challenge.entries.scored().with_names(), Q(bots=reader.bots) if reader.bots else Q(id=reader.id)
    counts = challenge.entries.scored().filter(alike).values_list("score").annotate(count=Count("*"))
    standings = Standings(by_score=Counter({score or 0: count for score, count in counts}))
    in_order = scored.order_by(Case(When(alike, then=0), default=1), "score", "id")
    page = Paginator(in_order, ROWS_A_PAGE).get_page(page_number)
    shown = {entry.id: entry for entry in (*page, reader, challenge.senders) if entry and entry.has_finished}

    def row(entry: Entry) -> Row:
        is_ranked = entry == reader or entry.is_like(reader)
        return Row(entry, words.place(standings.rank(entry.score or 0)) if is_ranked else "")

    rows = sorted(map(row, shown.values()), key=lambda one: (not one.place, one.entry.score, one.entry.id))
    return Results(rows, page, challenge.entries.filter(score=None).count())


def running_score(one: UUID, other: UUID) -> tuple[int, int, int]:
    """The wins of each, and the ties, in the like games that either has sent and the other has taken."""
    between = Q(challenge__player=one) | Q(challenge__player=other)
    entries = Entry.objects.scored().filter(between, player__in=[one, other]).exclude(bots="")
    by_game: dict[tuple[str, str], dict[UUID, int]] = defaultdict(dict)
    for seed, bots, player, score in entries.values_list("challenge__seed", "bots", "player", "score"):
        by_game[seed, bots][player] = score or 0
    gaps = [both[other] - both[one] for both in by_game.values() if len(both) == 2]
    return sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps), gaps.count(0)


def verdict(yours: Entry, theirs: Entry) -> str:
    assert yours.score is not None
    assert theirs.score is not None
    if not yours.is_like(theirs):
        return _("The computer players may have replied differently in these two games, so neither wins.")
    if yours.score == theirs.score:
        return _("It is a tie.")
    if yours.score < theirs.score:
        return _("You did better!")
    return _("%(name)s did better.") % {"name": in_sentence(theirs.face.name)}
