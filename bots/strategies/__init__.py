"""The computer players. Each move follows from a seat's view, its memory and the dice, and from nothing else."""

from random import Random

from bots.strategies import any_move, cheat, cheat_tricks, cheathead, palace, updown
from bots.strategies.levels import LEVELS, LEVELS_BY_GAME
from bots.strategies.master import moves as master
from bots.strategies.memory import Memory
from games.rules import Move, SeatView

__all__ = ["PLAYERS", "Memory", "choose", "dice"]

STRATEGIES = {"cheat": cheat.choose, "updown": updown.choose, "palace": palace.choose, "cheathead": cheathead.choose}
TRICKS = {"cheat": tuple(cheat_tricks.TRICKS), "cheathead": ("always-burn",)}
MASTERS = {"cheat": ("master",)}
PLAYERS = {game: (*LEVELS, *MASTERS.get(game, ()), "decent", "random", *TRICKS.get(game, ())) for game in STRATEGIES}

# "decent" stands for a good but fallible person: Sharp, except for this share of decisions.
SLIPS = 0.15


def choose(player: str, view: SeatView, memory: Memory, rng: Random) -> Move:
    """The move of a seat that has something to do. The memory is only read."""
    if player == "decent":
        player = "easy" if rng.random() < SLIPS else "sharp"
    if player == "random":
        return any_move.choose(view, rng)
    if player == "master":
        return master.choose(view, memory, rng)
    if player in LEVELS:
        return STRATEGIES[view.game](LEVELS_BY_GAME[view.game][player], view, memory, rng)
    if player == "always-burn":
        return cheathead.always_burn(view, memory, rng)
    return cheat_tricks.choose(cheat_tricks.TRICKS[player], view, memory)


def dice(seed: str, seat: int, step: int) -> Random:
    """Fresh for each decision, so a task that runs twice, or in another process, makes the same move."""
    return Random(f"{seed}:{seat}:{step}")
