"""How the levels play Cheat."""

from random import Random

from bots.strategies.calls import answer, would_call
from bots.strategies.levels import Level
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.cards import RANKS, Cards, of_rank


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    # Under "first shout" the next player could cover the play instead. Answering first keeps it open to the others.
    if "call" in view.prompt.kinds:
        return answer(view, would_call(level, view, memory, rng, lie_chance))
    if level.careless and not true_cards(view):
        return play(view, (rng.choice(view.prompt.cards),))
    return play(view, honest_cards(view))


def play(view: SeatView, cards: Cards) -> Move:
    assert view.seat is not None
    return Move(view.seat, "play", cards[: view.prompt.most], view.prompt.claims[0])


def true_cards(view: SeatView) -> Cards:
    return of_rank(view.prompt.cards, view.due)


def false_cards(view: SeatView) -> Cards:
    """The cards to bluff with, starting with the one this seat will need last."""
    still_in = len(view.counts) - len(view.out)
    due = RANKS.index(view.due)
    coming = [RANKS[(due + turn * still_in) % len(RANKS)] for turn in range(1, len(RANKS))]
    false = (card for card in view.prompt.cards if card[0] != view.due)
    return tuple(sorted(false, key=lambda card: -coming.index(card[0])))


def honest_cards(view: SeatView) -> Cards:
    """The truth, or failing that the smallest lie."""
    return true_cards(view) or false_cards(view)[:1]
