"""Gestures. One of a character's three is their tell, and the others are made as often with the truth as with a lie."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.rules import Move, SeatView
from games.rules.calling import is_lie

GESTURES = {
    "duke": ("hat", "moustache", "watch"),
    "trixie": ("ear", "giggle", "tail"),
    "monty": ("brow", "glasses", "book"),
    "goldie": ("fan", "mirror", "kiss"),
    "sal": ("visor", "coin", "yawn"),
}
CHARACTER_OF = {gesture: character for character, gestures in GESTURES.items() for gesture in gestures}

# Which of the three it is, at each venue but the last. It differs from the one at which the character last played.
TELLS = {"duke": "102102010", "trixie": "020101210", "monty": "212021020", "goldie": "120212021", "sal": "201210120"}
FAVOURITE = 0.85  # of decoys


class Odds(Struct, frozen=True):
    with_lies: float  # the share of lies that come with the tell
    with_truths: float
    decoys: float  # the share of all plays that come with one of the other two


ODDS = {
    1: Odds(0.90, 0.03, 0.08),
    2: Odds(0.84, 0.05, 0.13),
    3: Odds(0.78, 0.07, 0.20),
    4: Odds(0.72, 0.09, 0.25),
    5: Odds(0.66, 0.11, 0.30),
    6: Odds(0.60, 0.13, 0.35),
    7: Odds(0.54, 0.15, 0.40),
    8: Odds(0.48, 0.17, 0.44),
    9: Odds(0.42, 0.19, 0.48),
    10: Odds(0.26, 0.26, 0.52),
}


def tell(venue: int, character: str) -> str:
    """Empty at the last venue, which has none."""
    return "".join(GESTURES[character][int(place)] for place in TELLS[character][venue - 1 : venue])


def has_tells(venue: int) -> bool:
    return 0 < venue < max(ODDS)


def is_tell(venue: int, gesture: str) -> bool:
    return bool(gesture) and gesture == tell(venue, CHARACTER_OF[gesture])


def with_gesture(venue: int, character: str, view: SeatView, move: Move, rng: Random) -> Move:
    """Only a play that goes face down has one."""
    if not (move.claim and view.hand):
        return move
    odds, gestures = ODDS[venue], GESTURES[character]
    own = tell(venue, character) or gestures[0]
    draw, decoys = rng.random(), [gesture for gesture in gestures if gesture != own]
    if draw < odds.decoys:
        # One decoy is a favourite, or the tell would stand out by being the commonest gesture.
        return replace(move, gesture=decoys[(venue + (rng.random() < FAVOURITE)) % 2])
    share = odds.with_lies if is_lie(view.options, move.cards, move.claim) else odds.with_truths
    return replace(move, gesture=own) if draw < odds.decoys + share else move


def likelihood(venue: int, gesture: str) -> float:
    """What seeing this gesture, or none, multiplies the odds of a lie by."""
    odds = ODDS[venue]
    if gesture:
        return odds.with_lies / odds.with_truths if is_tell(venue, gesture) else 1.0
    return (1 - odds.decoys - odds.with_lies) / (1 - odds.decoys - odds.with_truths)


def venue_of(player: str) -> int:
    """Of a player such as "venue-3" or "venue-3:duke", and 0 for any other."""
    return int(player.partition(":")[0].removeprefix("venue-")) if player.startswith("venue-") else 0
