"""How the levels play Cheat."""

from random import Random

from bots.strategies.levels import Level
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.cards import DECK, RANKS, Cards, of_rank

# Calls on a guess can pass the same cards round for ever, so they thin out once a game has run long.
LONG_GAME = 60
WEARINESS = 0.004  # a play

# Once everyone holds whole sets, every lie is a sure one. Nobody gets out unless some are let go.
DEADLOCK = 150
LETS_GO_IN_DEADLOCK = 0.6


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    # Under "first shout" the next player could cover the play instead. Answering first keeps it open to the others.
    if "call" in view.prompt.kinds:
        return answer(view, _calls(level, view, memory, rng))
    if level.careless and not true_cards(view):
        return play(view, (rng.choice(view.prompt.cards),))
    return play(view, honest_cards(view))


def answer(view: SeatView, calls: bool) -> Move:
    assert view.seat is not None
    return Move(view.seat, "call" if calls else "let_go")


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


def is_last_play(view: SeatView) -> bool:
    return view.claim is not None and view.counts[view.claim.seat] == 0


def _calls(level: Level, view: SeatView, memory: Memory, rng: Random) -> bool:
    if is_last_play(view) and rng.random() < level.spots_last_play:
        return True
    if view.plays > DEADLOCK and rng.random() < LETS_GO_IN_DEADLOCK:
        return False
    chance = lie_chance(view, memory, level)
    if chance == 1.0:
        return rng.random() < level.spots_sure_lie
    if level.calls_at is None:
        return rng.random() < level.whim
    needed = level.calls_at + level.caution * _lead(view) + WEARINESS * max(0, view.plays - LONG_GAME)
    return chance >= needed + rng.uniform(-level.jitter, level.jitter)


def _lead(view: SeatView) -> float:
    """From 0 with a fair share of the deck or more, to 1 with no cards.

    Leaders who keep calling keep taking the pile, and then the game drags.
    """
    fair_share = len(DECK) / len(view.counts)
    return max(0.0, 1 - len(view.hand) / fair_share)
