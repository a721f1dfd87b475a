"""A player's tries and name, when they sign in or download their data."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from daily import attempts, scores
from daily.first_tries import Clash, clash_among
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


def clashes(source: Player, target: Player) -> Iterator[Clash[Attempt]]:
    shared = Deal.objects.filter(attempts__player=source).filter(id__in=target.attempts.values("deal_id"))
    tries = Attempt.objects.filter(player__in=[source, target], deal__in=shared).order_by("-deal__day", "started_at")
    tries = tries.select_related("deal", "table").defer("deal__cards", "table__deal", "table__state", "table__options")
    for _deal, group in groupby(tries, key=lambda one: one.deal_id):
        both = list(group)
        if counted := [one for one in both if one.counted]:
            yield clash_among(counted, [one for one in both if not one.counted])


def _sentences(clash: Clash[Attempt], source: Player) -> Iterator[str]:
    yield _("Daily Deal #%(number)s was opened both here and in your account.") % {"number": clash.kept.deal.number}
    yield from clash.sentences(source, _result)


def _result(attempt: Attempt) -> str:
    if attempt.score is not None:
        return scores.in_words(attempt.score)
    return scores.in_words(attempts.outcomes(attempt.deal, [attempt])[0].score)


def _merge_tries(source: Player, target: Player) -> None:
    found = list(clashes(source, target))
    dropped = [clash.dropped.table_id for clash in found if clash.dropped]
    practice = Table.objects.filter(id__in=dropped + [clash.kept.table_id for clash in found if clash.stops])
    practice.update(practice=True, version=F("version") + 1)
    Attempt.objects.filter(table__in=dropped).update(counted=False, score=None, finished=False)
    for clash in found:
        kept = clash.kept
        if clash.stops:
            kept.stopped_at = timezone.now()
            [outcome] = attempts.outcomes(kept.deal, [kept])
            kept.score, kept.finished = outcome.score, outcome.finished
            kept.save()
        elif kept.is_open:
            # None of the others has been touched, and each would be a rehearsal for the one that counts.
            others = kept.deal.attempts.filter(player__in=[source, target]).exclude(id=kept.id)
            Table.objects.filter(id__in=others.values("table_id")).delete()
    source.attempts.update(player=target)
