"""What one seat can tell about another's hand: the cards that it saw go there, and a fair draw from the rest."""

from math import pow, prod

from msgspec import Struct

from bots.strategies.levels import Level
from bots.strategies.memory import Memory, unseen_cards
from games.rules import SeatView
from games.rules.cards import Card


class LikelyHand(Struct, frozen=True):
    seen: list[tuple[Card, float]]  # each with the chance that it is there
    unseen: list[Card]  # the cards that could be anywhere
    unknown: float  # how many of those it holds

    @property
    def share(self) -> float:
        """The chance that it holds any one unseen card."""
        return self.unknown / max(1, len(self.unseen))

    def lacks(self, ranks: str) -> float:
        """The chance that it holds none of these ranks."""
        miss = 1 - sum(card[0] in ranks for card in self.unseen) / max(1, len(self.unseen))
        return prod(1 - chance for card, chance in self.seen if card[0] in ranks) * pow(miss, max(0.0, self.unknown))


def likely_hand(view: SeatView, memory: Memory, level: Level, seat: int, size: int) -> LikelyHand:
    recalled = memory.recalled(level.recall)
    seen = [(sighting.card, sighting.places[seat]) for sighting in recalled if seat in sighting.places]
    return LikelyHand(seen, unseen_cards(view, recalled), size - sum(chance for _, chance in seen))
