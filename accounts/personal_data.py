"""Downloading and deleting what is kept about one player."""

from collections.abc import Iterator

import msgspec
from django.contrib.auth.models import User

from games import belongings
from games.models import Player
from games.table import discarding, pauses, transactions


def export(player: Player) -> dict[str, object]:
    data: dict[str, object] = {"format": 1, "username": player.user.username if player.user else None}
    for kept in reversed(belongings.of_every_app()):
        data |= kept.export(player)
    return data


def as_json(player: Player) -> Iterator[bytes]:
    """A long list goes an item at a time, as encoding it in one call would stop every other thread."""
    data = export(player)
    long_lists = {name: items for name, items in data.items() if isinstance(items, Iterator)}
    rest = {name: value for name, value in data.items() if name not in long_lists}
    yield msgspec.json.format(msgspec.json.encode(rest)).removesuffix(b"\n}")
    for name, items in long_lists.items():
        yield f',\n  "{name}": ['.encode()
        for number, item in enumerate(pauses.between(items)):
            yield (b",\n    " if number else b"\n    ") + msgspec.json.encode(item)
        yield b"\n  ]"
    yield b"\n}"


def delete(player: Player) -> bool:
    """Returns whether any games have still to be erased, which a task finishes.

    If it is cut short before that, the player is still there to ask again.
    """
    for kept in belongings.of_every_app():
        kept.begin_forget(player)
    with transactions.in_turn():
        for kept in belongings.of_every_app():
            kept.forget(player)
        Player.objects.filter(id=player.id).delete()
        if player.user_id:
            User.objects.filter(id=player.user_id, is_staff=False).delete()
    return discarding.erase_some()
