"""The computer players. Each move follows from a seat's view, its memory and the dice, and from nothing else."""

from random import Random

from bots.strategies import any_move, cheat, cheat_tricks
from bots.strategies.levels import LEVELS
from bots.strategies.memory import Memory
from games.rules import Move, SeatView

__all__ = ["PLAYERS", "Memory", "choose", "dice"]

PLAYERS = (*LEVELS, "decent", "random", *cheat_tricks.TRICKS)

# "decent" stands for a good but fallible person: Sharp, except for this share of decisions.
SLIPS = 0.15


def choose(player: str, view: SeatView, memory: Memory, rng: Random) -> Move:
    """The move of a seat that the game is waiting for. The memory is only read."""
    if player == "decent":
        player = "easy" if rng.random() < SLIPS else "sharp"
    if player == "random":
        return any_move.choose(view, rng)
    if player in LEVELS:
        return cheat.choose(LEVELS[player], view, memory, rng)
    return cheat_tricks.choose(cheat_tricks.TRICKS[player], view, memory)


def dice(seed: str, seat: int, step: int) -> Random:
    """Fresh for each decision, so a task that runs twice, or in another process, makes the same move."""
    return Random(f"{seed}:{seat}:{step}")
