"""Master's moves. It lists the sensible ones, and takes the one that scores highest."""

from collections.abc import Iterator
from random import Random

from bots.strategies.calls import answer, is_last_play, lets_one_past
from bots.strategies.cheat_plays import false_cards, play, true_cards
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.master import features
from bots.strategies.master.network import Features, shipped
from bots.strategies.master.plan import Planner
from bots.strategies.master.reading import LEVEL
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.cards import Cards, of_rank

JITTER = 0.2  # close calls go either way, so that it is not predictable and games do not loop


class Policy:
    """Makes the choices that no fixed rule settles, by the shipped networks. Training substitutes a learner."""

    def calls(self, call: Features, rng: Random) -> bool:
        return shipped("calls").score(call) > rng.uniform(-JITTER, JITTER)

    def picks(self, plays: dict[Cards, Features], rng: Random) -> Cards:
        return max(plays, key=lambda cards: shipped("plays").score(plays[cards]))


SHIPPED = Policy()


def choose(view: SeatView, memory: Memory, rng: Random, policy: Policy = SHIPPED) -> Move:
    if "call" in view.prompt.kinds:
        return answer(view, _would_call(view, memory, rng, policy))
    return play(view, _best_play(view, memory, rng, policy))


def _would_call(view: SeatView, memory: Memory, rng: Random, policy: Policy) -> bool:
    if is_last_play(view):
        return True
    if lets_one_past(view, rng):
        return False
    chance = lie_chance(view, memory, LEVEL)
    return chance == 1.0 or policy.calls(features.of_call(view, memory, chance), rng)


def _best_play(view: SeatView, memory: Memory, rng: Random, policy: Policy) -> Cards:
    if len(view.hand) == 1 or true_cards(view) == view.hand:
        return view.hand
    # Everyone calls a last play, so it never lies with its whole hand while it has a choice.
    plays = [cards for cards in _plays(view) if len(cards) < len(view.hand)]
    if len(plays) == 1:
        return plays[0]
    planner = Planner(view, memory)
    turn = features.of_turn(view, memory, planner)
    return policy.picks({cards: turn | features.of_play(view, planner, cards) for cards in plays}, rng)


def _plays(view: SeatView) -> Iterator[Cards]:
    """Its true cards, alone or with those it will need last. A short hand may also split a set to last longer."""
    true, false = true_cards(view), false_cards(view)
    if true:
        yield true
    for count in range(1, min(len(false), view.prompt.most - len(true), 2 if true else 3) + 1):
        yield true + false[:count]
    if len(true) > 1:
        yield true[:-1]
    in_sets = (card for card in false if card[0] != false[0][0] and len(of_rank(false, card[0])) > 1)
    if not true and (card := next(in_sets, None)):
        yield (card,)
