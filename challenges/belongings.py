from itertools import groupby

from django.db.models import F
from django.utils.translation import gettext as _

from challenges import playing
from challenges.models import Challenge, Entry
from daily import scores
from daily.first_tries import Clash, clash_among
from games.belongings import Belongings
from games.models import Player, Table


class Challenges(Belongings):
    models = (Challenge, Entry)

    def merging_costs(self, source: Player, target: Player) -> list[str]:
        playing.score_ended(Entry.objects.filter(player__in=[source, target]))
        both = _("A challenge was played both here and in your account.")
        costs = [" ".join([both, *clash.sentences(source, _result)]) for clash in _clashes(source, target)]
        stops = _("It is scored as unfinished, below every finished game, and cannot be played on for a better result.")
        begun = _("You have begun a challenge whose cards you have also played in another game.")
        return costs + [f"{begun} {stops}" for _entry in _rehearsed(source, target)]

    def merge(self, source: Player, target: Player) -> None:
        for entry in _rehearsed(source, target):
            playing.score(entry)
            Table.objects.filter(id=entry.table_id).update(practice=True, version=F("version") + 1)
        for clash in _clashes(source, target):
            assert clash.dropped
            if clash.stops:
                playing.score(clash.kept)
            no_longer_count = [clash.dropped.table_id] + [clash.kept.table_id] * clash.stops
            Table.objects.filter(id__in=no_longer_count).update(practice=True, version=F("version") + 1)
            clash.dropped.delete()
        source.entries.update(player=target)
        source.challenges.update(player=target)
        Challenge.objects.filter(sent_to=source).update(sent_to=target)

    def export(self, player: Player) -> dict[str, object]:
        playing.score_ended(player.entries.all())
        entries = player.entries.select_related("challenge").order_by("id")
        listed = [
            {
                "link": entry.challenge.get_absolute_url(),
                "sent": entry.challenge.created_at,
                "by_you": entry.is_senders,
                "name": entry.name,
                "score": entry.result or None,
            }
            for entry in entries
        ]
        return {"challenges": listed}

    def forget(self, player: Player) -> None:
        """Their links stop working, and the results of those who took them stay."""
        theirs = list(player.entries.values_list("challenge_id", flat=True))
        player.challenges.update(withdrawn=True)
        player.entries.all().delete()
        Challenge.objects.filter(key__in=theirs, entries=None).delete()


def _clashes(source: Player, target: Player) -> list[Clash[Entry]]:
    shared = Challenge.objects.filter(entries__player=source).filter(entries__player=target)
    entries = Entry.objects.filter(challenge__in=shared, player__in=[source, target]).order_by("challenge", "id")
    return [clash_among(list(both)) for _key, both in groupby(entries, key=lambda entry: entry.challenge_id)]


def _rehearsed(source: Player, target: Player) -> list[Entry]:
    """Tries that one of them has begun, at cards that the other has played by another link or as a Daily Deal."""
    found: list[Entry] = []
    for own, other in ((source, target), (target, source)):
        begun = own.entries.filter(score=None).exclude(challenge__entries__player=other)
        played = Table.objects.filter(seats__player=other, move_count__gt=0)
        found += begun.filter(challenge__seed__in=played.values("seed"))
    return found


def _result(entry: Entry) -> str:
    return entry.result if entry.has_finished else scores.in_words(playing.standing(entry))
