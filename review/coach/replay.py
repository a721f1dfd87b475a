"""A game played through again as one seat saw it. The rest of the coach never sees a State's secrets."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bots.strategies import Memory
from games import rules
from games.rules import Move, SeatView, State
from games.rules.events import Called, Event, Played, Stood
from games.rules.moves import ANSWERS


class Decision(Struct, frozen=True):
    index: int  # in the game's moves
    move: Move
    view: SeatView
    events_seen: int
    sooner: "Decision | None" = None  # the same turn, while it could have been taken by covering the last play


class Replay:
    def __init__(self, dealt: State, moves: Sequence[Move], seat: int, players: Sequence[str] = ()) -> None:
        self.dealt, self.players = rules.view(dealt, seat), players
        self.events: list[Event] = []
        self.decisions: list[Decision] = []
        state, sooner = dealt, None
        for index, move in enumerate(moves):
            if move.seat == seat:
                self._note(index, move, rules.view(state, seat), sooner)
            state, events = rules.apply(state, move)
            self.events += (rules.seen_by(event, seat) for event in events)
            if move.seat == seat or any(isinstance(event, Called) for event in events):
                sooner = None
            if move.seat == seat and not events and (view := rules.view(state, seat)).prompt.kinds:
                sooner = Decision(index, move, view, len(self.events))

    def _note(self, index: int, move: Move, view: SeatView, sooner: Decision | None) -> None:
        if move.kind not in ANSWERS and "call" in view.prompt.kinds:
            # Covering a play is two decisions: to let it go, and what to put on it.
            self.decisions.append(Decision(index, Move(move.seat, "let_go"), view, len(self.events)))
            kinds = tuple(kind for kind in view.prompt.kinds if kind not in ANSWERS)
            view = replace(view, prompt=replace(view.prompt, kinds=kinds))
        self.decisions.append(Decision(index, move, view, len(self.events), sooner))

    def memory_at(self, decision: Decision) -> Memory:
        return next(self.with_memory([decision]))[1]

    def with_memory(self, decisions: Sequence[Decision]) -> Iterator[tuple[Decision, Memory]]:
        """Each of these, in game order, with the seat's memory then. It is one memory, which moves on each time."""
        memory, seen = Memory(self.dealt, self.players), 0
        for decision in decisions:
            for event in self.events[seen : decision.events_seen]:
                memory.see(event)
            seen = decision.events_seen
            yield decision, memory

    def call_on(self, decision: Decision) -> Called | None:
        """The call, if there was one, on the play that this decision made or answered."""
        waiting = decision.move.kind not in ANSWERS
        for position in range(decision.events_seen, len(self.events)):
            event = self.events[position]
            if waiting:
                waiting = not isinstance(event, Played)
            elif isinstance(event, Called):
                return event
            elif isinstance(event, Stood | Played):
                break
        return None
