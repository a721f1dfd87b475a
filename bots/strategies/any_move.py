"""The player `random`, which needs nothing but the prompt."""

from random import Random

from games.rules import Move, SeatView


def choose(view: SeatView, rng: Random) -> Move:
    assert view.seat is not None
    prompt = view.prompt
    kind = rng.choice(prompt.kinds)
    if kind != "play":
        return Move(view.seat, kind)
    cards = rng.sample(prompt.cards, rng.randint(1, prompt.most))
    return Move(view.seat, kind, tuple(cards), rng.choice(prompt.claims))
