"""The whole truth about a game. Only the rules read it; everyone else gets a SeatView."""

from typing import Literal, TypeVar

from msgspec import Struct

from games.rules.cards import Cards, Rank
from games.rules.events import Events
from games.rules.options import Options

T = TypeVar("T")


class Play(Struct, frozen=True, gc=False, omit_defaults=True):
    seat: int
    cards: Cards
    claim: Rank
    openly: bool = False


class Demand(Struct, frozen=True, gc=False):
    """What the next play must be, or be claimed as."""

    kind: Literal["anything", "exactly", "near", "at_least", "below"] = "anything"
    rank: Rank | None = None
    no_magic: bool = False
    also: Rank | None = None  # a rank that is played in order, and goes now because it is on top


class State(Struct, frozen=True, gc=False, omit_defaults=True):
    game: str
    options: Options
    hands: tuple[Cards, ...]
    taken: tuple[Cards, ...]  # what each seat has picked up or drawn since its last play
    pile: tuple[Play, ...] = ()
    turn: int = 0  # who plays next, if the latest play stands
    plays: int = 0
    step: int = 0  # counts decisions; all the answers to one play share a step
    yet_to_answer: tuple[int, ...] = ()  # empty unless the latest play can be called
    callers: tuple[int, ...] = ()  # sealed
    out: tuple[int, ...] = ()  # in the order they went out
    over: bool = False
    recent: Events = ()
    event_count: int = 0  # so that a reader can tell how many of `recent` it has missed
    stock: Cards = ()
    up: tuple[Cards, ...] = ()  # by seat, in the games that have them; sealed while anyone has yet to choose
    down: tuple[Cards, ...] = ()
    yet_to_choose: tuple[int, ...] = ()
    addable: Cards = ()  # drawn by whoever made the latest play, and of its rank
    burnt: Cards = ()  # piles that have left the game
    passed: tuple[int, ...] = ()  # since the latest play
    direction: int = 1  # clockwise, or -1
    picked_up: tuple[Cards, ...] = ()  # by seat: cards that everyone saw go to them, and has not seen since
    got_away: tuple[int, ...] = ()  # by seat: its lies that nobody called; empty until there is one


Outcome = tuple[State, Events]


def with_seat(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def others_from_left(state: State, seat: int) -> tuple[int, ...]:
    """The other players still in, clockwise from this seat's left."""
    seats = len(state.hands)
    around = ((seat + distance) % seats for distance in range(1, seats))
    return tuple(other for other in around if other not in state.out)


def next_after(state: State, seat: int) -> int:
    """The next player still in, in the direction of play."""
    others = others_from_left(state, seat) or (seat,)
    return others[0] if state.direction == 1 else others[-1]


def leader(state: State, seat: int) -> int:
    """This seat, unless it has just gone out."""
    return next_after(state, seat) if seat in state.out else seat


def pile_cards(state: State) -> Cards:
    return tuple(card for play in state.pile for card in play.cards)
