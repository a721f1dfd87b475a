"""Face-down plays and the calls on them, for the games that have them."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from games.rules import handling
from games.rules.cards import JOKER, JOKERS, Card, Cards, Rank, in_order
from games.rules.events import Called, Played, Stood
from games.rules.moves import ANSWERS, Move, Offer, Prompt
from games.rules.options import Options
from games.rules.state import Outcome, State, leader, next_after, others_from_left, pile_cards, with_seat
from games.rules.traits import Traits

MOST_CARDS = 4  # in one play, for each pack


class Turns(NamedTuple):
    """What a game does around a call."""

    prompt: Callable[[State], Prompt]  # of the player whose turn it is
    take: Callable[[State, Move], Outcome]
    after_standing: Callable[[State, int], Outcome]  # given whose play it was
    after_call: Callable[[State, Called], Outcome]


def most_cards(options: Options, claim: Rank | None = None) -> int:
    """In one play, which is also how many cards of that rank there are."""
    return (len(JOKERS) if claim == JOKER else MOST_CARDS) * options.pack_count


def offer(options: Options, claim: Rank, cards: Cards) -> Offer:
    return Offer(claim, cards, min(len(cards), most_cards(options, claim)))


def is_true(options: Options, card: Card, claim: Rank) -> bool:
    return card[0] == claim or (options.wild_jokers and card[0] == JOKER)


def is_lie(options: Options, cards: Cards, claim: Rank) -> bool:
    return not all(is_true(options, card, claim) for card in cards)


def hand_proves_lie(options: Options, hand: Cards, play: Played) -> bool:
    """Whether these cards leave too few true ones in the deck for another's play."""
    wild = most_cards(options, JOKER) if options.wild_jokers else 0
    held = sum(is_true(options, card, play.claim) for card in hand)
    return held + play.count > most_cards(options, play.claim) + wild


def put_down(traits: Traits, state: State, move: Move) -> Outcome:
    assert move.claim
    seat = move.seat
    state, played = handling.put_down(state, seat, move.cards, move.claim)
    state, drew = handling.draw(state, seat) if handling.draws(traits, state.options) else (state, ())
    return replace(state, yet_to_answer=others_from_left(state, seat)), played + drew


def play_in_turn(traits: Traits, state: State, move: Move) -> Outcome:
    """Puts the cards down, and passes the turn to the next player."""
    return put_down(traits, replace(state, turn=next_after(state, move.seat)), move)


def winner_leads(settle: Callable[[State, int], Outcome], state: State, call: Called) -> Outcome:
    """Settles the play that was called, and gives the lead to whoever was right."""
    state, events = settle(state, call.seat)
    return replace(state, turn=leader(state, call.winner)), events


def prompt(turns: Turns, state: State, seat: int) -> Prompt:
    if not state.yet_to_answer:
        return turns.prompt(state) if seat == state.turn else Prompt()
    answers = Prompt(("call", "let_go") if seat in state.yet_to_answer else ())
    if state.options.calls != "shout" or seat != state.turn:
        return answers
    # The next player may cover the play, unless that would put its player out or give them another turn.
    player = state.pile[-1].seat
    stood, _ = _stand(turns, state)
    if stood.over or player in (*stood.out, stood.turn):
        return answers
    covering = turns.prompt(stood)
    return replace(covering, kinds=answers.kinds + covering.kinds)


def apply(turns: Turns, state: State, move: Move) -> Outcome:
    if move.kind not in ANSWERS:
        state, covered = _stand(turns, state) if state.yet_to_answer else (state, ())
        state, events = turns.take(state, move)
        return state, covered + events
    state = replace(
        state,
        yet_to_answer=tuple(seat for seat in state.yet_to_answer if seat != move.seat),
        callers=(*state.callers, move.seat) if move.kind == "call" else state.callers,
    )
    shouted = state.options.calls == "shout" and state.callers
    if state.yet_to_answer and not shouted:
        return state, ()
    return _turn_over(turns, state) if state.callers else _stand(turns, state)


def _stand(turns: Turns, state: State) -> Outcome:
    play, player = state.pile[-1], state.pile[-1].seat
    if is_lie(state.options, play.cards, play.claim):
        got_away = state.got_away or (0,) * len(state.hands)
        state = replace(state, got_away=with_seat(got_away, player, got_away[player] + 1))
    state, events = turns.after_standing(replace(state, yet_to_answer=()), player)
    return state, (Stood(player), *events)


def _turn_over(turns: Turns, state: State) -> Outcome:
    play, pile = state.pile[-1], in_order(pile_cards(state))
    caller = next(seat for seat in others_from_left(state, play.seat) if seat in state.callers)
    lie = is_lie(state.options, play.cards, play.claim)
    called = Called(play.seat, caller, play.claim, play.cards, lie, len(pile), pile)
    state = replace(handling.take_pile(state, called.taker), yet_to_answer=(), callers=())
    state, events = turns.after_call(state, called)
    return state, (called, *events)
