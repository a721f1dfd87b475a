"""What the cards in a hand are good for."""

from games.rules import SeatView, magic
from games.rules.cards import JOKER, RANKS, Cards


def stock_lasts(view: SeatView) -> bool:
    """Whether there are cards still to be drawn. In some games the stock stays out of play."""
    return view.stock > 0 and view.draws


def without_jokers(cards: Cards) -> Cards:
    return tuple(card for card in cards if card[0] != JOKER)


def saving_jokers(view: SeatView, true: Cards) -> Cards:
    """Of these true cards, a wild Joker goes only in place of a bluff, or with the rest of the hand."""
    return true if len(true) == len(view.hand) else without_jokers(true) or true[:1]


def ranks_that_go(view: SeatView, pile: magic.Pile) -> str:
    """On this pile, in a game with magic."""
    wanted = magic.demand(view.options, pile)
    return "".join(rank for rank in RANKS + JOKER if magic.meets(view.options, wanted, rank))
