"""Cards and counts, as people say them."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.rules import Options, Refused, SeatView, magic
from games.rules.cards import ACE_HIGH, JOKER, Card, Cards, Rank, neighbours, of_rank
from games.rules.state import Demand
from games.text.caching import cached_by_language, ngettext
from games.text.caching import gettext as _
from games.text.ranks import INDEXES, PHRASES

# Each power's name, and what it does.
POWERS = {
    "reset": (pgettext_lazy("a magic card's label: keep it short", "Reset"), gettext_lazy("anything may follow")),
    "invisible": (
        pgettext_lazy("a magic card's label: keep it short", "See-through"),
        gettext_lazy("the card beneath still counts"),
    ),
    "low": (
        pgettext_lazy("a magic card's label: keep it short", "Play low"),
        gettext_lazy("the next card must be lower"),
    ),
    "burn": (
        pgettext_lazy("a magic card's label: keep it short", "Burn"),
        gettext_lazy("the pile goes, and you play again"),
    ),
    "reverse": (
        pgettext_lazy("a magic card's label: keep it short", "Reverse"),
        gettext_lazy("play changes direction"),
    ),
    "no_magic": (
        pgettext_lazy("a magic card's label: keep it short", "No magic"),
        gettext_lazy("see-through, and no magic may follow"),
    ),
    "skip": (
        pgettext_lazy("a magic card's label: keep it short", "Skip"),
        gettext_lazy("the next player misses a turn"),
    ),
    "low_beneath": (
        pgettext_lazy("a magic card's label: keep it short", "Under"),
        gettext_lazy("the next card must be lower than the one beneath"),
    ),
}


@cached_by_language(256)
def index(rank: Rank) -> str:
    return str(INDEXES.get(rank, rank))


@cached_by_language(256)
def rank_name(rank: Rank) -> str:
    return str(PHRASES[rank].name)


@cached_by_language(256)
def ranks(rank: Rank) -> str:
    return str(PHRASES[rank].plural)


def card_name(card: Card) -> str:
    if card[0] == JOKER:
        return rank_name(JOKER)
    of_suit = {
        "S": _("%(rank)s of spades"),
        "H": _("%(rank)s of hearts"),
        "D": _("%(rank)s of diamonds"),
        "C": _("%(rank)s of clubs"),
    }
    return of_suit[card[1]] % {"rank": rank_name(card[0])}


def the_card(card: Card) -> str:
    match card[0]:
        case "Q":
            wording = pgettext("a Queen", "the %(card)s")
        case "J":
            wording = pgettext("a Jack", "the %(card)s")
        case _:
            # Translators: the object of a verb: "Ann played the 7 of hearts". Leave out an article that varies more.
            wording = pgettext("any other card", "the %(card)s")
    return wording % {"card": card_name(card)}


def card_names(cards: Cards) -> str:
    return listed([the_card(card) for card in cards])


@cached_by_language(1024)
def number(count: int, rank: Rank = "") -> str:
    """In words, up to the most of one rank that two packs hold."""
    if count == 2 and rank == "Q":
        return pgettext("of Queens", "two")
    spelt = {
        # Translators: this stands alone, for cards of any rank: "You hold one." Write 1 if it would need a gender.
        1: pgettext("a number", "one"),
        2: pgettext("a number", "two"),
        3: pgettext("a number", "three"),
        4: pgettext("a number", "four"),
        5: pgettext("a number", "five"),
        6: pgettext("a number", "six"),
        7: pgettext("a number", "seven"),
        8: pgettext("a number", "eight"),
    }
    return spelt.get(count, str(count))


@cached_by_language(1024)
def claim(count: int, rank: Rank) -> str:
    """Such as two 7s or one Ace."""
    return str(PHRASES[rank].counted % {"count": count, "number": number(count, rank)})


def wild_held(view: SeatView) -> int:
    """How many Jokers in the hand are true to any claim."""
    return len(of_rank(view.hand, JOKER)) if view.options.wild_jokers else 0


@cached_by_language(1024)
def demand(options: Options, wanted: Demand) -> str:
    """Exactly the ranks that go."""
    if wanted.rank is None:
        # Translators: what may be played. These stand alone, and also end "Your turn: play %(demand)s."
        return _("anything, but no magic") if wanted.no_magic else _("anything")
    if wanted.kind == "exactly":
        return ranks(wanted.rank)
    if wanted.kind == "near":
        return one_of([rank_name(rank) for rank in neighbours(wanted.rank)])
    powers = magic.powers(options)
    if not wanted.no_magic and not all(magic.meets(options, wanted, rank) for rank in powers):
        return _with_some_magic(options, wanted, wanted.rank)
    ordinary = [rank for rank in ACE_HIGH if rank not in powers and magic.meets(options, wanted, rank)]
    magic_goes = bool(powers) and not wanted.no_magic
    if not ordinary:
        return _("only magic") if magic_goes else _("nothing")
    if len(ordinary) == 1:
        return (_("%(ranks)s or magic") if magic_goes else _("only %(ranks)s")) % {"ranks": ranks(ordinary[0])}
    if wanted.kind == "below":
        bound = wanted.rank
        plain, with_magic = _("lower than %(rank)s"), _("lower than %(rank)s, or magic")
        without_magic = _("lower than %(rank)s, no magic")
    else:
        bound = ordinary[0] if wanted.no_magic else wanted.rank
        plain, with_magic = _("%(rank)s or higher"), _("%(rank)s or higher, or magic")
        without_magic = _("%(rank)s or higher, no magic")
    return (with_magic if magic_goes else without_magic if powers else plain) % {"rank": rank_name(bound)}


def _with_some_magic(options: Options, wanted: Demand, bound: Rank) -> str:
    """Some magic must wait its turn, so the ranks that go out of order are named."""
    by_value = [rank for rank in ACE_HIGH if magic.meets_by_value(wanted, rank)]
    others = [rank for rank in ACE_HIGH + JOKER if rank not in by_value and magic.meets(options, wanted, rank)]
    if not by_value:
        wording = _("only %(others)s")
    elif wanted.kind == "below" and bound in others:
        others.remove(bound)
        wording = _("%(rank)s or lower, or %(others)s") if others else _("%(rank)s or lower")
    elif wanted.kind == "below":
        wording = _("lower than %(rank)s, or %(others)s") if others else _("lower than %(rank)s")
    else:
        wording = _("%(rank)s or higher, or %(others)s") if others else _("%(rank)s or higher")
    return wording % {"rank": rank_name(bound), "others": one_of([rank_name(rank) for rank in others])}


def nothing_goes(options: Options, wanted: Demand) -> bool:
    """As when magic is barred and every rank that is high enough is magic."""
    return wanted.no_magic and not any(magic.meets(options, wanted, rank) for rank in ACE_HIGH)


def refusal(refused: Refused) -> str:
    """Why the rules said no, in the reader's language."""
    values = dict(refused.values)
    if "game" in values:
        values["game"] = _(str(values["game"]))
    return _(refused.wording) % values if values else _(refused.wording)


