"""The cards to put down where the rank rotates. Cheat's levels, tricks and Master all choose from these."""

from bots.strategies.holding import saving_jokers, without_jokers
from games.rules import Move, SeatView
from games.rules.calling import is_true
from games.rules.cards import Cards


def play(view: SeatView, cards: Cards) -> Move:
    return Move(view.own_seat, "play", cards[: view.prompt.most], view.prompt.claims[0])


def true_cards(view: SeatView) -> Cards:
    true = tuple(card for card in view.prompt.cards if is_true(view.options, card, view.due))
    return saving_jokers(view, true[: view.prompt.most])


def false_cards(view: SeatView) -> Cards:
    """The cards to bluff with, starting with the one this seat will need last."""
    coming = view.coming_ranks(view.own_seat)
    false = (card for card in without_jokers(view.prompt.cards) if card[0] != view.due)
    return tuple(sorted(false, key=lambda card: -coming.index(card[0])))


def honest_cards(view: SeatView) -> Cards:
    """The truth, or failing that the smallest lie."""
    return true_cards(view) or false_cards(view)[:1]
