"""Downloading and deleting what is kept about one player."""

from typing import Any

from django.db import transaction
from django.db.models import F

from accounts import daily_tries
from circles import belongings as circles
from duels import progress
from games import rules
from games.models import Player, Table
from games.room import belongings, quiz
from games.table import history
from review import marks


def export(player: Player) -> dict[str, Any]:
    quiz.sit_out(player.id)
    tables = Table.objects.filter(seats__player=player).prefetch_related("seats").order_by("created_at").distinct()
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
        "games": [_game(table, player) for table in tables],
        "duels": progress.export(player),
        "circles": circles.export(player),
        "coach": marks.export(player.id),
        "tables": list(player.memberships.values("name", "portrait", "standing", "plays", code=F("room__code"))),
        "requests": list(player.requests.values("name", "kind", "status")),
    }
    return data | daily_tries.list_tries(player)


def _game(table: Table, player: Player) -> dict[str, object]:
    """The whole record where it is open, and otherwise only what this player has seen."""
    seat = table.seat_of(player.id)
    assert seat
    about: dict[str, object] = {
        "title": table.heading,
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


@transaction.atomic
def delete(player: Player) -> None:
    """Games that other people were in stay, with no trace of this player's name."""
    circles.forget(player)
    for room_id in belongings.rooms_of(player.id):
        belongings.forget(room_id, player.id)
    Table.objects.filter(seats__player=player, room=None).delete()
    user = player.user
    player.delete()
    if user and not user.is_staff:
        user.delete()
