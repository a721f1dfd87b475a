"""Duels that have gone a chosen way."""

from msgspec.structs import replace

from games.rules import Move, places
from tests.positions import let_go, position
from tests.tables import finish, rig, table_at


def start(client, rival="duke"):
    return table_at(client.post(f"/rivals/{rival}/").url)


def beat(client, *rivals):
    return [finish(start(client, rival)) for rival in rivals][-1]


def end_at_the_limit(duel, yours, theirs):
    """You put down the 2 of spades as the last play, and these cards are left."""
    dealt = replace(position(f"2S {yours}", theirs), plays=places.PLAYS_FOR_TWO - 1)
    return rig(duel, dealt, Move(0, "play", ("2S",), "K"), let_go(1))
