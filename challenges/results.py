"""The table of everyone's results, and the running score between two people."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, Q, When
from django.utils import timezone
from django.utils.translation import gettext as _

from challenges.models import Challenge, Entry, EntryQuerySet
from daily.standings import Standings
from games.text import words
from games.text.names import in_sentence

ROWS_A_PAGE = 12
WAITS_FOR = timedelta(days=7)  # on the Home of someone who is sent one back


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
    """The wins of each, and the ties, in the like games that either has sent and the other has taken.

    A deal counts once, as they first met in it, so that practising it and sending it again changes nothing.
    """
    between = Q(challenge__player=one) | Q(challenge__player=other)
    entries = Entry.objects.scored().filter(between, player__in=[one, other]).exclude(bots="").order_by("id")
    by_game: dict[tuple[str, str], dict[UUID, int]] = defaultdict(dict)
    gaps: dict[str, int] = {}
    for key, seed, bots, player, score in entries.values_list(
        "challenge", "challenge__seed", "bots", "player", "score"
    ):
        both = by_game[key, bots]
        both[player] = score or 0
        if len(both) == 2:
            gaps.setdefault(seed, both[other] - both[one])
    signs = Counter((gap > 0) - (gap < 0) for gap in gaps.values())
    return signs[1], signs[-1], signs[0]


def sent_back(player: UUID) -> EntryQuerySet:
    """The games to beat in the challenges that are waiting for this player, oldest first."""
    sent = Challenge.objects.filter(sent_to=player, withdrawn=False, created_at__gt=timezone.now() - WAITS_FOR)
    to_beat = Entry.objects.scored().filter(challenge__in=sent.exclude(entries__player=player), is_senders=True)
    return to_beat.with_names().order_by("id")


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
