"""What is done once for a game and not for each move: keeping it, reviewing it, trying it again and skipping it."""

import asyncio
import re
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode
from urllib.request import Request

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from benchmarks import loads, tables
from benchmarks.screens import LiveTable
from benchmarks.servers import Site, eventually, fetch
from bots.sitting import Sitting, seated
from games import rules
from games.models import Player, SavedMove, Table
from games.rules.events import Events
from games.table import dealing, packing, play
from games.table.locking import changing_table
from server.status.figures import database_bytes

KEPT_GAMES = 150
TOKEN = "a" * 32  # Django takes any, so long as the cookie and the form agree


class Game(NamedTuple):
    dealt: rules.State
    steps: list[tuple[rules.Move, Events, rules.State]]  # each move, what it caused and the state afterwards


class Saved(NamedTuple):
    address: str
    session: str
    table_id: str


async def chores(site: Site) -> dict[str, float]:
    figures = {"finished_game_kb": await asyncio.to_thread(finished_game_kb)}
    long = await asyncio.to_thread(played, ["always-lie", *["always-call"] * 3], 0)  # to the limit of 1,000 plays
    figures |= await asyncio.to_thread(_reviews, site, long)

    # Whoever goes out first at a big table has most of the game left to skip.
    big = await asyncio.to_thread(_longest, ["normal"] * 10, among=3, play_on=True)
    out_at, first_out = next((at, state.out[0]) for at, (_, _, state) in enumerate(big.steps, start=1) if state.out)
    last_claim = max(at for at, (move, _, _) in enumerate(long.steps, start=1) if move.seat and move.cards)
    retried = await asyncio.to_thread(save, long)
    skipped = await asyncio.to_thread(save, Game(big.dealt, big.steps[:out_at]), first_out)
    async with loads.seated(site, await loads.make(1)) as [other]:
        for _ in range(12):
            await other.move()
        figures["retry_wait_ms"] = await _longest_wait(other, partial(_retry, site, retried, last_claim))
        figures["skip_wait_ms"] = await _longest_wait(other, partial(_skip, site, skipped))
    return figures | {"long_game_moves": len(long.steps), "skipped_game_moves": len(big.steps), "lost": other.lost}


def finished_game_kb() -> float:
    """Games of Cheat at four seats, with their tables, seats and indexes, and moves a second or two apart."""
    games, before = [played(["normal"] * 4, seed) for seed in range(30)], _bytes_in_use()
    with transaction.atomic():
        player = Player.objects.create()
        for number in range(KEPT_GAMES):
            _table_for(games[number % len(games)], player)
        Table.objects.filter(seats__player=player).update(active_at=timezone.now() - packing.SETTLED_AFTER)
    while packing.pack_next():
        pass
    return (_bytes_in_use() - before) / KEPT_GAMES / 1000


def _bytes_in_use() -> int:
    """Without the space that deleted rows have left for later ones."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM FULL games_move, games_table, games_seat")
            return database_bytes()
        cursor.execute("SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size")
        return database_bytes() - int(cursor.fetchone()[0])


def played(players: list[str], seed: int, **options: object) -> Game:
    dealt = rules.deal_at_random("cheat", len(players), rules.options_for("cheat", options), Random(seed))
    steps = []
    for before, move in Sitting(dealt).play(seated(players, str(seed))):
        state, events = rules.apply(before, move)
        steps.append((move, events, state))
    return Game(dealt, steps)


def _longest(players: list[str], among: int, **options: object) -> Game:
    return max((played(players, seed, **options) for seed in range(among)), key=lambda one: len(one.steps))


@transaction.atomic
def save(game: Game, own_seat: int = 0) -> Saved:
    player = Player.objects.create()
    table = _table_for(game, player, own_seat)
    return Saved(table.get_absolute_url(), tables._session(player), table.id)


def _table_for(game: Game, player: Player, own_seat: int = 0) -> Table:
    seats = [dealing.nameless_bot(number, "normal") for number in range(len(game.dealt.hands))]
    seats[own_seat] = dealing.own_seat(player)
    created, rng = dealing.open_table(game.dealt, seats), Random()
    made_at, rows = timezone.now(), []
    for number, (move, events, _) in enumerate(game.steps, start=1):
        made_at += packing.MICROSECOND * rng.randrange(2_000_000)
        made = packing.Made(number, move, events, move.seat != own_seat, made_at)
        rows.append(SavedMove(table=created, **made._asdict()))
    SavedMove.objects.bulk_create(rows)
    with changing_table(created.id) as table:
        table.state, table.move_count = game.steps[-1][2], len(rows)
        if table.state.over:
            play.finish(table)
            table.unread = False  # or the server would be marking these games under the next load
    return table


def _reviews(site: Site, game: Game) -> dict[str, float]:
    """Each is that game's first opening. The steps are the last ten, which have the most behind them."""
    copies = [save(game) for _ in range(5)]
    opening = median(_ms(partial(_ask, site, saved, "review/")) for saved in copies)
    [last] = re.findall(r'type="range" min="0" max="(\d+)"', _ask(site, copies[0], "review/"))
    steps = [f"review/?at={at}" for at in range(int(last) - 9, int(last) + 1)]
    slowest = max(_ms(partial(_ask, site, copies[0], step, htmx=True)) for step in steps)
    coach = median(_ms(partial(_ask, site, saved, "review/?coach", htmx=True)) for saved in copies[:3])
    return {"long_review_ms": opening, "long_review_coach_ms": coach, "long_review_step_ms": slowest}


def _retry(site: Site, saved: Saved, kept: int) -> None:
    """Until the bots have answered, as they must first learn all that was kept."""
    _ask(site, saved, "retry/", kept=kept)
    eventually(Table.objects.filter(practice=True, move_count__gt=kept).exists)


def _skip(site: Site, saved: Saved) -> None:
    _ask(site, saved, "act/", htmx=True, do="finish")
    eventually(Table.objects.filter(id=saved.table_id, phase=Table.Phase.OVER).exists)


async def _longest_wait(other: LiveTable, chore: Callable[[], object]) -> float:
    """The other table makes one move after another until the chore is done."""
    running = asyncio.create_task(asyncio.to_thread(chore))
    waits = [await other.move()]
    while not running.done() and not other.over:
        await asyncio.sleep(0.01)
        waits.append(await other.move())
    await running
    return max(waits)


def _ask(site: Site, saved: Saved, path: str, htmx: bool = False, **form: object) -> str:
    headers = {"Cookie": f"cheat_table={saved.session}; {settings.CSRF_COOKIE_NAME}={TOKEN}", "X-CSRFToken": TOKEN}
    headers |= {"HX-Request": "true"} if htmx else {}
    request = Request(site.url + saved.address + path, urlencode(form).encode() or None, headers)
    with fetch(request, timeout=30) as response:
        return str(response.read().decode())


def _ms(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - start)
