"""What a game's bot file states: its levels and its other players."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from bots.strategies.levels import Level
from bots.strategies.memory import Memory
from games.rules import Move, SeatView

Strategy = Callable[[SeatView, Memory, Random], Move]


class Expert(Struct, frozen=True):
    """Master or a rival: a player with a strategy of its own."""

    choose: Strategy
    level: Level  # what it remembers, and brings to the lie estimate


class Lineup(Struct, frozen=True, kw_only=True):
    levels: dict[str, Level]  # easy, normal and sharp
    choose: Callable[[Level, SeatView, Memory, Random], Move]
    master: Expert | None = None  # in a game whose traits say that it has one
    rivals: dict[str, Expert] = {}  # the characters, each with a habit, weakest first
    tricks: dict[str, Strategy] = {}  # players for the arena only
    at_venue: Callable[[int, SeatView, Memory, Random], Move] | None = None  # without one, they play at a level

    @property
    def players(self) -> tuple[str, ...]:
        masters = ("master",) if self.master else ()
        return (*self.levels, *masters, *self.rivals, "decent", "random", *self.tricks)
