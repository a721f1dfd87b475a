"""What a game is called at the top of its page."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games import rules


class Heading(Struct, frozen=True):
    game: str
    title: str  # "Daily #" and the deal's number, or nothing
    is_duel: bool
    is_practice: bool

    def __str__(self) -> str:
        if self.is_duel:
            return _("Duel")
        number = self.title.partition("#")[2]
        name = _("Daily #%(number)s") % {"number": number} if number else _(rules.GAMES[self.game].NAME)
        return _("Practice · %(game)s") % {"game": name} if self.is_practice else name
