"""The contract that every game keeps: deal, awaited, apply, view and result, over immutable states.

Nothing here knows about Django, the clock or randomness.
"""

from collections.abc import Mapping
from random import Random
from typing import Protocol

import msgspec
from msgspec.structs import replace

from games.rules import cheat, moves, seat_view
from games.rules.cards import Cards, Rank
from games.rules.events import Events
from games.rules.moves import Move, Prompt, Refused
from games.rules.places import result
from games.rules.seat_view import SeatView, awaited, seen_by
from games.rules.state import Options, State

__all__ = [
    "GAMES",
    "Move",
    "Options",
    "Prompt",
    "Refused",
    "SeatView",
    "State",
    "apply",
    "awaited",
    "deal",
    "options_for",
    "result",
    "seen_by",
    "shuffle",
    "view",
]

# Enough to tell what just happened, while a state stays the same size all game.
RECENT_EVENTS = 6


class Game(Protocol):
    """What a game's module provides. `apply` is given only moves that its prompt allows."""

    NAME: str
    SEATS: range
    DEFAULTS: Options

    def deck(self, options: Options) -> Cards: ...
    def deal(self, shuffled: Cards, seats: int, options: Options) -> State: ...
    def due(self, state: State) -> Rank: ...
    def prompt(self, state: State, seat: int) -> Prompt: ...
    def apply(self, state: State, move: Move) -> tuple[State, Events]: ...


GAMES: dict[str, Game] = {"cheat": cheat}


def options_for(game: str, chosen: Mapping[str, object]) -> Options:
    """The game's defaults with these house rules on top."""
    try:
        return msgspec.convert(msgspec.to_builtins(GAMES[game].DEFAULTS) | dict(chosen), Options)
    except msgspec.ValidationError as error:
        raise Refused(f"{GAMES[game].NAME} has no such option: {error}") from None


def shuffle(game: str, options: Options, rng: Random) -> Cards:
    deck = GAMES[game].deck(options)
    return tuple(rng.sample(deck, len(deck)))


def deal(game: str, shuffled: Cards, seats: int, options: Options) -> State:
    rules = GAMES[game]
    if seats not in rules.SEATS:
        raise Refused(f"{rules.NAME} is for {rules.SEATS[0]} to {rules.SEATS[-1]} players.")
    return rules.deal(shuffled, seats, options)


def apply(state: State, move: Move) -> tuple[State, Events]:
    """The next state and what the move caused. A move with no events leaves the same decision open."""
    if state.over:
        raise Refused("The game is over.")
    moves.check(_prompt(state, move.seat), move)
    state, events = GAMES[state.game].apply(state, move)
    if events:
        state = replace(state, step=state.step + 1, recent=(state.recent + events)[-RECENT_EVENTS:])
    return state, events


def view(state: State, seat: int | None) -> SeatView:
    return seat_view.build(state, seat, _prompt(state, seat), GAMES[state.game].due(state))


def _prompt(state: State, seat: int | None) -> Prompt:
    return Prompt() if seat is None or state.over else GAMES[state.game].prompt(state, seat)
