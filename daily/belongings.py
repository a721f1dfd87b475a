"""A player's tries and name, when they sign in or download their data."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from daily import attempts, scores
from daily.models import Attempt, Deal, Nickname
from games.belongings import Belongings
from games.models import Player, Table


class Tries(Belongings):
    models = (Attempt, Nickname)

    def merging_costs(self, source: Player, target: Player) -> list[str]:
        for player in (source, target):
            attempts.score_among(player.attempts.all())  # now, so that no game has to be read while others wait
        costly = (clash for clash in clashes(source, target) if clash.dropped or clash.stops)
        return [" ".join(_sentences(clash, source)) for clash in costly]

    def merge(self, source: Player, target: Player) -> None:
        _merge_tries(source, target)
        if brought := Nickname.objects.filter(player=source).first():
            nickname = Nickname.objects.get_or_create(player=target)[0]
            nickname.name, nickname.hidden = nickname.name or brought.name, nickname.hidden or brought.hidden
            nickname.save()

    def export(self, player: Player) -> dict[str, object]:
        tries = [
            {
                "deal": attempt.deal.number,
                "started": attempt.started_at,
                "counted": attempt.counted,
                "score": None if attempt.score is None else scores.in_words(attempt.score),
                "name": attempt.nickname.name,
            }
            for attempt in player.attempts.select_related("deal").order_by("started_at")
        ]
        return {"daily_deals": tries}


class Clash(NamedTuple):
    """What becomes of two players' tries at one deal, once they are one player."""

    kept: Attempt
    dropped: Attempt | None  # it no longer counts
    stops: bool  # the kept one is scored where it stands, as another has shown how the deal plays


def clashes(source: Player, target: Player) -> Iterator[Clash]:
    shared = Deal.objects.filter(attempts__player=source).filter(id__in=target.attempts.values("deal_id"))
    tries = Attempt.objects.filter(player__in=[source, target], deal__in=shared).order_by("-deal__day", "started_at")
    tries = tries.select_related("deal", "table").defer("deal__cards", "table__deal", "table__state", "table__options")
    for _deal, group in groupby(tries, key=lambda one: one.deal_id):
        both = list(group)
        # The earlier counts, unless no move was made in it.
        counted = sorted((one for one in both if one.counted), key=lambda one: not one.table.move_count)
        if counted:
            kept = counted[0]
            stops = kept.is_open and any(one.table.move_count for one in both if one != kept)
            yield Clash(kept, counted[1] if len(counted) > 1 else None, stops)


def _sentences(clash: Clash, source: Player) -> Iterator[str]:
    deal = clash.kept.deal
    yield _("Daily Deal #%(number)s was opened both here and in your account.") % {"number": deal.number}
    if clash.kept.player_id == source.id:
        yield _("The try in this browser is the one that counts (%(result)s).") % {"result": _result(clash.kept)}
    else:
        yield _("Your account’s try is the one that counts (%(result)s).") % {"result": _result(clash.kept)}
    if clash.stops:
        yield _("It is scored as unfinished, below every finished game, and cannot be played on for a better result.")
    if clash.dropped and not clash.dropped.table.move_count:
        yield _("The other, in which no move was made, no longer counts.")
    elif clash.dropped:
        words = _("The other (%(result)s) becomes practice, and leaves the standings and your record.")
        yield words % {"result": _result(clash.dropped)}


def _result(attempt: Attempt) -> str:
    if not attempt.table.move_count:
        return _("no move made")
    if attempt.score is not None:
        return scores.in_words(attempt.score)
    return scores.in_words(attempts.outcomes(attempt.deal, [attempt])[0].score)


def _merge_tries(source: Player, target: Player) -> None:
    found = list(clashes(source, target))
    dropped = [clash.dropped.table_id for clash in found if clash.dropped]
    practice = Table.objects.filter(id__in=dropped + [clash.kept.table_id for clash in found if clash.stops])
    practice.update(practice=True, version=F("version") + 1)
    Attempt.objects.filter(table__in=dropped).update(counted=False, score=None, finished=False)
    for kept, _dropped, stops in found:
        if stops:
            kept.stopped_at = timezone.now()
            [outcome] = attempts.outcomes(kept.deal, [kept])
            kept.score, kept.finished = outcome.score, outcome.finished
            kept.save()
        elif kept.is_open:
            # None of the others has been touched, and each would be a rehearsal for the one that counts.
            others = kept.deal.attempts.filter(player__in=[source, target]).exclude(id=kept.id)
            Table.objects.filter(id__in=others.values("table_id")).delete()
    source.attempts.update(player=target)
