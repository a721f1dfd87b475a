"""Which rivals a player has beaten, and the card back that they use."""

from typing import Any
from uuid import UUID

from django.dispatch import receiver
from django.utils.translation import gettext as _

from duels.models import Progress
from duels.rivals import BY_KEY, LADDER, Rival
from games.models import Player, Table
from games.rules import Refused
from games.table.play import game_finished
from games.web.additions import Tile


def of(player: UUID | None) -> Progress:
    return (Progress.objects.filter(player=player).first() if player else None) or Progress()


def tile(player: UUID | None) -> Tile:
    beaten = of(player).beaten
    rival = LADDER[beaten] if beaten < len(LADDER) else None
    has_begun = bool(player) and Table.objects.filter(kind=Table.Kind.DUEL, seats__player=player).exists()
    return Tile("duels/tile.html", {"rival": rival, "has_begun": has_begun}, comes_first=has_begun and bool(rival))


def rival_at(duel: Table) -> Rival:
    return BY_KEY[duel.seated[1].character]


@receiver(game_finished)
def note_a_win(sender: object, table: Table, **signal: Any) -> None:
    person = table.seated[0]
    if table.kind == Table.Kind.DUEL and person.won and person.player_id:
        rival = rival_at(table)
        _raise_to(person.player_id, rival.number, rival.key)


def _raise_to(player: UUID, beaten: int, card_back: str) -> None:
    Progress.objects.get_or_create(player_id=player)
    Progress.objects.filter(player=player, beaten__lt=beaten).update(beaten=beaten, card_back=card_back)


def choose_card_back(player: UUID | None, key: str) -> None:
    if key and key not in (rival.key for rival in LADDER[: of(player).beaten]):
        raise Refused(_("That card back has not been won in this browser, so nothing has changed."))
    if player:
        Progress.objects.filter(player=player).update(card_back=key)


def merge(source: Player, target: Player) -> None:
    """Whichever has climbed higher stands, with its card back."""
    if (brought := of(source.id)).beaten:
        _raise_to(target.id, brought.beaten, brought.card_back)


def export(player: Player) -> dict[str, object]:
    progress = of(player.id)
    return {"beaten": [rival.key for rival in LADDER[: progress.beaten]], "card_back": progress.card_back or None}
