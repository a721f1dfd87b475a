"""The characters' gestures, in words. Each key also names a pose in that character's picture."""

from games.rules.marking import gettext_noop
from games.text.caching import gettext

SENTENCES = {
    "hat": gettext_noop("%(name)s tips his hat."),
    "moustache": gettext_noop("%(name)s twirls his moustache."),
    "watch": gettext_noop("%(name)s checks his watch."),
    "ear": gettext_noop("%(name)s tugs her ear."),
    "giggle": gettext_noop("%(name)s giggles behind her paws."),
    "tail": gettext_noop("%(name)s swishes her tail."),
    "brow": gettext_noop("%(name)s mops his brow."),
    "glasses": gettext_noop("%(name)s fiddles with his glasses."),
    "book": gettext_noop("%(name)s hides behind his book."),
    "fan": gettext_noop("%(name)s flutters her fan."),
    "mirror": gettext_noop("%(name)s looks in her mirror."),
    "kiss": gettext_noop("%(name)s blows a kiss."),
    "visor": gettext_noop("%(name)s pulls the visor down."),
    "coin": gettext_noop("%(name)s flips a coin."),
    "yawn": gettext_noop("%(name)s yawns."),
}


def sentence(gesture: str, name: str) -> str:
    return gettext(SENTENCES[gesture]) % {"name": name} if gesture else ""
