"""The computer players. Each move follows from a seat's view, its memory and a seeded rng, and from nothing else."""

from random import Random

from bots.strategies import any_move, bluff, cheat, cheathead, palace, updown
from bots.strategies.lineup import Lineup
from bots.strategies.memory import Memory
from games.rules import Move, SeatView

__all__ = ["LINEUPS", "PLAYERS", "RIVALS", "Memory", "choose", "decision_rng"]

LINEUPS: dict[str, Lineup] = {
    "cheat": cheat.LINEUP,
    "updown": updown.LINEUP,
    "bluff": bluff.LINEUP,
    "palace": palace.LINEUP,
    "cheathead": cheathead.LINEUP,
}
PLAYERS = {game: lineup.players for game, lineup in LINEUPS.items()}
RIVALS = tuple(cheat.LINEUP.rivals)

# "decent" stands for a good but fallible person: Sharp, except for this share of decisions.
SLIPS = 0.15


def choose(player: str, view: SeatView, memory: Memory, rng: Random) -> Move:
    """The move of a seat that has something to do. The memory is only read."""
    lineup = LINEUPS[view.game]
    if player == "decent":
        player = "easy" if rng.random() < SLIPS else "sharp"
    if player == "random":
        return any_move.choose(view, rng)
    if player == "master" and lineup.master:
        return lineup.master.choose(view, memory, rng)
    if player in lineup.levels:
        return lineup.choose(lineup.levels[player], view, memory, rng)
    if player in lineup.rivals:
        return lineup.rivals[player].choose(view, memory, rng)
    return lineup.tricks[player](view, memory, rng)


def decision_rng(seed: str, seat: int, step: int) -> Random:
    """Fresh for each decision, so a task that runs twice, or in another process, makes the same move."""
    return Random(f"{seed}:{seat}:{step}")
