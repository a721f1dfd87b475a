"""Starting a try at a deal, and scoring it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from daily import days, scores
from daily.kinds import DAILY
from daily.models import Attempt, Deal
from games.models import Player, Table
from games.rules import Refused
from games.rules.events import Event
from games.table import dealing, history

BATCH = 200


@transaction.atomic
def start_or_resume(deal: Deal, player: Player) -> Attempt:
    """The try that counts."""
    first = _lock(deal, player)
    if first and first.is_open:
        return first
    if deal.day != days.today():
        raise Refused(_("That page showed an earlier day’s deal. There is a new one now, and no try has been used."))
    if first:
        raise Refused(_("You have had your first try at this deal since that page was opened."))
    return _open(deal, player, counted=True)


@transaction.atomic
def practise(deal: Deal, player: Player) -> Attempt:
    first = _lock(deal, player)
    if first.is_open if first else deal.day == days.today():
        raise Refused(_("This deal can be practised once your first try at it is over."))
    return _open(deal, player, counted=False)


def _lock(deal: Deal, player: Player) -> Attempt | None:
    """Returns the player's first try."""
    Player.objects.select_for_update().get(id=player.id)  # two tabs take turns here
    Deal.objects.filter(id=deal.id, started=False).update(started=True)
    try:
        deal.refresh_from_db()  # the admin may have changed it until now
    except Deal.DoesNotExist:
        raise Refused(_("That deal has just been withdrawn. Please try again.")) from None
    return first_try(deal, player)


def _open(deal: Deal, player: Player, counted: bool) -> Attempt:
    table = dealing.open_dealt(
        player,
        deal.cards,
        dict(deal.opponents),
        seed=deal.seed,
        kind=DAILY.key,
        subject=deal.number,
        secret_until=deal.closes_at,
        practice=not counted,
    )
    return Attempt.objects.create(deal=deal, player=player, table=table, counted=counted)


def first_try(deal: Deal, player: Player | None) -> Attempt | None:
    return player.attempts.filter(deal=deal, counted=True).select_related("table", "deal").first() if player else None


def outcomes(deal: Deal, attempts: Sequence[Attempt], with_practice: bool = False) -> list[scores.Outcome]:
    """A counted try ends where it stood when it was stopped or the deal closed, however late this runs."""
    ends = {attempt.table_id: attempt.stopped_at or deal.closes_at for attempt in attempts}
    events: dict[str, list[Event]] = defaultdict(list)
    for table_id, moves in history.saved_at(ends).items():
        for made in moves:
            if with_practice or made.made_at < ends[table_id]:
                events[table_id] += made.events
    dealt = len(deal.cards.hands[scores.YOU])
    return [scores.outcome(deal.cards.options, dealt, events[attempt.table_id]) for attempt in attempts]


def score_some(deal: Deal, among: QuerySet[Attempt] | None = None) -> int:
    """Scores one batch of the tries that have ended, and says how many."""
    waiting = (Attempt.objects if among is None else among).filter(deal=deal, counted=True, score=None)
    if not deal.is_closed:
        waiting = waiting.filter(table__phase=Table.Phase.OVER)
    batch = list(waiting.only("table_id", "stopped_at")[:BATCH])
    if batch:
        for attempt, outcome in zip(batch, outcomes(deal, batch), strict=True):
            attempt.score, attempt.finished = outcome.score, outcome.finished
        Attempt.objects.bulk_update(batch, ["score", "finished"])
    return len(batch)


def score_among(tries: QuerySet[Attempt]) -> None:
    """So that a page need not wait for the task that scores everyone's."""
    ended = Q(table__phase=Table.Phase.OVER) | Q(deal__day__lt=days.today())
    for deal in Deal.objects.filter(id__in=tries.filter(ended, counted=True, score=None).values("deal_id")):
        score_some(deal, among=tries)


def score_all() -> None:
    unscored = Attempt.objects.filter(counted=True, score=None).values("deal_id")
    for deal in Deal.objects.filter(id__in=unscored):
        while score_some(deal) == BATCH:
            pass
