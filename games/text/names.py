"""People's names: any script, emoji included, and never two alike at a table."""

import unicodedata
from collections.abc import Iterable
from itertools import count

import regex
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.rules import Refused

UNNAMED = "You"  # someone who plays alone and has given no name
NAMELESS = "A player"  # with their seat's number, once they have deleted their data

MOST_CHARACTERS = 20
MOST_PIECES = 12  # in one character: enough for any emoji, too few for a tower of accents

UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\ufeff]")
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\s\u2800]")
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def is_blank(typed: str) -> bool:
    return not INVISIBLE.sub("", UNPRINTABLE.sub("", typed))


def clean(typed: str, most: int = MOST_CHARACTERS) -> str:
    if is_blank(typed):
        raise Refused(_("Type a name, so that the others know who you are."))
    name = unicodedata.normalize("NFC", " ".join(UNPRINTABLE.sub("", " ".join(typed.split())).split()))
    characters = regex.findall(r"\X", name[: most * MOST_PIECES + 1])
    if len(characters) > most or any(len(character) > MOST_PIECES for character in characters):
        raise Refused(_("A name can have up to %(most)d characters.") % {"most": most})
    return name


def apart_from(name: str, others: Iterable[str]) -> str:
    """Sam, then Sam 2. "You" is always taken, as the table calls each reader that."""
    taken = {_looks(other) for other in (*others, UNNAMED)}
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(candidate for candidate in numbered if _looks(candidate) not in taken)


def could_be(stored: str, typed: str) -> bool:
    """Whether it is that name, perhaps with the number that `apart_from` gave it."""
    return _looks(typed) in (_looks(stored), _looks(regex.sub(r" \d+$", "", stored)))


def shown(stored: str) -> str:
    """Two names are the site's own, so they are in the reader's language."""
    if stored == UNNAMED:
        return pgettext("a label for the reader", "You")
    if nameless := regex.fullmatch(NAMELESS + r" (\d+)", stored):
        return _("A player %(number)s") % {"number": nameless[1]}
    return stored


def initial(name: str) -> str:
    """For a portrait. It keeps the number that tells two Sams apart, which a long name may have no room for."""
    first, number = regex.match(r"\X", name), regex.search(r" (\d)$", name)
    return (first[0].upper() if first else "") + (number[1] if number else "")


def in_sentence(name: str) -> str:
    """A right-to-left name would otherwise reorder the words around it."""
    return f"\u2068{name}\u2069" if RIGHT_TO_LEFT.search(name) else name


def _looks(name: str) -> str:
    return INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).casefold()
