"""The one place that decides who may see what. A watcher or the TV has no seat."""

from msgspec import Struct

from games.rules.cards import Cards, Rank
from games.rules.events import Called, Event, Events, Played, Stalemate, Stood, WentOut
from games.rules.moves import Prompt
from games.rules.places import Result, result
from games.rules.state import Options, State


class SeatView(Struct, frozen=True):
    game: str
    options: Options
    seat: int | None
    hand: Cards
    taken: Cards  # picked up since this seat's last play
    counts: tuple[int, ...]  # cards in each hand
    pile_size: int
    turn: int  # who plays next
    due: Rank  # what they must claim
    plays: int
    step: int
    claim: Played | None  # the play that can be called now
    called: bool  # this seat's own sealed answer was Cheat!
    awaited: tuple[int, ...]
    out: tuple[int, ...]
    prompt: Prompt
    recent: Events
    result: Result | None

    @property
    def latest(self) -> Events:
        """The latest play and all that has come of it."""
        plays = [index for index, event in enumerate(self.recent) if isinstance(event, Played)]
        return self.recent[plays[-1] :] if plays else ()


def awaited(state: State) -> tuple[int, ...]:
    """The seats that the game is waiting for."""
    return () if state.over else state.yet_to_answer or (state.turn,)


def seen_by(event: Event, seat: int | None) -> Event:
    match event:
        case Played():
            return Played(event.seat, event.count, event.claim, event.cards if seat == event.seat else ())
        case Called():
            pile = event.pile if seat == event.taker else ()
            return Called(event.seat, event.caller, event.claim, event.cards, event.lie, event.pile_size, pile)
        case Stood() | WentOut() | Stalemate():
            return event


def build(state: State, seat: int | None, prompt: Prompt, due: Rank) -> SeatView:
    recent = tuple(seen_by(event, seat) for event in state.recent)
    latest = recent[-1] if recent else None
    return SeatView(
        game=state.game,
        options=state.options,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        taken=() if seat is None else state.taken[seat],
        counts=tuple(map(len, state.hands)),
        pile_size=sum(len(play.cards) for play in state.pile),
        turn=state.turn,
        due=due,
        plays=state.plays,
        step=state.step,
        claim=latest if state.yet_to_answer and isinstance(latest, Played) else None,
        called=seat in state.callers,
        awaited=awaited(state),
        out=state.out,
        prompt=prompt,
        recent=recent,
        result=result(state),
    )
