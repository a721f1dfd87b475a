"""Routes through a seat's own coming ranks to a true last play.

Everyone calls a last play, so it must be true. Cards of ranks that come up after it have to go as lies on the way.
"""

from bisect import insort
from collections.abc import Iterable
from math import exp, log1p
from typing import NamedTuple

from bots.strategies.master.reading import known_hands, wrong_call_rate
from bots.strategies.memory import Memory
from games.rules import SeatView
from games.rules.calling import most_cards
from games.rules.cards import JOKER, RANKS, Rank

TURNS = len(RANKS)

# The log odds that a lie is called. These are rough and set by hand: Master's networks learn how far to trust them.
BY_SIZE = (-2.5, -1.1, 2.0, 4.0)  # one card to four or more
PER_WRONG_CALL = (4.0, 10.0, 10.0, 10.0)  # times the share of such plays that the table calls wrongly
HELD = 1.0  # for each card of the rank that one opponent is thought to hold
PROOF = 1.4  # if that opponent holds too many for the claim to be true
BACKED = -1.5  # for each true card in the play
NEAR_THE_END = 2.0  # divided by the cards left

SECOND_PAD = 1.5  # the danger of each false card beyond one extra a turn

Hand = list[int]  # how many cards it holds for each of its coming turns


class Route(NamedTuple):
    turns: int  # before the last play
    danger: float  # of all the lies on the way
    bluffs: int  # turns with no true card
    pads: int  # false cards to slip in besides


class Planner:
    def __init__(self, view: SeatView, memory: Memory) -> None:
        self.ranks = view.coming_ranks(view.own_seat)
        self.packs, self.most = view.options.pack_count, most_cards(view.options)
        self.known = known_hands(view, memory)
        # For each coming rank, the most that any one opponent is thought to hold.
        hands = self.known.values()
        self.held = [max([hand[rank] for hand in hands]) for rank in self.ranks]
        self.wrong_calls = [wrong_call_rate(view, memory, several) for several in (False, True)]
        self._odds = [odds + PER_WRONG_CALL[size] * self.wrong_calls[size > 0] for size, odds in enumerate(BY_SIZE)]

    def hand(self, ranks: Iterable[Rank], first: int = 0) -> Hand:
        """A wild Joker stands in on the soonest turn, from `first`, that would need a bluff, or else goes last."""
        hand, jokers = [0] * TURNS, 0
        for rank in ranks:
            if rank == JOKER:
                jokers += 1
            else:
                turn = self.ranks.index(rank)
                hand[turn] += hand[turn] < self.most
        for _ in range(jokers):
            turns = [(first + step) % TURNS for step in range(TURNS)]
            last = max((step for step, turn in enumerate(turns) if hand[turn]), default=0)
            turn = next((turn for turn in turns[:last] if not hand[turn]), turns[last])
            hand[turn] += hand[turn] < self.most
        return hand

    def danger(self, turn: int, true: int, size: int, cards_left: int) -> float:
        """Minus the log of the chance that this lie stands, so that the dangers on a route add up."""
        held = min(self.held[turn], self.most - true)
        by_size = self._odds[min(size, len(BY_SIZE)) - 1]
        odds = by_size + HELD * held / self.packs + BACKED * true + NEAR_THE_END / cards_left
        if (too_many := held + size - self.most) > 0:
            odds += PROOF * min(1.0, too_many)
        return log1p(exp(odds))

    def routes(self, hand: Hand, first: int = 0) -> list[Route]:
        """Every way out from the turn `first`, shortest first."""
        routes = []
        spare = sum(hand)
        bluffs, danger, lasts_until = 0, 0.0, TURNS
        pad_dangers: list[float] = []
        for step in range(TURNS):
            # Every turn takes a card, so a short hand may not last until its ranks come up.
            lasts_until = min(lasts_until, step + spare - 1)
            if step > lasts_until:
                break
            turn = (first + step) % TURNS
            true = hand[turn]
            spare -= true
            if true and (step or not spare):
                pads = max(0, spare - bluffs)
                padding = sum(pad_dangers[:pads]) + SECOND_PAD * max(0, pads - len(pad_dangers))
                routes.append(Route(step, danger + padding, bluffs, pads))
            left = max(1, spare - bluffs)
            bluff = 0.0 if true else self.danger(turn, 0, 1, left)
            bluffs += not true
            danger += bluff
            if true < self.most and spare > bluffs:
                insort(pad_dangers, max(0.0, self.danger(turn, true, max(true, 1) + 1, left) - bluff))
        return routes
