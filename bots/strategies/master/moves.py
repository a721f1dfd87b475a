"""Master's moves. It tries each sensible one, and takes the one that leaves it the best chance of winning."""

from collections.abc import Iterator
from math import exp
from random import Random

from bots.strategies.calls import DEADLOCK, LETS_GO_IN_DEADLOCK, answer, is_last_play
from bots.strategies.cheat import false_cards, play, true_cards
from bots.strategies.master import weights
from bots.strategies.master.plan import Planner, worth
from bots.strategies.master.reading import lie_chance, likely_pile, opponents
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.calling import MOST_CARDS
from games.rules.cards import Cards, of_rank

WOBBLE = 0.02  # close choices go either way, so that it cannot be read like a clock and games do not loop


def choose(view: SeatView, memory: Memory, rng: Random) -> Move:
    if "call" in view.prompt.kinds:
        return answer(view, _would_call(view, memory, rng))
    return play(view, _best_play(view, memory, rng))


def _best_play(view: SeatView, memory: Memory, rng: Random) -> Cards:
    true = true_cards(view)
    if len(true) == len(view.hand):
        return true
    planner = Planner(view, memory)
    rivals = [view.counts[seat] for seat in opponents(view)]
    with_pile = planner.hand([*(card[0] for card in view.hand), *likely_pile(memory)])
    caught = weights.CAUGHT * _as_claimed(memory) * worth(planner.routes(with_pile, first=1), rivals)

    def merit(cards: Cards) -> float:
        kept = planner.hand(card[0] for card in view.hand if card not in cards)
        if not any(kept):
            return caught
        stands = worth(planner.routes(kept, first=1), rivals)
        if cards[-1] in true:
            return stands
        safe = exp(-planner.danger(0, len(true), len(cards), sum(kept)))
        # Never better than getting away with it: a plan to be caught is no plan.
        return safe * stands + (1 - safe) * min(caught, stands)

    return max(_plays(view, true), key=lambda cards: merit(cards) * (1 + WOBBLE * rng.random()))


def _plays(view: SeatView, true: Cards) -> Iterator[Cards]:
    """All its true cards, alone or with those it will need last."""
    false = false_cards(view)
    if true:
        yield true
    for count in range(1, min(len(false), MOST_CARDS - len(true), 2 if true else 3) + 1):
        yield true + false[:count]
    if not true:
        # Breaking up a set can save the card that it means to finish on.
        others = (card for card in false if card[0] != false[0][0] and len(of_rank(false, card[0])) > 1)
        if from_a_set := next(others, None):
            yield (from_a_set,)


def _would_call(view: SeatView, memory: Memory, rng: Random) -> bool:
    claim = view.claim
    assert claim
    if is_last_play(view):
        return True
    if view.plays > DEADLOCK and rng.random() < LETS_GO_IN_DEADLOCK:
        return False
    lie = lie_chance(view, memory)
    if lie == 1.0:
        return True
    planner = Planner(view, memory)
    ranks = [card[0] for card in view.hand]
    routes = planner.routes(planner.hand(ranks))
    with_pile = planner.hand([*ranks, *likely_pile(memory), *claim.claim * claim.count])
    seats = opponents(view)
    rivals = [view.counts[seat] for seat in seats]
    setback = view.pile_size + round(weights.SETBACK)

    now = worth(routes, rivals)
    right = worth(routes, [view.counts[seat] + setback * (seat == claim.seat) for seat in seats])
    wrong = weights.MISTAKEN * _as_claimed(memory) * worth(planner.routes(with_pile), rivals)
    gain = (right * (1 + weights.CLEARS_PILE) - now) * (1 - weights.OTHERS_CALL)
    return lie * gain + (1 - lie) * (wrong - now) > WOBBLE * now * (rng.random() - 0.5) / 2


def _as_claimed(memory: Memory) -> float:
    return exp(-weights.UNSEEN_PLAY * len(memory.gossip.pile))
