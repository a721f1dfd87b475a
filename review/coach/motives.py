"""Why a call can be right although the claim is probably true."""

from math import inf
from typing import Literal

from bots.strategies import Memory
from bots.strategies.calls import lead_would_win
from bots.strategies.master.plan import Planner
from bots.strategies.master.reading import pile_if_true
from games.rules import SeatView
from games.rules.cards import JOKER, Rank
from games.text import words

Motive = Literal["pile", "lead", "cheap", "leader"]

LONG_SHOT = 0.25  # the chance of a lie below which only the pile or the lead is worth a call
SMALL_PILE = 3
FEW_CARDS = 4
MOST_RANKS_NAMED = 3


def motive(view: SeatView, memory: Memory, chance: float) -> Motive | None:
    if wanted_ranks(view, memory):
        return "pile"
    if not view.traits.rank_rotates and lead_would_win(view):
        return "lead"
    if chance < LONG_SHOT:
        return None
    if view.pile_size <= SMALL_PILE:
        return "cheap"
    return "leader" if view.cards_left(view.open_claim.seat) <= FEW_CARDS else None


def wanted_ranks(view: SeatView, memory: Memory) -> str:
    """The ranks in the pile that this seat would have to bluff, if taking the pile makes its way out safer."""
    if not view.traits.rank_rotates:
        return ""
    planner, held = Planner(view, memory), [card[0] for card in view.hand]
    pile = pile_if_true(view, memory)

    def danger(ranks: list[Rank]) -> float:
        return min((route.danger for route in planner.routes(planner.hand(ranks))), default=inf)

    if danger(held + pile) >= danger(held):
        return ""
    on_the_way = planner.ranks[: max((planner.ranks.index(rank) for rank in held if rank != JOKER), default=0)]
    wanted = [words.ranks(rank) for rank in on_the_way if rank in pile and rank not in held]
    return words.listed(wanted[:MOST_RANKS_NAMED])
