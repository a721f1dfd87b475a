"""The computer characters and their levels. The level sets the strength, unless they play in character."""

from django.utils.translation import pgettext_lazy

from games import rules
from games.models.table import IN_CHARACTER
from games.text.venues import BY_LEVEL, VENUES

CHARACTERS = {"duke": "Duke", "trixie": "Trixie", "monty": "Monty", "goldie": "Goldie", "sal": "Sal"}
STRENGTHS = {
    "easy": pgettext_lazy("a bot's level", "Easy"),
    "normal": pgettext_lazy("a bot's level", "Normal"),
    "sharp": pgettext_lazy("a bot's level", "Sharp"),
    "master": pgettext_lazy("a bot's level", "Master"),
}
WITH_TELLS = VENUES[0].level  # the one choice that stands for all the venues, until one of them is picked
LEVELS = STRENGTHS | {
    IN_CHARACTER: pgettext_lazy("a bot's level: each plays in their own way", "In character"),
    WITH_TELLS: pgettext_lazy("a bot's level: each makes a gesture that gives its lies away", "With tells"),
}

Opponents = dict[str, str]  # character to level, in seat order

USUAL_OPPONENTS: Opponents = {"duke": "normal", "trixie": "normal", "monty": "normal"}


def levels_for(game: str) -> dict[str, str]:
    traits = rules.GAMES[game].TRAITS
    offered = {"master": traits.has_master, IN_CHARACTER: traits.has_rivals, WITH_TELLS: traits.has_calls}
    return {level: str(name) for level, name in LEVELS.items() if offered.get(level, True)}


def as_offered(level: str) -> str:
    return WITH_TELLS if level in BY_LEVEL else level


def nearest_level(level: str, game: str) -> str:
    if as_offered(level) in levels_for(game):
        return level
    return "sharp" if level == "master" else "normal"
