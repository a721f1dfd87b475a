"""What else the player of the open claim could have done: named another rank, or passed.

In Cheat there is nothing else, and both `cornered` and `liars_choice` are exactly 1.
"""

from bots.strategies.holding import ranks_that_go
from bots.strategies.likely_hand import LikelyHand
from bots.strategies.memory import Memory
from games.rules import SeatView, magic
from games.rules.cards import RANKS, neighbours

HOARDING = 0.4  # players keep magic back, so they are stuck less often than a hand dealt at random would be
ANY_ORDER = 0.15  # plays a good card while holding a worse one that would do
BLUFFS = 0.3  # bluffs when they could pass
FOLLOWS_A_PASS = 0.5  # plays onto a pile, for each pass


def cornered(view: SeatView, memory: Memory, hand: LikelyHand) -> float:
    """How likely a player without the claimed rank was to see nothing better than a bluff."""
    if view.traits.has_passing and len(view.pile) > 1:
        return min(1.0, BLUFFS * suspicion(memory, view.open_claim.seat))
    return hand.lacks(_other_claims(view)) * (HOARDING if view.options.powers else 1)


def liars_choice(view: SeatView, hand: LikelyHand) -> float:
    """How much likelier a liar was to name this rank than someone who held it. A liar names any rank allowed."""
    others = _other_claims(view)
    holder_names_it = 1 / (1 + sum(1 - hand.lacks(rank) for rank in others))
    if view.traits.has_magic:
        worth = magic.worth(view.options, view.open_claim.claim)
        worse = "".join(rank for rank in others if magic.worth(view.options, rank) < worth)
        holder_names_it = ANY_ORDER * holder_names_it + (1 - ANY_ORDER) * hand.lacks(worse)
    return 1 / (1 + len(others)) / holder_names_it


def suspicion(memory: Memory, seat: int) -> float:
    """How much more than expected this player bluffs instead of passing. One who passes often has no need."""
    shown, habits = memory.reputations[seat], memory.history.seats[seat]
    follows = (habits.follows + 2) / (FOLLOWS_A_PASS * habits.passes + 2)
    return follows * (1 + shown.lies) / (1 + shown.truths)


def _other_claims(view: SeatView) -> str:
    beneath = view.pile[:-1]
    if view.traits.has_magic:
        allowed = ranks_that_go(view, beneath)
    elif not beneath and not view.traits.rank_rotates:
        allowed = RANKS
    else:
        allowed = neighbours(beneath[-1].claim) if view.demand.kind == "near" else ""
    return allowed.replace(view.open_claim.claim, "")
