"""Where one seat knows the cards of a claimed rank to be, and how to say so."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from bots.strategies import Memory
from bots.strategies.memory import true_sightings
from bots.strategies.venues import tells
from games.rules import Options, SeatView
from games.rules.calling import is_true
from games.rules.cards import Cards, Rank
from games.rules.dealing import deck
from games.rules.events import Played
from games.rules.places import STALEMATE_PLAYS
from games.text import words
from games.text.caching import gettext as _
from review.coach.phrases import sentences


class Evidence(Struct, frozen=True):
    """Counts of the cards that would make a claim true."""

    play: Played
    held: int
    face_up: int
    elsewhere: int  # seen earlier, and cannot have reached the player since
    possible: int  # the rest, which the player might have held
    wild: bool  # Jokers are among them
    venue: int  # at which its player has a tell, or 0

    @property
    def is_proof(self) -> bool:
        return self.possible < self.play.count


def gather(view: SeatView, memory: Memory, recall: int = STALEMATE_PLAYS) -> Evidence:
    play = view.open_claim

    true_cards = _true_in_deck(view.options, play.claim)

    def true(cards: Cards) -> int:
        return sum(map(cards.count, set(true_cards)))

    held, face_up = true(view.hand), sum(map(true, view.up))
    seen = true_sightings(view, memory.recalled(recall), play.claim)
    elsewhere = sum(play.seat not in sighting.places for sighting in seen)
    possible = len(true_cards) - held - face_up - elsewhere
    venue = tells.venue_of(memory.players[play.seat])
    told_at = venue if tells.has_tells(venue) else 0
    return Evidence(play, held, face_up, elsewhere, possible, view.options.wild_jokers, told_at)


@lru_cache(maxsize=256)
def _true_in_deck(options: Options, claim: Rank) -> Cards:
    return tuple(card for card in deck(options) if is_true(options, card, claim))


def with_reasons(evidence: Evidence, name: str, known: str, chance: str) -> str:
    """The sentence on the chance of a lie, and what it rests on. Beside a tell, the cards are not the reason."""
    if not evidence.venue:
        return sentences(known, chance)
    face = _("That takes %(name)s’s face into account.") % {"name": name}
    return sentences("" if tells.is_tell(evidence.venue, evidence.play.gesture) else known, chance, face)


def facts(evidence: Evidence, voice: Literal["you hold", "you held", "I held"]) -> str:
    """A sentence for each place where some of the cards are known to be. Empty if there is none."""
    said = {
        "you hold": (
            _("You hold %(cards)s."),
            _("You can see %(cards)s face up."),
            _("You have seen %(cards)s go elsewhere."),
        ),
        "you held": (
            _("You held %(cards)s."),
            _("You could see %(cards)s face up."),
            _("You had seen %(cards)s go elsewhere."),
        ),
        "I held": (
            _("I held %(cards)s."),
            _("I could see %(cards)s face up."),
            _("I had seen %(cards)s go elsewhere."),
        ),
    }[voice]
    counts = (evidence.held, evidence.face_up, evidence.elsewhere)
    return " ".join(
        sentence % {"cards": _true_cards(evidence, count)}
        for sentence, count in zip(said, counts, strict=True)
        if count
    )


def _true_cards(evidence: Evidence, count: int) -> str:
    rank = evidence.play.claim
    if evidence.wild:
        number = words.number(count)
        return _("%(number)s of the %(ranks)s and wild Jokers") % {"number": number, "ranks": words.ranks(rank)}
    return words.claim(count, rank)
