"""The computer characters and their levels. The level sets the strength, unless they play in character."""

from games import rules
from games.models.table import IN_CHARACTER
from games.rules.marking import gettext_noop

CHARACTERS = {"duke": "Duke", "trixie": "Trixie", "monty": "Monty", "goldie": "Goldie", "sal": "Sal"}
STRENGTHS = {"easy": "Easy", "normal": "Normal", "sharp": "Sharp", "master": "Master"}
LEVELS = STRENGTHS | {IN_CHARACTER: gettext_noop("In character")}

Opponents = dict[str, str]  # character to level, in seat order

USUAL_OPPONENTS: Opponents = {"duke": "normal", "trixie": "normal", "monty": "normal"}


def levels_for(game: str) -> dict[str, str]:
    traits = rules.GAMES[game].TRAITS
    offered = {"master": traits.has_master, IN_CHARACTER: traits.has_rivals}
    return {level: name for level, name in LEVELS.items() if offered.get(level, True)}


def nearest_level(level: str, game: str) -> str:
    if level in levels_for(game):
        return level
    return "normal" if level == IN_CHARACTER else "sharp"
