"""How the levels play Cheat."""

from random import Random

from bots.strategies import cheat_tricks
from bots.strategies.calls import answer, would_call
from bots.strategies.cheat_plays import honest_cards, play, true_cards
from bots.strategies.levels import Level
from bots.strategies.lineup import Lineup, Master
from bots.strategies.master import moves as master_moves
from bots.strategies.master import reading as master_reading
from bots.strategies.memory import Memory
from bots.strategies.rivals import players as rivals
from games.rules import Move, SeatView
from games.rules.places import STALEMATE_PLAYS

LEVELS = {
    "easy": Level(recall=0, calls_at=None, whim=0.15, spots_sure_lie=0.5, spots_last_play=0.75, careless=True),
    "normal": Level(recall=8, calls_at=0.60, caution=0.5, jitter=0.15, expects_padding=1.01),
    "sharp": Level(recall=STALEMATE_PLAYS, calls_at=0.85, jitter=0.08, expects_padding=0.38, knows_liars=True),
}


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    # Under "first shout" the next player could cover the play instead. Answering first keeps it open to the others.
    if "call" in view.prompt.kinds:
        return answer(view, would_call(level, view, memory, rng))
    if level.careless and not true_cards(view):
        return play(view, (rng.choice(view.prompt.cards),))
    return play(view, honest_cards(view))


LINEUP = Lineup(
    levels=LEVELS,
    choose=choose,
    master=Master(master_moves.choose, master_reading.LEVEL),
    rivals=rivals.RIVALS,
    tricks=cheat_tricks.players(LEVELS["sharp"]),
)
