"""Times the daily's pages with 100,000 attempts on one deal, a full circle's and a full challenge's.

.venv/bin/python -m benchmarks.standings
"""

import statistics
from random import Random
from time import perf_counter

from benchmarks import scratch

scratch.set_up()

from django.contrib.auth.models import User  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from challenges.models import Challenge, Entry  # noqa: E402
from challenges.playing import MOST_ENTRIES  # noqa: E402
from circles import membership  # noqa: E402
from circles.models import Circle  # noqa: E402
from daily import days, dealing, scores  # noqa: E402
from daily.models import Attempt, Deal  # noqa: E402
from games.models import Player, Table  # noqa: E402
from server import static_files  # noqa: E402

ATTEMPTS = 100_000
STILL_PLAYING = 0.15
RUNS = 15
YEAR = 365


def fill(deal: Deal) -> None:
    rng = Random(1)
    for _ in range(ATTEMPTS // 1000):
        attempts = [finished_try(deal, Player(), rng) for _ in range(1000)]
        for attempt in rng.sample(attempts, round(1000 * STILL_PLAYING)):
            attempt.score, attempt.finished, attempt.table.phase = None, False, Table.Phase.PLAYING
        Player.objects.bulk_create(attempt.player for attempt in attempts)
        Table.objects.bulk_create(attempt.table for attempt in attempts)
        Attempt.objects.bulk_create(attempts)


def full_circle(first: Player, today: Deal) -> Circle:
    """Everyone has played every day."""
    rng, circle = Random(2), Circle.objects.create(name="A full circle")
    people = [first, *Player.objects.exclude(id=first.id)[: membership.MOST_PEOPLE - 1]]
    for number, player in enumerate(people):
        circle.memberships.create(player=player, name=f"Player {number}", joined_on=today.day - YEAR * days.DAY)
    for ago in range(1, YEAR + 1):
        deal = Deal.objects.get(id=today.id)
        deal.pk, deal.day, deal.number = None, today.day - ago * days.DAY, today.number + 1000 - ago
        deal.save()
        played = [finished_try(deal, player, rng) for player in people]
        Table.objects.bulk_create(attempt.table for attempt in played)
        Attempt.objects.bulk_create(played)
    return circle


def full_challenge(own: Attempt) -> Challenge:
    deal, seats = own.deal, [[seat.character, seat.level] for seat in own.table.seated]
    others = list(deal.attempts.exclude(id=own.id).filter(finished=True)[: MOST_ENTRIES - 1])
    challenge = Challenge.objects.create(player=own.player, cards=deal.cards, seed="seed", seats=seats)
    Entry.objects.bulk_create(
        Entry(
            challenge=challenge,
            player_id=one.player_id,
            table_id=one.table_id,
            is_senders=one is own,
            portrait="pig",
            score=one.score or 12,
            bots="same",
        )
        for one in (own, *others)
    )
    return challenge


def finished_try(deal: Deal, player: Player, rng: Random) -> Attempt:
    score = rng.choice([rng.randint(7, 25), scores.LOST + rng.randint(1, 35)])
    table = Table(game="cheat", options=deal.cards.options, phase=Table.Phase.OVER, deal=deal.cards, state=deal.cards)
    return Attempt(deal=deal, player=player, table=table, counted=True, score=score, finished=True)


def main() -> None:
    static_files.collect()
    deal = dealing.deal_for(days.today())
    fill(deal)
    client = Client()
    client.post(f"{deal.get_absolute_url()}try/")
    own = Attempt.objects.latest("id")
    Attempt.objects.filter(id=own.id).update(score=12, finished=True)
    User.objects.create_superuser("bench", password="bench")
    client.post("/admin/login/", {"username": "bench", "password": "bench"})
    circle = full_circle(own.player, deal).get_absolute_url()
    last_week = f"{circle}?week={deal.day - 7 * days.DAY}"  # all seven days are filled, each with a link
    admin = ("/admin/daily/deal/", f"/admin/daily/deal/{deal.id}/change/", "/admin/daily/attempt/")
    challenge = full_challenge(own)
    for path in ("/", "/daily/", circle, last_week, challenge.get_absolute_url(), challenge.results_url, *admin):
        times = []
        for _ in range(RUNS):
            with CaptureQueriesContext(connection) as queries:
                started = perf_counter()
                assert client.get(path, follow=True).status_code == 200
                times.append(1000 * (perf_counter() - started))
        print(
            f"{path:54}{len(queries):3} queries, median {statistics.median(times):4.0f} ms, worst {max(times):4.0f} ms"
        )


if __name__ == "__main__":
    main()
