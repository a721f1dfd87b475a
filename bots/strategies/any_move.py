"""The player `random`, which needs nothing but the prompt."""

from random import Random

from games.rules import Move, SeatView
from games.rules.cards import holds


def choose(view: SeatView, rng: Random) -> Move:
    prompt = view.prompt
    kind = rng.choice(prompt.kinds)
    if kind == "choose":
        return Move(view.own_seat, kind, tuple(rng.sample(prompt.choose_from, prompt.choose)))
    if kind in ("flip", "peek"):
        return Move(view.own_seat, kind, position=rng.randrange(prompt.face_down))
    if kind != "play":
        return Move(view.own_seat, kind)
    offer = rng.choice(prompt.offers) if len(prompt.offers) > 1 else prompt.offers[0]
    cards = rng.sample(offer.cards, rng.randint(1, offer.most))
    if offer.first and not holds(offer.first, tuple(cards)):  # face-up cards go only with the whole hand
        cards = list(offer.cards[: max(len(cards), len(offer.first))])
    return Move(view.own_seat, kind, tuple(cards), offer.claim if prompt.claimed else None)
