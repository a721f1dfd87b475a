"""A database on another machine: what 90 people playing alone lose to the distance."""

from random import Random
from statistics import mean
from unittest.mock import Mock

from django.db import connection
from django.test import override_settings
from django.test.utils import CaptureQueriesContext

from benchmarks import solo
from benchmarks.delay import Delay
from benchmarks.servers import Site
from benchmarks.tables import solo_tables
from bots import strategies, tasks
from games import rules
from games.live import move_queue
from games.models import Table
from games.table.locking import turn_due
from games.table.move_input import MoveInput

PLAYERS = 90
DELAYS_MS = (1, 5)
PLAYS = 60


async def distance(site: Site, delay: Delay) -> dict[str, float]:
    figures = {"lost": 0.0}
    for who, signed_in in (("guests", False), ("signed_in", True)):
        async with solo.gathered(site, signed_in) as crowd:
            delay.seconds = 0
            await crowd.grow_to(PLAYERS, measure_for=8)  # until the players are out of step with each other
            near = await crowd.grow_to(PLAYERS)
            for milliseconds in DELAYS_MS:
                delay.seconds = milliseconds / 1000
                figures[f"{who}_keep_at_{milliseconds}_ms"] = (
                    await crowd.grow_to(PLAYERS)
                ).moves_per_s / near.moves_per_s
            figures["lost"] += await crowd.disperse()
    return figures


@override_settings(TABLE_PACE=0)
def statements_a_play() -> float:
    """For a person's play and every bot's turn until that person is asked again. No worker may be running."""
    turn_due.disconnect(tasks.schedule_turns)
    counts: list[int] = []
    while len(counts) < PLAYS:
        table = Table.objects.get(id=solo_tables(1)[0].table_id)
        for number in range(40):
            if table.state.over:
                break
            move = strategies.choose(
                "normal", rules.view(table.state, 0), tasks.sitting_at(table).memories[0], Random(0)
            )
            wanted = MoveInput(table.state.step, move.kind, move.cards, move.claim)
            with CaptureQueriesContext(connection) as queries:
                move_queue.save([move_queue.Waiting(table.id, wanted, table.seated[0].player_id, None, "en", Mock())])
            count = len(queries)
            while (table := Table.objects.get(id=table.id)).due_at:
                with CaptureQueriesContext(connection) as queries:
                    tasks.take_turns(table.id)
                count += len(queries)
            if number and move.kind == "play":  # the first also reads the whole game, for the bots' memories
                counts.append(count)
    return mean(counts)
