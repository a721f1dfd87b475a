"""Cheat: the whole deck dealt, then aces, 2s, 3s and so on, face down."""

from msgspec.structs import replace

from games.rules import calling, places
from games.rules.cards import DECK, RANKS, Cards, Rank, in_order
from games.rules.events import Events
from games.rules.moves import Move, Prompt
from games.rules.state import Options, State, others_from_left

NAME = "Cheat"
SEATS = range(3, 7)
DEFAULTS = Options(calls="sealed", play_on=False)

# Two players would each know the other's hand, and such games often never finish.
ENDS_WITH = 2


def deck(options: Options) -> Cards:
    return DECK


def deal(shuffled: Cards, seats: int, options: Options) -> State:
    hands = tuple(in_order(shuffled[seat::seats]) for seat in range(seats))
    return State("cheat", options, hands, taken=((),) * seats)


def due(state: State) -> Rank:
    return RANKS[state.plays % len(RANKS)]


def prompt(state: State, seat: int) -> Prompt:
    answers = calling.answers_open_to(state, seat)
    if seat != state.turn or (state.yet_to_answer and not _can_be_covered(state)):
        return Prompt(answers)
    hand = state.hands[seat]
    return Prompt((*answers, "play"), hand, min(calling.MOST_CARDS, len(hand)), (due(state),))


def apply(state: State, move: Move) -> tuple[State, Events]:
    if move.kind == "play":
        state, covered = calling.stand(state) if state.yet_to_answer else (state, ())
        state, played = calling.put_down(state, move)
        return replace(state, turn=others_from_left(state, move.seat)[0]), covered + played
    player = state.pile[-1].seat
    state, settled = calling.answer(state, move)
    if not settled:
        return state, ()
    state, ending = places.settle(state, player, ENDS_WITH)
    return state, settled + ending


def _can_be_covered(state: State) -> bool:
    going_out = not places.cards_left(state, state.pile[-1].seat)
    return state.options.calls == "shout" and not going_out and state.plays < places.STALEMATE_PLAYS
