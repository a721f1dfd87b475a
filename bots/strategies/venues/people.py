"""Stand-ins for people, for the arena. Each tells the truth when it can, bluffs with one card, and calls last plays."""

from random import Random

from bots.strategies.calls import answer, is_last_play
from bots.strategies.cheat_plays import honest_cards, play, true_cards
from bots.strategies.levels import SHARP
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.lineup import Strategy
from bots.strategies.memory import Memory
from bots.strategies.venues.tells import is_tell, venue_of
from games.rules import Move, SeatView
from games.rules.calling import hand_proves_lie, most_cards
from games.rules.cards import of_rank

NOTICES = 0.6  # the share of tells that a newcomer sees
HUNCHES = 0.03
SMALL_PILE = 8


def _shows_tell(view: SeatView, memory: Memory) -> bool:
    venue = venue_of(memory.players[view.open_claim.seat])
    return bool(venue) and is_tell(venue, view.open_claim.gesture)


def last_only(view: SeatView, memory: Memory, rng: Random) -> Move:
    return answer(view, is_last_play(view)) if "call" in view.prompt.kinds else play(view, honest_cards(view))


def novice(view: SeatView, memory: Memory, rng: Random) -> Move:
    if "call" not in view.prompt.kinds:
        return play(view, true_cards(view) or (rng.choice(view.hand),))
    has_a_feeling = rng.random() < (NOTICES if _shows_tell(view, memory) else HUNCHES)
    return answer(view, is_last_play(view) or _hand_proves_it(view) or has_a_feeling)


def reader(view: SeatView, memory: Memory, rng: Random) -> Move:
    if "call" not in view.prompt.kinds:
        return play(view, honest_cards(view))
    claim = view.open_claim
    makes_four = claim.count + len(of_rank(view.hand, claim.claim)) == most_cards(view.options)
    is_worth_it = view.pile_size <= SMALL_PILE or makes_four or view.counts[claim.seat] <= 3
    return answer(view, is_last_play(view) or _hand_proves_it(view) or (is_worth_it and _shows_tell(view, memory)))


def by_the_book(view: SeatView, memory: Memory, rng: Random) -> Move:
    """Does what the tips and How to play say, and sees no more tells than `novice`. Change them together."""
    if "call" not in view.prompt.kinds:
        return play(view, honest_cards(view))
    sees_a_tell = _shows_tell(view, memory) and rng.random() < NOTICES
    return answer(view, is_last_play(view) or sees_a_tell or lie_chance(view, memory, SHARP) == 1.0)


def _hand_proves_it(view: SeatView) -> bool:
    return hand_proves_lie(view.options, view.hand, view.open_claim)


PLAYERS: dict[str, Strategy] = {"last-only": last_only, "novice": novice, "reader": reader, "by-the-book": by_the_book}
