"""Arena players who know one rival's habit, and otherwise play as a level does. A person could follow each rule."""

from collections.abc import Callable
from functools import partial
from random import Random

from bots.strategies.calls import answer, is_last_play
from bots.strategies.cheat_plays import false_cards, honest_cards, play, true_cards
from bots.strategies.lineup import Strategy
from bots.strategies.master.reading import opponents
from bots.strategies.memory import Memory
from bots.strategies.rivals.players import (
    ADMIRES_FOR,
    BIG_PILE,
    ROYALTY,
    SMALL_PILE,
    has_earned_trust,
    has_just_picked_up,
    pile_before,
)
from games.rules import Move, SeatView
from games.rules.cards import of_rank

LEAD = 5  # cards, past which catching more lies only drags the game out
DOUBTFUL = 3  # the cards claimed, and those of that rank in its own hand
CHEAP_PILE = 4

Rule = Callable[[SeatView, Memory], Move | None]  # None where the habit makes no difference


def players(otherwise: Strategy) -> dict[str, Strategy]:
    return {f"counter-{rival}": partial(_choose, rule, otherwise) for rival, rule in RULES.items()}


def _choose(rule: Rule, otherwise: Strategy, view: SeatView, memory: Memory, rng: Random) -> Move:
    move = None if is_last_play(view) else rule(view, memory)
    return move or otherwise(view, memory, rng)


def _shed(view: SeatView, most: int) -> Move:
    """Its true cards and those it will need last, keeping one for a true last play."""
    cards = (true_cards(view) + false_cards(view))[: min(most, len(view.hand) - 1)]
    return play(view, max(honest_cards(view), cards, key=len))


def _duke(view: SeatView, memory: Memory) -> Move | None:
    return _shed(view, view.prompt.most) if not view.claim and view.due in ROYALTY else None


def _trixie(view: SeatView, memory: Memory) -> Move | None:
    if not view.claim or view.claim.count == 1 or pile_before(view) > SMALL_PILE:
        return None
    return answer(view, True) if view.counts[view.claim.seat] < len(view.hand) + LEAD else None


def _monty(view: SeatView, memory: Memory) -> Move | None:
    return _shed(view, view.prompt.most) if not view.claim and pile_before(view) >= BIG_PILE else None


def _goldie(view: SeatView, memory: Memory) -> Move | None:
    if view.claim:
        # Catching her buys some free plays, so a doubtful claim is worth a call while a mistake is cheap.
        doubtful = view.claim.count + len(of_rank(view.hand, view.claim.claim)) >= DOUBTFUL
        worth_it = doubtful and view.pile_size <= CHEAP_PILE and not has_just_picked_up(view.claim.seat, memory)
        return answer(view, True) if worth_it else None
    plays = sum(earlier.seat == view.seat for earlier in view.pile)
    is_free = plays < ADMIRES_FOR and all(has_just_picked_up(seat, memory) for seat in opponents(view))
    return _shed(view, view.prompt.most) if is_free else None


def _sal(view: SeatView, memory: Memory) -> Move | None:
    return _shed(view, 2) if not view.claim and has_earned_trust(memory.reputations[view.own_seat]) else None


RULES: dict[str, Rule] = {"duke": _duke, "trixie": _trixie, "monty": _monty, "goldie": _goldie, "sal": _sal}
