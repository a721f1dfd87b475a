"""Ranks by name. Each rank has whole phrases of its own, as languages give them genders and plurals."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from games.rules.cards import JOKER


class Phrases(NamedTuple):
    name: object
    plural: object
    counted: Any  # filled in with the `count`, and the same `number` in words


PHRASES = {
    # Translators: "one Ace" and "two Aces" are always the object of a verb: "Ann claimed one Ace".
    "A": Phrases(_("Ace"), _("Aces"), ngettext_lazy("one Ace", "%(number)s Aces", "count")),
    "2": Phrases("2", _("2s"), ngettext_lazy("one 2", "%(number)s 2s", "count")),
    "3": Phrases("3", _("3s"), ngettext_lazy("one 3", "%(number)s 3s", "count")),
    "4": Phrases("4", _("4s"), ngettext_lazy("one 4", "%(number)s 4s", "count")),
    "5": Phrases("5", _("5s"), ngettext_lazy("one 5", "%(number)s 5s", "count")),
    "6": Phrases("6", _("6s"), ngettext_lazy("one 6", "%(number)s 6s", "count")),
    "7": Phrases("7", _("7s"), ngettext_lazy("one 7", "%(number)s 7s", "count")),
    "8": Phrases("8", _("8s"), ngettext_lazy("one 8", "%(number)s 8s", "count")),
    "9": Phrases("9", _("9s"), ngettext_lazy("one 9", "%(number)s 9s", "count")),
    "T": Phrases("10", _("10s"), ngettext_lazy("one 10", "%(number)s 10s", "count")),
    "J": Phrases(_("Jack"), _("Jacks"), ngettext_lazy("one Jack", "%(number)s Jacks", "count")),
    "Q": Phrases(_("Queen"), _("Queens"), ngettext_lazy("one Queen", "%(number)s Queens", "count")),
    "K": Phrases(_("King"), _("Kings"), ngettext_lazy("one King", "%(number)s Kings", "count")),
    JOKER: Phrases(_("Joker"), _("Jokers"), ngettext_lazy("one Joker", "%(number)s Jokers", "count")),
}

# What is printed in a card's corner, where that is not the rank itself. A letter is also the key that picks the card.
INDEXES = {
    "A": pgettext_lazy("the letter on an Ace", "A"),
    "T": "10",
    "J": pgettext_lazy("the letter on a Jack", "J"),
    "Q": pgettext_lazy("the letter on a Queen", "Q"),
    "K": pgettext_lazy("the letter on a King", "K"),
    JOKER: "★",
}
