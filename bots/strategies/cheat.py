"""How the levels play Cheat."""

from functools import partial
from random import Random

from msgspec.structs import replace

from bots.strategies import cheat_tricks
from bots.strategies.calls import BIG_TABLE, USUAL_OPPONENTS, answer, would_call
from bots.strategies.cheat_plays import honest_cards, play, true_cards
from bots.strategies.levels import Level
from bots.strategies.lineup import Expert, Lineup
from bots.strategies.master import moves as master_moves
from bots.strategies.master import reading as master_reading
from bots.strategies.memory import Memory
from bots.strategies.rivals import counters
from bots.strategies.rivals import players as rivals
from bots.strategies.venues import bold, people
from games.rules import Move, SeatView
from games.rules.places import STALEMATE_PLAYS

LEVELS = {
    "easy": Level(recall=0, calls_at=None, whim=0.15, spots_sure_lie=0.5, spots_last_play=0.75, careless=True),
    "normal": Level(recall=8, calls_at=0.60, caution=0.5, jitter=0.15, expects_padding=1.01),
    "sharp": Level(recall=STALEMATE_PLAYS, calls_at=0.85, jitter=0.08, expects_padding=0.38, knows_liars=True),
}

TUNED_SEATS = 4
WARIER_A_SEAT = {1: 0.065, 2: 0.012}  # added to the chance of a lie that a call needs, by the number of packs
WARIEST = 0.98


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    # Under "first shout" the next player could cover the play instead. Answering first keeps it open to the others.
    if "call" in view.prompt.kinds:
        return answer(view, would_call(_at_table(level, view), view, memory, rng))
    if level.careless and not true_cards(view):
        return play(view, (rng.choice(view.prompt.cards),))
    return play(view, honest_cards(view))


def _at_table(level: Level, view: SeatView) -> Level:
    """Any one caller is enough, so calling as readily as at four seats would have nearly every play called."""
    seats = len(view.counts)
    if seats <= TUNED_SEATS:
        return level
    if level.calls_at is None:
        # From a big table up, `would_call` thins these in every game.
        return level if seats >= BIG_TABLE else replace(level, whim=level.whim * USUAL_OPPONENTS / (seats - 1))
    # Hands are smaller too, so that more plays look like bluffs.
    wary = level.calls_at + WARIER_A_SEAT[view.options.pack_count] * (seats - TUNED_SEATS)
    return replace(level, calls_at=min(wary, WARIEST))


LINEUP = Lineup(
    levels=LEVELS,
    choose=choose,
    master=Expert(master_moves.choose, master_reading.LEVEL),
    rivals=rivals.RIVALS,
    tricks=cheat_tricks.players(LEVELS["sharp"]) | counters.players(partial(choose, LEVELS["sharp"])) | people.PLAYERS,
    at_venue=bold.choose,
)
