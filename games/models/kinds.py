"""The kinds of table. An app registers its own in a `kinds` module, and the rest of `games` only asks."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise
from msgspec import Struct

from games import rules


@dataclass(frozen=True, eq=False)
class Kind:
    key: str  # stored with each table, so it never changes
    name: Callable[[str], str] | None = None  # given the table's subject. Without one, the game's name is shown.
    listed_as: StrOrPromise = ""  # in a player's record, in place of the opponents' level

    # Why there is no helper, and no hint. Practice always has both.
    no_helper: StrOrPromise = ""
    no_hints: StrOrPromise = ""

    # The address that deals it again, given the subject. Play again leads there from its practice games too.
    dealt_at: Callable[[str], str] | None = None

    ties_win: bool = True
    scores_cards_left: bool = False  # so a wrong call on someone's last play costs something

    # Templates. The last two are given `subject`, `table_id` and `won`.
    head: str = ""  # styles and scripts
    result: str = ""  # above the podium
    again: str = "games/parts/again.html"  # what Play again does


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> Kind:
    KINDS[kind.key] = kind
    return kind


SOLO = register(Kind("solo"))
FAMILY = register(Kind("family"))


class Heading(Struct, frozen=True):
    """What a game is called. The words are chosen when it is shown."""

    game: str
    kind: str
    subject: str
    is_practice: bool

    def __str__(self) -> str:
        name_for = KINDS[self.kind].name
        name = (name_for and name_for(self.subject)) or _(rules.GAMES[self.game].NAME)
        return _("Practice · %(game)s") % {"game": name} if self.is_practice else name
