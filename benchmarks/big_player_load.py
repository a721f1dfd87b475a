"""The games and the requests of `benchmarks.big_player`. No tally is stored, as after an upgrade."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from html import unescape
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

import aiohttp
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone
from yarl import URL

from benchmarks import tables
from benchmarks.pages import TOKEN
from benchmarks.screens import LiveTable, Seating
from benchmarks.servers import Site
from bots.sitting import Sitting, seated
from daily import scores
from daily.models import Attempt, Deal
from games import rules
from games.models import Discard, Player, Room, SavedMove, Seat, Table
from games.text.characters import USUAL_OPPONENTS

SOLO, UNFINISHED, DAILIES, ROOMS, GAMES_A_ROOM = 2300, 100, 300, 5, 60
PAGES = "new friends daily venues venues/1/notebook rivals circles how-to-play/palace account games record"
SIGN_IN = {"username": "big", "password": "seven of hearts"}


class Cast(NamedTuple):
    session: str  # of the browser with 3,000 games
    other_table: Seating
    newcomer: str  # the session of a browser with one game
    finished: str  # the id of one of the 3,000


@transaction.atomic
def fill() -> Cast:
    """The account that they sign in to has tried the same Daily Deals."""
    guest = Player.objects.create(name="Big")
    account = Player.objects.create(user=User.objects.create_user(SIGN_IN["username"], password=SIGN_IN["password"]))
    games = [_played(seed) for seed in range(10)]
    _copy([_played(10, most_moves=60)], UNFINISHED, guest)
    finished = _copy(games, SOLO, guest)[0]
    for seating in tables.family_tables(ROOMS):
        room = Room.objects.get(address=seating.table_id)
        member = room.everyone[0]
        member.seats.update(player=guest)
        room.members.filter(id=member.id).update(player=guest)
        _copy(games, GAMES_A_ROOM, guest, room=room, kind="family")
    first = Deal.objects.earliest("day")
    deals = Deal.objects.bulk_create(
        Deal(**_values(first) | {"number": first.number + 1000 - ago, "day": first.day - timedelta(days=ago)})
        for ago in range(1, DAILIES + 1)
    )
    for player in (guest, account):
        tries = _copy(games, DAILIES, player, kind="daily", subject="1", secret_until=timezone.now())
        score = scores.outcome(games[0].options, 13, []).score
        Attempt.objects.bulk_create(
            Attempt(deal=deal, player=player, table=table, counted=True, score=score)
            for deal, table in zip(deals, tries, strict=True)
        )
    print(f"{guest.seats.count()} games, {SavedMove.objects.filter(table__seats__player=guest).count()} moves")
    return Cast(tables._session(guest), tables.family_tables(1)[0], tables.solo_tables(1)[0].sessions[0], finished.id)


def _played(seed: int, most_moves: int | None = None) -> Table:
    dealt = rules.deal_at_random("cheat", 4, rules.options_for("cheat", {}), Random(seed))
    played = list(Sitting(dealt).play(seated(["normal"] * 4, str(seed))))[:most_moves]
    state = rules.apply(*played[-1])[0]
    phase = Table.Phase.OVER if state.over else Table.Phase.PLAYING
    table = Table.objects.create(
        game="cheat",
        options=dealt.options,
        deal=dealt,
        state=state,
        phase=phase,
        unread=state.over,
        move_count=len(played),
    )
    SavedMove.objects.bulk_create(
        SavedMove(table=table, number=number, move=move, events=rules.apply(before, move)[1], by_computer=move.seat > 0)
        for number, (before, move) in enumerate(played, start=1)
    )
    return table


def _values(row: Table | Deal) -> dict[str, Any]:
    return {field.name: getattr(row, field.name) for field in row._meta.fields if not field.primary_key}


def _copy(games: list[Table], count: int, player: Player, **details: object) -> list[Table]:
    originals = [games[number % len(games)] for number in range(count)]
    copies = Table.objects.bulk_create(Table(**_values(game) | details) for game in originals)
    seats = []
    for table in copies:
        result = rules.result(table.state)
        sitters = [Seat(player=player), *(Seat(character=key, level=level) for key, level in USUAL_OPPONENTS.items())]
        for number, seat in enumerate(sitters):
            seat.table, seat.number, seat.name = table, number, seat.character or "Big"
            seat.place = result.places[number] if result else None
            seat.won = seat.place == 1
        seats += sitters
    Seat.objects.bulk_create(seats)
    columns = "number, move, events, by_computer, made_at"
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO games_move (table_id, {columns}) SELECT %s, {columns} FROM games_move WHERE table_id = %s",
            [(copy.id, game.id) for copy, game in zip(copies, originals, strict=True)],
        )
    return copies


@asynccontextmanager
async def _timed(name: str, table: LiveTable) -> AsyncIterator[None]:
    waits: list[float] = []
    is_done = False

    async def keep_moving() -> None:
        while not is_done:
            waits.append(await table.move())
            await asyncio.sleep(0.03)

    moving, start = asyncio.create_task(keep_moving()), perf_counter()
    yield
    took, is_done = perf_counter() - start, True
    await moving
    print(f"{name:36}{took:8.2f} s   the other table waited at most {max(waits) / 1000:.2f} s", flush=True)


async def measure(site: Site, cast: Cast) -> None:
    other = LiveTable(cast.other_table)
    await other.open(site.port)
    jar = aiohttp.CookieJar(unsafe=True)  # or it keeps no cookie from a bare address
    async with aiohttp.ClientSession(site.url, cookie_jar=jar, raise_for_status=True) as web:

        async def ask(name: str, path: str, form: dict[str, str] | None = None) -> dict[str, str]:
            """Returns the hidden fields of the page that answers."""
            token = next(cookie.value for cookie in jar if cookie.key == "csrftoken")
            async with (
                _timed(name, other),
                web.request("GET" if form is None else "POST", path, data=form, headers={"X-CSRFToken": token}) as got,
            ):
                pieces = [piece async for piece in got.content.iter_any()]
            page = b"".join(pieces).decode() if got.content_type == "text/html" else ""
            return {key: unescape(value) for key, value in re.findall(r'name="(player|asked)" value="([^"]*)"', page)}

        jar.update_cookies({"cheat_table": cast.session, "csrftoken": TOKEN}, URL(site.url))
        await ask("Home, first visit", "/")
        await ask("Record, first visit", "/record/")
        for who, session in (("one game", cast.newcomer), ("3,000 games", cast.session)):
            jar.clear()
            jar.update_cookies({"cheat_table": session, "csrftoken": TOKEN}, URL(site.url))
            for path in ("/", *(f"/{page}/" for page in PAGES.split())):
                await ask(f"{path}, {who}", path)
            await ask(f"Play now, {who}", "/play/", {})
            await ask(f"A first Palace, {who}", "/play/", {"game": "palace"})
            await ask(f"Create table, {who}", "/friends/", {"name": "Big", "seats": "4", "level": "normal"})
        await ask("A review", f"/table/{cast.finished}/review/")
        await ask("Challenge a friend", f"/table/{cast.finished}/challenge/", {})
        await ask("Download", "/account/data.json")
        asked = await ask("Sign in: what would change", "/account/sign-in/", SIGN_IN)
        await ask("Sign in: merge", "/account/sign-in/confirm/", asked)
        await ask("Sign out", "/account/sign-out/", await ask("Settings", "/account/"))
        await ask("Sign in again", "/account/sign-in/", SIGN_IN)
        await ask("Delete", "/account/delete/", await ask("Settings", "/account/"))
    assert not await asyncio.to_thread(User.objects.exists)
    async with _timed("Erasing, in the background", other):
        while await asyncio.to_thread(Discard.objects.exists):
            await asyncio.sleep(0.5)
    assert not other.lost
    await other.close()
