"""Starting a try at a deal, and scoring it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from daily import days, scores
from daily.models import Attempt, Deal
from games import seating
from games.models import Move, Player, Table
from games.rules import Refused
from games.rules.events import Event

BATCH = 200


@transaction.atomic
def start(deal: Deal, player: Player) -> Attempt:
    """The first try, resumed for as long as it is going; after that, practice."""
    Player.objects.select_for_update().get(id=player.id)  # two tabs take turns here
    Deal.objects.filter(id=deal.id, started=False).update(started=True)
    try:
        deal.refresh_from_db()  # the admin may have changed it until now
    except Deal.DoesNotExist:
        raise Refused("That deal has just been withdrawn. Please try again.") from None
    first = first_try(deal, player)
    if first and first.table.phase != Table.Phase.OVER and not deal.is_closed:
        return first
    counted = first is None and deal.day == days.today()
    table = seating.open_dealt(
        player,
        deal.cards,
        dict(deal.opponents),
        seed=deal.seed,
        title=f"Daily #{deal.number}",
        organiser=deal.get_absolute_url(),
        secret_until=deal.closes_at,
        scored=counted,
    )
    attempt = Attempt(deal=deal, player=player, table=table, counted=counted)
    # A name stays with its player from day to day, and so does the admin's hiding of it.
    if counted and (last := player.attempts.filter(counted=True).last()):
        attempt.name, attempt.name_hidden = last.name, last.name_hidden
    attempt.save()
    return attempt


def first_try(deal: Deal, player: Player | None) -> Attempt | None:
    return player.attempts.filter(deal=deal, counted=True).select_related("table", "deal").first() if player else None


def outcomes(deal: Deal, attempts: Sequence[Attempt]) -> list[scores.Outcome]:
    """A counted try ends where it stood when the deal closed, however late this runs."""
    events: dict[str, list[Event]] = defaultdict(list)
    moves = Move.objects.filter(table_id__in=[attempt.table_id for attempt in attempts]).order_by("table_id", "number")
    if attempts[0].counted:
        moves = moves.filter(made_at__lt=deal.closes_at)
    for table_id, caused in moves.values_list("table_id", "events"):
        events[table_id] += caused
    return [scores.outcome(len(deal.cards.hands[scores.YOU]), events[attempt.table_id]) for attempt in attempts]


def score_some(deal: Deal, among: QuerySet[Attempt] | None = None) -> int:
    """Scores one batch of the tries that have ended, and says how many."""
    waiting = (Attempt.objects if among is None else among).filter(deal=deal, counted=True, score=None)
    if not deal.is_closed:
        waiting = waiting.filter(table__phase=Table.Phase.OVER)
    batch = list(waiting.only("table_id", "counted")[:BATCH])
    if batch:
        for attempt, outcome in zip(batch, outcomes(deal, batch), strict=True):
            attempt.score, attempt.finished = outcome.score, outcome.finished
        Attempt.objects.bulk_update(batch, ["score", "finished"])
    return len(batch)


def score_all() -> None:
    unscored = Attempt.objects.filter(counted=True, score=None).values("deal_id")
    for deal in Deal.objects.filter(id__in=unscored):
        while score_some(deal) == BATCH:
            pass
