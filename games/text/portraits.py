"""The portraits that people choose from. Each key names a picture in static/img/faces."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

PORTRAITS = {
    "panda": _("Panda"),
    "frog": _("Frog"),
    "rabbit": _("Rabbit"),
    "lion": _("Lion"),
    "pig": _("Pig"),
    "penguin": _("Penguin"),
    "elephant": _("Elephant"),
    "monkey": _("Monkey"),
    "octopus": _("Octopus"),
    "dog": _("Dog"),
    "dragon": _("Dragon"),
    "chick": _("Chick"),
}


def next_free(wanted: str, taken: Collection[str] = ()) -> str:
    """The one wanted, or the first after it that nobody has. Empty when all are taken."""
    keys = list(PORTRAITS)
    start = keys.index(wanted) if wanted in keys else 0
    return next((key for key in keys[start:] + keys[:start] if key not in taken), "")
