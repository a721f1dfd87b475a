"""Sound Cheat, which every rival falls back on: plan a way out, lie where that shortens it, and call when it pays."""

from collections.abc import Iterable
from random import Random

from bots.strategies.calls import lets_one_past
from bots.strategies.cheat_plays import false_cards, honest_cards, true_cards
from bots.strategies.levels import Level
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.master.plan import Planner
from bots.strategies.master.reading import opponents, pile_if_true
from bots.strategies.memory import Memory
from games.rules import SeatView
from games.rules.cards import Cards, Rank, without
from games.rules.places import STALEMATE_PLAYS

LEVEL = Level(recall=STALEMATE_PLAYS, calls_at=0.85, expects_padding=0.38, knows_liars=True)  # for the lie estimate

# Costs are in turns.
DANGER = 4.0  # of each unit of the planner's danger
NO_WAY_OUT = 20.0  # of a hand that runs out before any of its ranks comes up
CARD = 0.1  # of holding a card, whatever the plan
WRONG_CALL = 2.0  # besides the cards that it brings
CATCH = 2.0  # what being caught costs a liar
NEARLY_OUT = 8.0  # and how much more, divided by the cards that they have left
BOLDNESS_IN_COMPANY = 0.7  # against more than one opponent, any of whom may call
JITTER = 0.5  # close choices go either way, so that it is not predictable and games do not loop

# Whoever holds most of the cards can prove every lie, and then a duel would drag on to the limit of plays.
LONG_DUEL = 40
CALLS_IN_LONG_DUEL = 0.5
LAST_ROUNDS = 2  # before the limit of plays, in which holding fewest cards matters more than a way out


def calls(view: SeatView, memory: Memory, rng: Random, hunches: float) -> bool:
    """Whether to call a play that is not a last one. In a duel, it calls the share `hunches` for no good reason."""
    if lets_one_past(view, rng) or _eases_off(view, rng):
        return False
    chance = lie_chance(view, memory, LEVEL)
    if chance == 1.0:
        return True
    if _time_is_up(view):
        return not _is_ahead(view, len(view.hand))
    # Everyone else gains as much from a catch, and only the caller pays for a mistake.
    others = len(opponents(view))
    if rng.random() < hunches / others**3:
        return True
    planner, held = Planner(view, memory), [card[0] for card in view.hand]
    if_wrong = max(0.0, _cost(planner, held + pile_if_true(view, memory)) - _cost(planner, held) + WRONG_CALL)
    if_right = (CATCH + NEARLY_OUT / view.counts[view.open_claim.seat]) / others
    return chance * if_right > (1 - chance) * if_wrong + rng.uniform(0, JITTER)


def choices(view: SeatView) -> list[Cards]:
    """The truth, alone or with a false card or two, or else a bluff of up to three, smallest first."""
    true, false = true_cards(view), false_cards(view)
    honest = honest_cards(view)
    # A last play is always called, so it never lies with its whole hand while it has a choice.
    most = min(view.prompt.most, len(view.hand) - 1, len(true) + len(false), len(honest) + 2)
    return [honest, *((true + false)[:size] for size in range(len(honest) + 1, most + 1))]


def best_play(view: SeatView, memory: Memory, rng: Random, boldness: float = 1.0) -> Cards:
    """The danger of this turn's lie is divided by `boldness`."""
    plays = choices(view)
    if len(plays) == 1:
        return plays[0]
    if _time_is_up(view):
        return next((play for play in plays if _is_ahead(view, len(view.hand) - len(play))), plays[-1])
    planner, true = Planner(view, memory), len(true_cards(view))
    if len(view.counts) > 2:
        boldness *= BOLDNESS_IN_COMPANY

    def cost(play: Cards) -> float:
        left = [card[0] for card in without(view.hand, play)]
        danger = planner.danger(0, true, len(play), len(left)) if len(play) > true else 0.0
        return DANGER * danger / boldness + _cost(planner, left, first=1) + rng.uniform(0, JITTER)

    return min(plays, key=cost)


def _cost(planner: Planner, ranks: Iterable[Rank], first: int = 0) -> float:
    """How many turns the best way out with these cards is reckoned to take."""
    hand = planner.hand(ranks, first)
    routes = planner.routes(hand, first)
    return min((route.turns + DANGER * route.danger for route in routes), default=NO_WAY_OUT) + CARD * sum(hand)


def _eases_off(view: SeatView, rng: Random) -> bool:
    is_long_duel = len(view.counts) == 2 and view.plays > LONG_DUEL and not _time_is_up(view)
    return is_long_duel and rng.random() > CALLS_IN_LONG_DUEL


def _time_is_up(view: SeatView) -> bool:
    return view.play_limit - view.plays <= LAST_ROUNDS * len(view.counts)


def _is_ahead(view: SeatView, cards: int) -> bool:
    return all(cards < view.counts[seat] for seat in opponents(view))
