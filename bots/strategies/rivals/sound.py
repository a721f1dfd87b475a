"""Sound Cheat, which every rival falls back on: plan a way out, lie where that shortens it, and call when it pays."""

from collections.abc import Iterable
from random import Random

from bots.strategies.calls import is_last_play, lets_one_past
from bots.strategies.cheat_plays import false_cards, honest_cards, true_cards
from bots.strategies.levels import Level
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.master.plan import Planner
from bots.strategies.master.reading import likely_pile
from bots.strategies.memory import Memory
from games.rules import SeatView
from games.rules.cards import Cards, Rank, without
from games.rules.places import STALEMATE_PLAYS

JUDGEMENT = Level(recall=STALEMATE_PLAYS, calls_at=0.85, expects_padding=0.38, knows_liars=True)

# Costs are in turns.
DANGER = 4.0  # of a lie that is as likely to be caught as not, roughly
NO_WAY_OUT = 20.0  # of a hand that runs out before any of its ranks comes up
CARD = 0.1  # of holding a card, whatever the plan
WRONG_CALL = 2.0  # besides the cards that it brings
CATCH = 2.0  # what catching a lie costs the liar
NEARLY_OUT = 8.0  # and how much more, divided by the cards that the liar has left
JITTER = 0.5  # close choices go either way, so that it is not predictable and games do not loop
NOW = 1.0


def calls(view: SeatView, memory: Memory, rng: Random, level: Level = JUDGEMENT) -> bool:
    assert view.claim
    if is_last_play(view):
        return True
    if lets_one_past(view, rng):
        return False
    chance = lie_chance(view, memory, level)
    if chance == 1.0:
        return True
    planner, held = Planner(view, memory), [card[0] for card in view.hand]
    pile = [*likely_pile(memory), *view.claim.claim * view.claim.count]
    if_wrong = max(0.0, _cost(planner, held + pile) - _cost(planner, held) + WRONG_CALL)
    # Everyone else gains as much from a catch, and only the caller pays for a mistake.
    opponents = len(view.counts) - len(view.out) - 1
    if_right = (CATCH + NEARLY_OUT / view.counts[view.claim.seat]) / opponents
    return chance * if_right > (1 - chance) * if_wrong + rng.uniform(0, JITTER)


def cards(view: SeatView, memory: Memory, rng: Random, boldness: float = 1.0) -> Cards:
    return best_of(choices(view), view, memory, rng, boldness)


def choices(view: SeatView) -> list[Cards]:
    """The truth, the truth with a false card or two, or a bluff of up to three. A last play is always called."""
    true, false = true_cards(view), false_cards(view)
    if len(true) == len(view.hand):
        return [true]
    plays = [true + false[:count] for count in range(not true, min(len(false), 2 if true else 3) + 1)]
    return [play for play in plays if len(play) <= view.prompt.most and play and len(play) < len(view.hand)] or [
        honest_cards(view)
    ]


def best_of(plays: list[Cards], view: SeatView, memory: Memory, rng: Random, boldness: float = 1.0) -> Cards:
    if len(plays) == 1:
        return plays[0]
    planner, true = Planner(view, memory), len(true_cards(view))

    def cost(play: Cards) -> float:
        left = [card[0] for card in without(view.hand, play)]
        danger = planner.danger(0, true, len(play), len(left)) if len(play) > true else 0.0
        return NOW * DANGER * danger / boldness + _cost(planner, left, first=1) + rng.uniform(0, JITTER)

    return min(plays, key=cost)


def _cost(planner: Planner, ranks: Iterable[Rank], first: int = 0) -> float:
    """Of the best way out with these cards."""
    hand = planner.hand(ranks, first)
    routes = planner.routes(hand, first)
    return min((route.turns + DANGER * route.danger for route in routes), default=NO_WAY_OUT) + CARD * sum(hand)
