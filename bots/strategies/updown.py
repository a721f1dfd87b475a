"""How the levels play Up-Down Cheat."""

from random import Random

from msgspec.structs import replace

from bots.strategies.bluffs import biggest_truth, false_claim, true_plays, would_pad
from bots.strategies.calls import answer, would_call
from bots.strategies.holding import stock_lasts, without_jokers
from bots.strategies.levels import EASY, NORMAL, SHARP, Level
from bots.strategies.lineup import Lineup
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.cards import Card, Cards, neighbours, without
from games.rules.handling import FULL_HAND

# A Normal that called more readily would make the game far longer.
LEVELS = {"easy": EASY, "normal": NORMAL, "sharp": replace(SHARP, pads=0.15)}


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    if "call" in view.prompt.kinds:
        return answer(view, would_call(level, view, memory, rng))
    if plays := true_plays(view):
        claim, cards = biggest_truth(view, plays, rng)
        # While the stock lasts, a card got rid of is only replaced.
        if len(view.hand) > (FULL_HAND if stock_lasts(view) else 0) and would_pad(level, view, cards, rng):
            cards += (_odd_one_out(without_jokers(without(view.hand, cards))),)
        return Move(view.own_seat, "play", cards, claim)
    card = rng.choice(view.hand) if level.careless else _odd_one_out(view.hand)
    return Move(view.own_seat, "play", (card,), false_claim(level, view, memory, rng))


def _odd_one_out(hand: Cards) -> Card:
    """A lone card with many neighbours. Sets are kept to play at once, and spread-out ranks to fit more claims."""
    ranks = [card[0] for card in hand]
    return min(hand, key=lambda card: (ranks.count(card[0]), -sum(rank in neighbours(card[0]) for rank in ranks)))


LINEUP = Lineup(levels=LEVELS, choose=choose)
