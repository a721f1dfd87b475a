"""The one loop that plays a game and keeps each seat's memory of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from bots.strategies import Memory, choose, decision_of, decision_rng
from bots.strategies.pub import react
from games import rules
from games.rules import Move, SeatView, State, pub
from games.rules.events import Event, Events
from games.rules.state import others_from_left

Chooser = Callable[[SeatView, Memory], Move]
Reactor = Callable[[SeatView], Move | None]  # for moves out of turn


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

    def play(self, chooser: Chooser, reactor: Reactor | None = None) -> Iterator[tuple[State, Move]]:
        """Plays to the end of the game, and yields each move once it is made, with the state that it was made in."""
        while awaited := rules.awaited(self.state):
            before, seat = self.state, awaited[0]
            move = (reactor and self._reaction(reactor)) or chooser(rules.view(before, seat), self.memories[seat])
            self.make(move)
            yield before, move

    def _reaction(self, reactor: Reactor) -> Move | None:
        """Seats are asked from whoever played last. At a real table, a sharper bot is asked sooner."""
        state = self.state
        if not ((state.options.jump_in or state.options.add_drawn) and state.pile):
            return None
        seats = (
            seat
            for seat in (state.pile[-1].seat, *others_from_left(state, state.pile[-1].seat))
            if pub.offers(state, seat)
        )
        return next(filter(None, (reactor(rules.view(state, seat)) for seat in seats)), None)


def reacting(players: Sequence[str], seed: str) -> Reactor:
    def reactor(view: SeatView) -> Move | None:
        player = players[view.own_seat]
        return react(player, view, decision_rng(seed, view.own_seat, f"out of turn {view.step}")) if player else None

    return reactor


def seated(players: Sequence[str], seed: str, first_seats_seed: str = "") -> Chooser:
    """These players, in seat order. The same seeds give the same moves."""

    def chooser(view: SeatView, memory: Memory) -> Move:
        seat = view.own_seat
        its_seed = first_seats_seed if seat == 0 and first_seats_seed else seed
        return choose(players[seat], view, memory, decision_rng(its_seed, seat, decision_of(view)))

    return chooser
