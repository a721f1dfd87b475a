"""What a hand is worth: the best route through a seat's own coming ranks to a true last play.

Everyone calls a last play, so it must be true. Cards of ranks that come up after it have to go as lies on the way.
"""

from bisect import insort
from collections.abc import Iterable, Sequence
from functools import cache
from math import exp, log1p, prod, sqrt

from bots.strategies.master import weights
from bots.strategies.master.reading import most_held, opponents, wrong_call_rate
from bots.strategies.memory import Memory
from games.rules import SeatView
from games.rules.cards import RANKS, SUITS, Rank

TURNS = len(RANKS)  # with three to six players, a seat meets every rank once in this many turns

Hand = list[int]  # how many cards it holds for each of its coming turns
Route = tuple[int, float]  # the turn of the last play, and the chance that no lie on the way is called


class Planner:
    def __init__(self, view: SeatView, memory: Memory) -> None:
        assert view.seat is not None
        self.ranks = _coming_ranks(view, view.seat)
        held = most_held(view, memory)
        self.held = [held[rank] for rank in self.ranks]
        single = weights.JUMPY_1 * wrong_call_rate(view, memory, several=False)
        several = weights.JUMPY_2 * wrong_call_rate(view, memory, several=True)
        self.called = (
            weights.CALLED_1 + single,
            weights.CALLED_2 + several,
            weights.CALLED_3 + several,
            weights.CALLED_4 + several,
        )

    def hand(self, ranks: Iterable[Rank]) -> Hand:
        hand = [0] * TURNS
        for rank in ranks:
            turn = self.ranks.index(rank)
            hand[turn] += hand[turn] < len(SUITS)
        return hand

    def danger(self, turn: int, true: int, size: int, cards_left: int) -> float:
        """Minus the log of the chance that this lie stands, so that the dangers on a route add up."""
        held = min(self.held[turn], len(SUITS) - true)
        odds = self.called[size - 1] + weights.HELD * held - weights.BACKED * true + weights.LATE / cards_left
        if (too_many := held + size - len(SUITS)) > 0:
            odds += weights.PROOF * min(1.0, too_many)
        return log1p(exp(odds))

    def routes(self, hand: Hand, first: int = 0) -> list[Route]:
        """Every way out, starting at the turn `first`."""
        routes = []
        cards = spare = sum(hand)
        gaps, bluffs, lasts_until = 0, 0.0, TURNS
        pads: list[float] = []
        for step in range(TURNS):
            # Every turn takes a card, so a short hand may not last until its ranks come up.
            lasts_until = min(lasts_until, step + spare - 1)
            if step > lasts_until:
                break
            turn = (first + step) % TURNS
            true = hand[turn]
            spare -= true
            if true and (step or true == cards):
                extra = max(0, spare - gaps)
                danger = bluffs + sum(pads[:extra]) + weights.SECOND_PAD * max(0, extra - len(pads))
                routes.append((step, exp(-weights.LATER_LIE * danger)))
            left = max(1, spare - gaps)
            if not true:
                gaps += 1
                bluff = self.danger(turn, 0, 1, left)
                bluffs += bluff
                if spare > gaps:
                    insort(pads, max(0.0, self.danger(turn, 0, 2, left) - bluff))
            elif true < len(SUITS) and spare > gaps:
                insort(pads, self.danger(turn, true, true + 1, left))
        return routes


def worth(routes: Sequence[Route], rivals: Sequence[int]) -> float:
    """Roughly the chance of winning by the best of these routes, against hands of these sizes."""
    ahead = list(map(prod, zip(*map(_still_in, rivals), strict=True)))
    restart = weights.RESTART_WORTH * ahead[TURNS]
    return max([restart, *(safe * ahead[turn] + (1 - safe) * restart for turn, safe in routes)])


@cache
def _still_in(cards: int) -> tuple[float, ...]:
    """The chance that an opponent is not out by each of the coming turns, and last, by the end of a fresh start."""
    finish = weights.FINISH + weights.FINISH_A_CARD * sqrt(cards)
    turns = (*range(TURNS), weights.RESTART)
    return tuple(exp(-weights.HURRY * turn) / (1 + exp((turn - finish) / weights.SPREAD)) for turn in turns)


def _coming_ranks(view: SeatView, seat: int) -> str:
    seats, still_in = len(view.counts), [seat, *opponents(view)]
    wait = sum((other - view.turn) % seats < (seat - view.turn) % seats for other in still_in)
    return "".join(RANKS[(view.plays + wait + turn * len(still_in)) % TURNS] for turn in range(TURNS))