def cards(count: int) -> str:
    return ngettext("%(count)d card", "%(count)d cards", count) % {"count": count}


def place(number: int) -> str:
    # Translators: a place in a ranking, for a person of any gender.
    first = {1: _("1st"), 2: _("2nd"), 3: _("3rd")}
    # Translators: places such as 21st, 22nd, 23rd and 24th.
    later = {1: _("%(number)dst"), 2: _("%(number)dnd"), 3: _("%(number)drd"), 0: _("%(number)dth")}
    ending = number % 10 if number % 10 < 4 and number % 100 not in (11, 12, 13) else 0
    return first.get(number) or later[ending] % {"number": number}


def listed(names: Sequence[str]) -> str:
    if len(names) > 1 and re.match("h?[ií](?![aeo])", names[-1], re.IGNORECASE):
        return _joined(names, pgettext("before the sound of i, as in Inés", "%(others)s and %(last)s"))
    # Translators: the end of a list of names or cards.
    return _joined(names, _("%(others)s and %(last)s"))


def one_of(names: Sequence[str]) -> str:
    if len(names) > 1 and names[-1] == "8":
        return _joined(names, pgettext("before an 8", "%(others)s or %(last)s"))
    # Translators: the end of a list of ranks.
    return _joined(names, _("%(others)s or %(last)s"))


def _joined(names: Sequence[str], wording: str) -> str:
    return wording % {"others": ", ".join(names[:-1]), "last": names[-1]} if len(names) > 1 else "".join(names)
