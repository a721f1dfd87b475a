"""Cheap tricks that people try at Cheat, as arena players, to show that the levels do not fall for them."""

from collections.abc import Callable

from msgspec import Struct

from bots.strategies.calls import answer, is_last_play
from bots.strategies.cheat import false_cards, honest_cards, play, true_cards
from bots.strategies.levels import LEVELS
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.cards import Cards


class Trick(Struct, frozen=True):
    plays: Callable[[SeatView], Cards]
    calls: Callable[[SeatView, Memory], bool]


def choose(trick: Trick, view: SeatView, memory: Memory) -> Move:
    if "call" in view.prompt.kinds:
        return answer(view, trick.calls(view, memory))
    return play(view, trick.plays(view))


def _dump(view: SeatView) -> Cards:
    return true_cards(view) + false_cards(view)


def _lie(view: SeatView) -> Cards:
    return false_cards(view)[:1] or true_cards(view)


def _pad(view: SeatView) -> Cards:
    true = true_cards(view)
    return true if len(true) > 1 else true + false_cards(view)[:1]


def _sure_or_last(view: SeatView, memory: Memory) -> bool:
    return is_last_play(view) or lie_chance(view, memory, LEVELS["sharp"]) == 1.0


TRICKS = {
    "dump": Trick(_dump, _sure_or_last),
    "always-lie": Trick(_lie, _sure_or_last),
    "always-call": Trick(honest_cards, lambda view, memory: True),
    "pad": Trick(_pad, _sure_or_last),
    "never-call": Trick(honest_cards, lambda view, memory: False),
}
