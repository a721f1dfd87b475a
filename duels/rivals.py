"""The five rivals, in the order in which they are met."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from bots.strategies import RIVALS
from games.text.characters import CHARACTERS


@dataclass(frozen=True)
class Rival:
    key: str
    number: int  # from 1

    @property
    def name(self) -> str:
        return CHARACTERS[self.key]

    @property
    def following(self) -> "Rival | None":
        return LADDER[self.number] if self.number < len(LADDER) else None

    @property
    def card_back(self) -> str:
        return f"img/backs/{self.key}.svg"

    @property
    def challenge(self) -> str:
        return {
            "duke": _("One has never lost at cards. One has merely been misdealt."),
            "trixie": _("Just you and me? Ooh. I promise to be good."),
            "monty": _("I have read eleven books on this. Please be gentle."),
            "goldie": _("Do sit down, darling. This will not take long."),
            "sal": _("So you beat the other four. Cute. Cut the deck, kid."),
        }[self.key]


LADDER = tuple(Rival(key, number) for number, key in enumerate(RIVALS, start=1))
BY_KEY = {rival.key: rival for rival in LADDER}
