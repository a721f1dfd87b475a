"""The computer players. Each move follows from a seat's view, its memory and a seeded rng, and from nothing else."""

from random import Random

from bots.strategies import any_move, bluff, cheat, cheathead, palace, updown
from bots.strategies.lineup import Lineup
from bots.strategies.memory import Memory
from bots.strategies.venues import tells
from games.rules import GAMES, Move, SeatView

__all__ = ["LINEUPS", "PLAYERS", "RIVALS", "VENUES", "Memory", "choose", "decision_rng"]

LINEUPS: dict[str, Lineup] = {
    "cheat": cheat.LINEUP,
    "updown": updown.LINEUP,
    "bluff": bluff.LINEUP,
    "palace": palace.LINEUP,
    "cheathead": cheathead.LINEUP,
}
VENUES = tuple(f"venue-{number}" for number in tells.ODDS)
PLAYERS = {game: lineup.players + VENUES * GAMES[game].TRAITS.has_calls for game, lineup in LINEUPS.items()}
RIVALS = tuple(cheat.LINEUP.rivals)

# "decent" stands for a good but fallible person: Sharp, except for this share of decisions.
SLIPS = 0.15


def choose(player: str, view: SeatView, memory: Memory, rng: Random) -> Move:
    """The move of a seat that has something to do. The memory is only read."""
    lineup = LINEUPS[view.game]
    if venue := tells.venue_of(player):
        move = (
            lineup.at_venue(venue, view, memory, rng) if lineup.at_venue else choose(level_at(venue), view, memory, rng)
        )
        # The arena names no character, so each seat there gets one.
        character = player.partition(":")[2] or RIVALS[view.own_seat % len(RIVALS)]
        return tells.with_gesture(venue, character, view, move, rng)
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


def level_at(venue: int) -> str:
    """In a game that has no way of its own to play at a venue."""
    return "easy" if venue <= 2 else "normal" if venue <= 7 else "sharp"


def decision_rng(seed: str, seat: int, step: int | str) -> Random:
    """Fresh for each decision, so a task that runs twice, or in another process, makes the same move."""
    return Random(f"{seed}:{seat}:{step}")


def decision_of(view: SeatView) -> int | str:
    """Its step. Under first shout, covering a play skips a step, and so a quick finger would change later replies."""
    if view.options.calls != "shout":
        return view.step
    return f"{view.plays} {len(view.passed)} {view.counts} {'call' in view.prompt.kinds}"
