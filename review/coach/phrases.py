"""Odds, claims and moves, as the coach says them."""

from games.rules import Move, SeatView
from games.rules.calling import is_true
from games.rules.cards import Cards
from games.rules.events import Played
from games.text import words
from games.text.caching import gettext as _

Names = tuple[str, ...]


def odds(chance: float) -> str:
    tenths = round(chance * 10)
    if 0 < tenths < 10:
        # Translators: odds, which end a sentence such as "The chance of a lie is %(odds)s."
        return _("about %(tenths)d in 10") % {"tenths": tenths}
    return _("better than 9 in 10") if tenths else _("less than 1 in 10")


def about(play: Played, names: Names) -> dict[str, str]:
    """The placeholders of a sentence about a claim."""
    return {"name": names[play.seat], "claim": words.claim(play.count, play.claim)}


def sentences(*said: str) -> str:
    return " ".join(filter(None, said))


def false_cards(view: SeatView, move: Move) -> Cards:
    return tuple(card for card in move.cards if move.claim and not is_true(view.options, card, move.claim))


def played(view: SeatView, move: Move) -> str:
    """What follows the word "play": your two 7s, or the 4 of clubs as one 7."""
    rank = move.claim or move.cards[0][0]
    claim = words.claim(len(move.cards), rank)
    if any(card[0] != rank for card in move.cards):
        # Translators: the object of "play": "the 4 of clubs as one 7".
        return _("%(cards)s as %(claim)s") % {"cards": words.card_names(move.cards), "claim": claim}
    if len(move.cards) > 1 and sum(card[0] == rank for card in view.prompt.cards) == len(move.cards):
        # Translators: the object of "play": "your two 7s". Always two or more. "Your" can be left out.
        return _("your %(claim)s") % {"claim": claim}
    return words.card_names(move.cards)
