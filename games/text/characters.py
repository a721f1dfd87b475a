"""The computer characters and their levels. The level sets the strength, unless they play in character."""

from django.utils.translation import pgettext_lazy

from games import rules
from games.models.table import IN_CHARACTER

CHARACTERS = {"duke": "Duke", "trixie": "Trixie", "monty": "Monty", "goldie": "Goldie", "sal": "Sal"}
STRENGTHS = {
    "easy": pgettext_lazy("a bot's level", "Easy"),
    "normal": pgettext_lazy("a bot's level", "Normal"),
    "sharp": pgettext_lazy("a bot's level", "Sharp"),
    "master": pgettext_lazy("a bot's level", "Master"),
}
LEVELS = STRENGTHS | {IN_CHARACTER: pgettext_lazy("a bot's level: each plays in their own way", "In character")}

Opponents = dict[str, str]  # character to level, in seat order

USUAL_OPPONENTS: Opponents = {"duke": "normal", "trixie": "normal", "monty": "normal"}


def levels_for(game: str) -> dict[str, str]:
    traits = rules.GAMES[game].TRAITS
    offered = {"master": traits.has_master, IN_CHARACTER: traits.has_rivals}
    return {level: str(name) for level, name in LEVELS.items() if offered.get(level, True)}


def nearest_level(level: str, game: str) -> str:
    if level in levels_for(game):
        return level
    return "normal" if level == IN_CHARACTER else "sharp"
