"""Odds, claims and moves, as the coach says them."""

from games import words
from games.rules import Move, SeatView
from games.rules.calling import is_true
from games.rules.cards import Cards
from games.rules.events import Played

Names = tuple[str, ...]


def odds(chance: float) -> str:
    tenths = round(chance * 10)
    return {0: "less than 1 in 10", 10: "better than 9 in 10"}.get(tenths, f"about {tenths} in 10")


def their_claim(play: Played, names: Names) -> str:
    return f"{names[play.seat]}'s {words.claim(play.count, play.claim)}"


def card_names(cards: Cards) -> str:
    return words.listed([f"the {words.card_name(card)}" for card in cards])


def false_cards(view: SeatView, move: Move) -> Cards:
    return tuple(card for card in move.cards if move.claim and not is_true(view.options, card, move.claim))


def played(view: SeatView, move: Move) -> str:
    """What follows the word "play": your two 7s, or the 4 of clubs as one 7."""
    rank = move.claim or move.cards[0][0]
    claim = words.claim(len(move.cards), rank)
    if any(card[0] != rank for card in move.cards):
        return f"{card_names(move.cards)} as {claim}"
    if len(move.cards) > 1 and sum(card[0] == rank for card in view.prompt.cards) == len(move.cards):
        return f"your {claim}"
    return card_names(move.cards)
