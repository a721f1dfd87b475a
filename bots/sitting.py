"""The one loop that plays a game and keeps each seat's memory of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bots.strategies import Memory, choose, decision_of, decision_rng
from games import rules
from games.rules import Move, SeatView, State
from games.rules.events import Event, Events

Chooser = Callable[[SeatView, Memory], Move]


class Sitting:
    """A game as it stands, and what each seat has seen of it."""

    def __init__(self, dealt: State, seats: Iterable[int] | None = None, players: Sequence[str] = ()) -> None:
        """It keeps a memory for each of `seats`, or for every seat."""
        self.state = dealt
        remembering = range(len(dealt.hands)) if seats is None else seats
        self.memories = {seat: Memory(rules.view(dealt, seat), players) for seat in remembering}

    def catch_up(self, state: State, events: Iterable[Event]) -> None:
        """Moves on to a later state, given all that happened on the way."""
        self.state = state
        for event in events:
            for seat, memory in self.memories.items():
                memory.see(rules.seen_by(event, seat))

    def make(self, move: Move) -> Events:
        state, events = rules.apply(self.state, move)
        self.catch_up(state, events)
        return events

    def play(self, chooser: Chooser) -> Iterator[tuple[State, Move]]:
        """Plays to the end of the game, and yields each move once it is made, with the state that it was made in."""
        while awaited := rules.awaited(self.state):
            before, seat = self.state, awaited[0]
            move = chooser(rules.view(before, seat), self.memories[seat])
            self.make(move)
            yield before, move


def seated(players: Sequence[str], seed: str, first_seats_seed: str = "") -> Chooser:
    """These players, in seat order. The same seeds give the same moves."""

    def chooser(view: SeatView, memory: Memory) -> Move:
        seat = view.own_seat
        its_seed = first_seats_seed if seat == 0 and first_seats_seed else seed
        return choose(players[seat], view, memory, decision_rng(its_seed, seat, decision_of(view)))

    return chooser
