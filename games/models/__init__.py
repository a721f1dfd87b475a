from games.models.fields import FORMAT
from games.models.player import Player, Speed
from games.models.room import Code, Member, Notice, Reaction, Request, Room
from games.models.rule_set import RuleSet
from games.models.table import Discard, PackedMoves, SavedMove, Seat, Table

__all__ = [
    "FORMAT",
    "Code",
    "Discard",
    "Member",
    "Notice",
    "PackedMoves",
    "Player",
    "Reaction",
    "Request",
    "Room",
    "RuleSet",
    "SavedMove",
    "Seat",
    "Speed",
    "Table",
]
