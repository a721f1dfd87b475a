"""How the levels play Up-Down Cheat."""

from random import Random

from bots.strategies.bluffs import false_claim, true_plays
from bots.strategies.calls import answer, would_call
from bots.strategies.free_claims import lie_chance
from bots.strategies.levels import Level
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.cards import Card, neighbours


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    assert view.seat is not None
    if "call" in view.prompt.kinds:
        return answer(view, would_call(level, view, memory, rng, lie_chance))
    if plays := true_plays(view):
        claim = max(plays, key=lambda rank: len(plays[rank]) + rng.random())
        return Move(view.seat, "play", plays[claim], claim)
    card = rng.choice(view.hand) if level.careless else _odd_one_out(view)
    return Move(view.seat, "play", (card,), false_claim(level, view, memory, rng))


def _odd_one_out(view: SeatView) -> Card:
    """Sets go down in one play, and ranks far apart meet more claims, so it parts with a lone card among neighbours."""
    ranks = [card[0] for card in view.hand]
    return min(view.hand, key=lambda card: (ranks.count(card[0]), -sum(rank in neighbours(card[0]) for rank in ranks)))
