"""Starting a duel, and what a finished one teaches."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from duels import progress
from duels.kinds import DUEL
from duels.rivals import BY_KEY, Rival
from games import rules
from games.models import Player, Table
from games.models.table import IN_CHARACTER
from games.rules import Refused
from games.table import dealing, history
from review.coach import clues

GAME = "cheat"
DUELS_IN_A_CLUE = 5


@dataclass
class Lesson:
    rival: Rival
    won: bool
    tied: bool
    words: str
    duels: int = 1  # how many the words draw on


def must_be_open(player: UUID | None, rival: Rival) -> None:
    if rival.number > progress.of(player).beaten + 1:
        raise Refused(_("%(name)s will not play you until you have beaten the rivals before.") % {"name": rival.name})


def unfinished(player: UUID | None) -> dict[str, str]:
    """The id of the latest with each rival. One that was dismissed from Home has been put aside."""
    if player is None:
        return {}
    theirs = Table.objects.filter(seats__player=player, seats__dismissed=False)
    duels = theirs.filter(kind=DUEL.key, phase=Table.Phase.PLAYING).order_by("active_at")
    return dict(duels.values_list("subject", "id"))


@transaction.atomic
def start_or_resume(player: Player, rival: Rival) -> str:
    """Returns the table's id."""
    Player.objects.select_for_update(no_key=True).get(id=player.id)  # two taps take turns here
    if begun := unfinished(player.id).get(rival.key):
        return begun
    dealt = dealing.shuffled(GAME, rules.options_for(GAME, {}), seats=2)
    return dealing.open_dealt(player, dealt, {rival.key: IN_CHARACTER}, kind=DUEL.key, subject=rival.key).id


def lesson(table_id: str) -> Lesson | None:
    """The habit after a win, and otherwise a clue from this duel and those just before it."""
    duel = _finished().filter(id=table_id).first()
    if duel is None:
        return None
    person, rival = duel.seated[0], BY_KEY[duel.subject]
    if person.won:
        return Lesson(rival, won=True, tied=False, words=clues.habit(rival.key))
    theirs = _finished().filter(seats__player=person.player_id, subject=rival.key)
    recent = theirs.filter(active_at__lte=duel.active_at).order_by("-active_at")[:DUELS_IN_A_CLUE]
    games = [(table.deal, history.moves_of(table)) for table in recent]
    return Lesson(rival, won=False, tied=person.place == 1, words=clues.clue(rival.key, games), duels=len(games))


def _finished() -> QuerySet[Table]:
    return Table.objects.filter(kind=DUEL.key, phase=Table.Phase.OVER)
