"""Where one seat knows the cards of a claimed rank to be, and how to say so."""

from msgspec import Struct

from bots.strategies import Memory
from games import rules, words
from games.rules import SeatView
from games.rules.calling import is_true
from games.rules.cards import JOKER
from games.rules.events import Played
from games.rules.places import STALEMATE_PLAYS


class Evidence(Struct, frozen=True):
    """Counts of the cards that would make a claim true."""

    play: Played
    held: int
    face_up: int
    elsewhere: int  # seen earlier, and cannot have reached the player since
    possible: int  # the rest, which the player might have held
    wild: bool  # Jokers are among them

    @property
    def is_proof(self) -> bool:
        return self.possible < self.play.count

    @property
    def accounted_for(self) -> int:
        return self.held + self.face_up + self.elsewhere


def gather(view: SeatView, memory: Memory, recall: int = STALEMATE_PLAYS) -> Evidence:
    play = view.claim
    assert play, "there is no claim to judge"
    since = memory.plays - recall
    held = face_up = elsewhere = possible = 0
    for card in rules.GAMES[view.game].deck(view.options):
        if not is_true(view.options, card, play.claim):
            continue
        sighting = memory.sightings.get(card)
        if card in view.hand:
            held += 1
        elif any(card in cards for cards in view.up):
            face_up += 1
        elif sighting and sighting.when >= since and play.seat not in sighting.places:
            elsewhere += 1
        else:
            possible += 1
    return Evidence(play, held, face_up, elsewhere, possible, view.options.wild_jokers)


def facts(evidence: Evidence, who: str, now: bool = False) -> str:
    """Such as: You held two 9s and had seen one more go elsewhere. Only for when some are accounted for."""
    hold, can, have = ("hold", "can", "have") if now else ("held", "could", "had")
    phrases = (
        (evidence.held, hold + " {}"),
        (evidence.face_up, can + " see {} face up"),
        (evidence.elsewhere, have + " seen {} go elsewhere"),
    )
    said: list[str] = []
    for count, phrase in phrases:
        if count:
            said.append(phrase.format(f"{_number(count)} more" if said else _true_cards(evidence, count)))
    return f"{who} {words.listed(said)}"


def _true_cards(evidence: Evidence, count: int) -> str:
    rank = evidence.play.claim
    if evidence.wild:
        return f"{_number(count)} of the {words.ranks(rank)} and wild {words.ranks(JOKER)}"
    return words.claim(count, rank)


def _number(count: int) -> str:
    return (*words.NUMBERS, "five", "six")[count]
