"""How the levels use Palace's pub rules."""

from random import Random

from bots.strategies.holding import ranks_that_go
from bots.strategies.levels import Level
from bots.strategies.likely_hand import likely_hand
from bots.strategies.memory import Memory
from games.rules import Move, SeatView, magic
from games.rules.cards import ACE_HIGH, Cards, of_rank

NOTICES = {"easy": 0.1, "normal": 0.4, "sharp": 0.97}  # the share of chances to move out of turn that each sees
NOTICES |= {"decent": 0.85, "random": 0.5}
HIGH = ACE_HIGH.index("Q")  # from here up, a card is better kept than added
WHIM = 0.1  # how often Easy chances the stock when it is stuck
FAIR_ODDS = 0.55  # that Normal wants


def react(player: str, view: SeatView, rng: Random) -> Move | None:
    """A jump or an add, if this seat has one, notices it and wants it."""
    if not view.prompt.out_of_turn or rng.random() >= NOTICES.get(player, NOTICES["normal"]):
        return None
    offer = view.prompt.out_of_turn[0]
    makes_four = magic.run_on_top(view.options, view.pile) + len(offer.cards) >= 4
    is_worth_keeping = magic.worth(view.options, offer.cards[0][0]) >= HIGH and player not in ("easy", "random")
    return None if is_worth_keeping and not makes_four else Move(view.own_seat, offer.kind, offer.cards)


def odds_of_the_stock(level: Level, view: SeatView, memory: Memory) -> float:
    """That its top card goes. To this seat it is like any card that it has not seen."""
    unseen = likely_hand(view, memory, level, view.own_seat, 1).unseen
    going = ranks_that_go(view, view.pile)
    return sum(card[0] in going for card in unseen) / max(1, len(unseen))


def chances(level: Level, view: SeatView, memory: Memory, rng: Random) -> bool:
    """For a seat that is stuck. A hit saves it the pile, and a miss costs one card more."""
    if level.careless:
        return rng.random() < WHIM
    odds = odds_of_the_stock(level, view, memory)
    if not level.looks_ahead:
        return odds >= FAIR_ODDS
    cards = [card for play in view.pile for card in play.cards]
    burden = sum(1 if magic.worth(view.options, card[0]) < len(ACE_HIGH) else -1 for card in cards)  # magic is a gain
    return odds * burden > 1 - odds


def waits_for_a_jump(view: SeatView, cards: Cards) -> bool:
    """Whether these would finish a four whose other cards someone is known to hold, and must play some time."""
    rank = cards[0][0]
    others = (seat for seat in range(len(view.counts)) if seat != view.seat and seat not in view.out)
    known = (len(of_rank(view.picked_up[seat] if view.picked_up else (), rank)) for seat in others)
    return view.options.jump_in and len(cards) < 4 and any(len(cards) + theirs >= 4 for theirs in known)


def would_take_face_up(view: SeatView, cards: Cards) -> bool:
    """Whether face-up cards could go with these, if they were kept until last."""
    is_early = len(cards) < len(view.hand) and len({card[0] for card in view.hand}) > 1
    return view.options.hand_with_up and is_early and bool(of_rank(view.up[view.own_seat], cards[0][0]))
