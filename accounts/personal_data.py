"""Downloading and deleting what is kept about one player."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from django.contrib.auth.models import User
from django.db.models import Case, When
from django.utils import timezone

from accounts import daily_tries, pauses
from circles import belongings as circles
from duels import progress
from games import rules
from games.models import Member, Player, Seat, Table
from games.room import belongings, quiz
from games.rules import Refused
from games.table import discarding, history, transactions
from review import marks

GAMES_AT_A_TIME = 20


def as_json(player: Player) -> Iterator[bytes]:
    """A game at a time, each on a line of its own. Encoding them all in one call would stop every other thread."""
    yield msgspec.json.format(msgspec.json.encode(export(player))).removesuffix(b"\n}") + b',\n  "games": ['
    for number, game in enumerate(pauses.between(_games(player))):
        yield (b",\n    " if number else b"\n    ") + msgspec.json.encode(game)
    yield b"\n  ]\n}"


def export(player: Player) -> dict[str, Any]:
    """All but the games."""
    code = Case(When(standing=Member.Standing.IN, then="room__code"))  # the host may have replaced it to keep them out
    data = {
        "format": 1,
        "name": player.name,
        "portrait": player.portrait,
        "username": player.user.username if player.user else None,
        "first_seen": player.created_at,
        "settings": {"speed": player.speed, "helper": player.helper, "new_game": player.last_setup},
        "rule_sets": [
            {"name": named.name, "game": named.game, "options": rules.options_by_name(named.game, named.options)}
            for named in player.rule_sets.all()
        ],
        "duels": progress.export(player),
        "circles": circles.export(player),
        "coach": marks.export(player.id),
        "tables": list(player.memberships.values("name", "portrait", "standing", "plays", code=code)),
        "requests": list(player.requests.values("name", "kind", "status")),
    }
    return data | daily_tries.list_tries(player)


def _games(player: Player) -> Iterator[dict[str, object]]:
    began = timezone.now()
    quiz.sit_out(player.id)
    ids = list(dict.fromkeys(player.seats.order_by("table__created_at").values_list("table_id", flat=True)))
    for start in range(0, len(ids), GAMES_AT_A_TIME):
        tables = Table.objects.filter(id__in=ids[start : start + GAMES_AT_A_TIME]).order_by("created_at")
        for table in tables.prefetch_related("seats"):
            if seat := table.seat_of(player.id):  # unless it has changed hands meanwhile
                if table.room_id and table.active_at > began:
                    quiz.sit_out(player.id, table.id)  # it may have ended during the download
                yield _game(table, seat)


def _game(table: Table, seat: Seat) -> dict[str, object]:
    """The whole record where it is open, and otherwise only what this player has seen."""
    about: dict[str, object] = {
        "title": str(table.heading),
        "started": table.created_at,
        "seat": seat.number,
        "name": seat.name,
    }
    if table.is_open_book:
        return about | {"record": history.record_of(table)}
    if seat.member is None or seat.member.is_in:  # otherwise the hand is a bot's now
        seen = [rules.seen_by(event, seat.number) for event in history.events_of(table)]
        return about | {"hand": rules.view(table.state, seat.number).hand, "seen": seen}
    return about


def delete(player: Player) -> bool:
    """Games that other people were in stay, with no trace of this player's name.

    If it is cut short, either the player is still there to ask again, or only erasing is left, which a task finishes.
    Returns whether any erasing is left.
    """
    for room_id in pauses.between(belongings.rooms_of(player.id)):
        with suppress(Refused):  # it has just closed
            belongings.forget(room_id, player.id)
    with transactions.in_turn():
        circles.forget(player)
        for room_id in belongings.rooms_of(player.id):  # any that they have joined meanwhile
            belongings.forget(room_id, player.id)
        discarding.discard(player.seats.filter(table__room=None).order_by().values_list("table_id", flat=True))
        Player.objects.filter(id=player.id).delete()
        if player.user_id:
            User.objects.filter(id=player.user_id, is_staff=False).delete()
    return discarding.erase_some()
