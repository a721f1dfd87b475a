"""How the characters play Cheat at a venue. They lie alike at all ten, and call better at each."""

from random import Random

from msgspec import Struct

from bots.strategies.calls import answer, is_last_play, lets_one_past
from bots.strategies.cheat_plays import false_cards, play, true_cards
from bots.strategies.levels import Level
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.memory import Memory
from bots.strategies.venues.tells import venue_of
from games.rules import Move, SeatView
from games.rules.cards import Cards
from games.rules.places import STALEMATE_PLAYS

PADS = {1: 0.75, 2: 0.45}  # the share of true plays, by their size, that get a false card too
BLUFF_SIZES = {1: 0.55, 2: 0.35, 3: 0.1}


class Wits(Struct, frozen=True):
    recall: int  # how many plays back they remember where cards went
    spots: float  # the share of a stranger's lies that they call, when they can prove them
    spots_own: float  # and of one another's
    suspects: float  # the share of a habitual liar's plays that they call


# Tuned with the odds of the tells: after a change, run python -m bots.figures venues.
WITS = {
    1: Wits(recall=0, spots=0.0, spots_own=0.85, suspects=0.0),
    2: Wits(recall=0, spots=0.25, spots_own=0.75, suspects=0.0),
    3: Wits(recall=0, spots=0.55, spots_own=0.6, suspects=0.3),
    4: Wits(recall=6, spots=0.85, spots_own=0.45, suspects=0.5),
    5: Wits(recall=8, spots=0.9, spots_own=0.45, suspects=0.5),
    6: Wits(recall=12, spots=0.9, spots_own=0.45, suspects=0.55),
    7: Wits(recall=16, spots=0.95, spots_own=0.45, suspects=0.55),
    8: Wits(recall=24, spots=0.95, spots_own=0.45, suspects=0.6),
    9: Wits(recall=40, spots=1.0, spots_own=0.45, suspects=0.6),
    10: Wits(recall=STALEMATE_PLAYS, spots=1.0, spots_own=0.45, suspects=0.6),
}


def level(venue: int) -> Level:
    return Level(recall=WITS[venue].recall)


def choose(venue: int, view: SeatView, memory: Memory, rng: Random) -> Move:
    if "call" in view.prompt.kinds:
        return answer(view, _calls(venue, view, memory, rng))
    return play(view, _cards(view, rng))


def _cards(view: SeatView, rng: Random) -> Cards:
    """A last play is always called, so they keep a card back from any lie that they can."""
    true, false = true_cards(view), false_cards(view)[:-1]
    if true:
        return true + false[: rng.random() < PADS.get(len(true), 0)]
    [size] = rng.choices(list(BLUFF_SIZES), list(BLUFF_SIZES.values()))
    return false[:size] or view.hand


def _calls(venue: int, view: SeatView, memory: Memory, rng: Random) -> bool:
    if is_last_play(view):
        return True
    if lets_one_past(view, rng):
        return False
    wits, claim = WITS[venue], view.open_claim
    is_stranger = not venue_of(memory.players[claim.seat])
    draw = rng.random()
    if draw < (wits.spots if is_stranger else wits.spots_own) and lie_chance(view, memory, level(venue)) == 1.0:
        return True
    return is_stranger and draw < wits.suspects and lies_by_habit(memory, claim.seat, claim.count)


def lies_by_habit(memory: Memory, seat: int, count: int) -> bool:
    """Someone who has been caught padding, or whose claims are too often of several cards to be true."""
    singles, several = memory.history.seats[seat].plays
    shown = memory.reputations[seat]
    if count == 1:
        return shown.lies - shown.big_lies > shown.truths + 2
    return shown.big_lies > shown.big_truths or (several > singles + 1 and shown.big_lies >= shown.big_truths)
