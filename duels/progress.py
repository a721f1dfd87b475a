"""Which rivals a player has beaten, and the card back that they use."""

from typing import Any
from uuid import UUID

from django.dispatch import receiver
from django.utils.translation import gettext as _

from duels.kinds import DUEL
from duels.models import Progress
from duels.rivals import BY_KEY, LADDER
from games.models import Table
from games.rules import Refused
from games.table.play import game_finished


def of(player: UUID | None) -> Progress:
    return (Progress.objects.filter(player=player).first() if player else None) or Progress()


@receiver(game_finished)
def note_a_win(sender: object, table: Table, **signal: Any) -> None:
    person = table.seated[0]
    if table.kind == DUEL.key and person.won and person.player_id:
        rival = BY_KEY[table.subject]
        raise_to(person.player_id, rival.number, rival.key)


def raise_to(player: UUID, beaten: int, card_back: str) -> None:
    Progress.objects.get_or_create(player_id=player)
    Progress.objects.filter(player=player, beaten__lt=beaten).update(beaten=beaten, card_back=card_back)


def choose_card_back(player: UUID | None, key: str) -> None:
    if key and key not in (rival.key for rival in LADDER[: of(player).beaten]):
        raise Refused(_("That card back has not been won in this browser, so nothing has changed."))
    if player:
        Progress.objects.filter(player=player).update(card_back=key)
