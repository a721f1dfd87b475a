"""Ranks and cards by name. Each rank has whole phrases of its own, as languages give them genders and plurals."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.rules.cards import JOKER, Rank


class Phrases(NamedTuple):
    name: str
    plural: str
    counted: Callable[[int], str]


def phrases(rank: Rank) -> Phrases:
    match rank:
        case "A":
            # Translators: "one Ace" and "two Aces" are always the object of a verb: "Ann claimed one Ace".
            return Phrases(_("Ace"), _("Aces"), lambda n: ngettext("one Ace", "%(number)s Aces", n))
        case "2":
            return Phrases("2", _("2s"), lambda n: ngettext("one 2", "%(number)s 2s", n))
        case "3":
            return Phrases("3", _("3s"), lambda n: ngettext("one 3", "%(number)s 3s", n))
        case "4":
            return Phrases("4", _("4s"), lambda n: ngettext("one 4", "%(number)s 4s", n))
        case "5":
            return Phrases("5", _("5s"), lambda n: ngettext("one 5", "%(number)s 5s", n))
        case "6":
            return Phrases("6", _("6s"), lambda n: ngettext("one 6", "%(number)s 6s", n))
        case "7":
            return Phrases("7", _("7s"), lambda n: ngettext("one 7", "%(number)s 7s", n))
        case "8":
            return Phrases("8", _("8s"), lambda n: ngettext("one 8", "%(number)s 8s", n))
        case "9":
            return Phrases("9", _("9s"), lambda n: ngettext("one 9", "%(number)s 9s", n))
        case "T":
            return Phrases("10", _("10s"), lambda n: ngettext("one 10", "%(number)s 10s", n))
        case "J":
            return Phrases(_("Jack"), _("Jacks"), lambda n: ngettext("one Jack", "%(number)s Jacks", n))
        case "Q":
            return Phrases(_("Queen"), _("Queens"), lambda n: ngettext("one Queen", "%(number)s Queens", n))
        case "K":
            return Phrases(_("King"), _("Kings"), lambda n: ngettext("one King", "%(number)s Kings", n))
        case _:
            return Phrases(_("Joker"), _("Jokers"), lambda n: ngettext("one Joker", "%(number)s Jokers", n))


def index(rank: Rank) -> str:
    """As printed in a card's corner. A letter is also the key that picks the card."""
    match rank:
        case "A":
            return pgettext("the letter on an Ace", "A")
        case "J":
            return pgettext("the letter on a Jack", "J")
        case "Q":
            return pgettext("the letter on a Queen", "Q")
        case "K":
            return pgettext("the letter on a King", "K")
        case _:
            return {"T": "10", JOKER: "★"}.get(rank, rank)
