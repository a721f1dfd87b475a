"""Master's moves. It lists the sensible ones, and takes the one that it judges best."""

from collections.abc import Iterator
from random import Random

from bots.strategies.calls import DEADLOCK, LETS_GO_IN_DEADLOCK, answer, is_last_play
from bots.strategies.cheat import false_cards, play, true_cards
from bots.strategies.master import signs
from bots.strategies.master.judgement import CALLS, PLAYS, merit
from bots.strategies.master.plan import Planner
from bots.strategies.master.reading import lie_chance
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.calling import MOST_CARDS
from games.rules.cards import Cards, of_rank

JITTER = 0.5  # close calls go either way, so that it cannot be read like a clock and games do not loop


class Judge:
    """Decides what is left to judgement, by the shipped weights. Fitting puts a learner in its place."""

    def calls(self, call: list[float], rng: Random) -> bool:
        return merit(CALLS, call) > rng.uniform(-JITTER, JITTER)

    def picks(self, plays: list[list[float]], rng: Random) -> int:
        return max(range(len(plays)), key=lambda index: merit(PLAYS, plays[index]))


SHIPPED = Judge()


def choose(view: SeatView, memory: Memory, rng: Random, judge: Judge = SHIPPED) -> Move:
    if "call" in view.prompt.kinds:
        return answer(view, _would_call(view, memory, rng, judge))
    return play(view, _best_play(view, memory, rng, judge))


def _would_call(view: SeatView, memory: Memory, rng: Random, judge: Judge) -> bool:
    if is_last_play(view):
        return True
    if view.plays > DEADLOCK and rng.random() < LETS_GO_IN_DEADLOCK:
        return False
    chance = lie_chance(view, memory)
    return chance == 1.0 or judge.calls(signs.of_call(view, memory, chance), rng)


def _best_play(view: SeatView, memory: Memory, rng: Random, judge: Judge) -> Cards:
    if len(view.hand) == 1 or true_cards(view) == view.hand:
        return view.hand
    # Everyone calls a last play, so it never lies with its whole hand while it has a choice.
    plays = [cards for cards in _plays(view) if len(cards) < len(view.hand)]
    if len(plays) == 1:
        return plays[0]
    planner = Planner(view, memory)
    turn = signs.of_turn(view, memory, planner)
    return plays[judge.picks([turn + signs.of_play(view, planner, cards) for cards in plays], rng)]


def _plays(view: SeatView) -> Iterator[Cards]:
    """Its true cards, alone or with those it will need last. A short hand may also split a set to last longer."""
    true, false = true_cards(view), false_cards(view)
    if true:
        yield true
    for count in range(1, min(len(false), MOST_CARDS - len(true), 2 if true else 3) + 1):
        yield true + false[:count]
    if len(true) > 1:
        yield true[:-1]
    in_sets = (card for card in false if card[0] != false[0][0] and len(of_rank(false, card[0])) > 1)
    if not true and (card := next(in_sets, None)):
        yield (card,)
