"""Face-down plays and the calls on them."""

from msgspec.structs import replace

from games.rules.cards import in_order, without
from games.rules.events import Called, Events, Played, Stood
from games.rules.moves import Kind, Move
from games.rules.state import Play, State, others_from_left, with_seat

MOST_CARDS = 4


def answers_open_to(state: State, seat: int) -> tuple[Kind, ...]:
    return ("call", "let_go") if seat in state.yet_to_answer else ()


def put_down(state: State, move: Move) -> tuple[State, Events]:
    assert move.claim
    cards = in_order(move.cards)
    state = replace(
        state,
        hands=with_seat(state.hands, move.seat, without(state.hands[move.seat], cards)),
        taken=with_seat(state.taken, move.seat, ()),
        pile=(*state.pile, Play(move.seat, cards, move.claim)),
        plays=state.plays + 1,
        yet_to_answer=others_from_left(state, move.seat),
    )
    return state, (Played(move.seat, len(cards), move.claim, cards),)


def answer(state: State, move: Move) -> tuple[State, Events]:
    """Take one answer. There are no events until the play is settled."""
    state = replace(
        state,
        yet_to_answer=tuple(seat for seat in state.yet_to_answer if seat != move.seat),
        callers=(*state.callers, move.seat) if move.kind == "call" else state.callers,
    )
    shouted = state.options.calls == "shout" and state.callers
    if state.yet_to_answer and not shouted:
        return state, ()
    return _turn_over(state) if state.callers else stand(state)


def stand(state: State) -> tuple[State, Events]:
    return replace(state, yet_to_answer=()), (Stood(state.pile[-1].seat),)


def _turn_over(state: State) -> tuple[State, Events]:
    play = state.pile[-1]
    caller = next(seat for seat in others_from_left(state, play.seat) if seat in state.callers)
    pile = in_order(card for earlier in state.pile for card in earlier.cards)
    lie = any(card[0] != play.claim for card in play.cards)
    called = Called(play.seat, caller, play.claim, play.cards, lie, len(pile), pile)
    state = replace(
        state,
        hands=with_seat(state.hands, called.taker, in_order(state.hands[called.taker] + pile)),
        taken=with_seat(state.taken, called.taker, in_order(state.taken[called.taker] + pile)),
        pile=(),
        yet_to_answer=(),
        callers=(),
    )
    return state, (called,)
