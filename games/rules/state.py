"""The whole truth about a game. Only the rules read it; everyone else gets a SeatView."""

from typing import Literal, TypeVar

from msgspec import Struct

from games.rules.cards import Cards, Rank
from games.rules.events import Events

T = TypeVar("T")


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    calls: Literal["sealed", "shout"] = "sealed"
    play_on: bool = False


class Play(Struct, frozen=True):
    seat: int
    cards: Cards
    claim: Rank


class State(Struct, frozen=True):
    game: str
    options: Options
    hands: tuple[Cards, ...]
    taken: tuple[Cards, ...]  # what each seat has picked up since its last play
    pile: tuple[Play, ...] = ()
    turn: int = 0  # who plays next
    plays: int = 0
    step: int = 0  # counts decisions; all the answers to one play share a step
    yet_to_answer: tuple[int, ...] = ()  # empty unless the latest play can be called
    callers: tuple[int, ...] = ()  # sealed
    out: tuple[int, ...] = ()  # in the order they went out
    over: bool = False
    recent: Events = ()


def with_seat(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def others_from_left(state: State, seat: int) -> tuple[int, ...]:
    """The other players still in, clockwise from this seat's left."""
    seats = len(state.hands)
    around = ((seat + distance) % seats for distance in range(1, seats))
    return tuple(other for other in around if other not in state.out)
