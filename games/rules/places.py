"""Going out, the end of the game, and who came where."""

from msgspec import Struct
from msgspec.structs import replace

from games.rules.events import Events, Stalemate, WentOut
from games.rules.state import Outcome, State
from games.rules.traits import Traits

STALEMATE_PLAYS = 1000
PLAYS_FOR_TWO = 104  # two good players would otherwise often never finish


class Result(Struct, frozen=True, gc=False):
    places: tuple[int, ...]
    cards_left: tuple[int, ...]


def cards_left(state: State, seat: int) -> int:
    return sum(len(place[seat]) for place in (state.hands, state.up, state.down) if place)


def play_limit(traits: Traits, seats: int) -> int:
    return PLAYS_FOR_TWO if traits.is_limited_for_two and seats == 2 else STALEMATE_PLAYS


def settle(state: State, seat: int, traits: Traits | None = None, ends_with: int = 1) -> Outcome:
    """After `seat`'s play is settled. Playing on stops when `ends_with` players are left."""
    events: Events = ()
    if not cards_left(state, seat):
        out = (*state.out, seat)
        over = not state.options.play_on or len(state.hands) - len(out) <= ends_with
        state, events = replace(state, out=out, over=over), (WentOut(seat),)
    limit = play_limit(traits or Traits(), len(state.hands))
    if not state.over and state.plays >= limit:
        return replace(state, over=True), (*events, Stalemate(limit))
    return state, events


def result(state: State) -> Result | None:
    if not state.over:
        return None
    left = tuple(cards_left(state, seat) for seat in range(len(state.hands)))
    # Those who went out come first, in order. The rest follow by fewest cards, and equals share a place.
    standings = [(0, state.out.index(seat)) if seat in state.out else (1, count) for seat, count in enumerate(left)]
    return Result(tuple(1 + sum(other < standing for other in standings) for standing in standings), left)
