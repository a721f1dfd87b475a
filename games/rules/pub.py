"""Palace's pub rules for moving out of turn: jumping in, and adding a card that was just drawn."""

from msgspec.structs import replace

from games.rules import handling, magic, places
from games.rules.cards import JOKER, Cards, of_rank, without
from games.rules.events import Drew, Events, Jumped, Played
from games.rules.moves import Interjection, Move
from games.rules.state import Outcome, State, pile_cards


def offers(state: State, seat: int) -> tuple[Interjection, ...]:
    if not state.pile:
        return ()
    top, found = state.pile[-1], []
    if state.options.jump_in and top.claim != JOKER:
        held, least = of_rank(state.hands[seat], top.claim), 4 - magic.run_on_top(state.options, state.pile)
        if held and len(held) >= least:
            found.append(Interjection("jump", held, max(least, 1)))
    if state.addable and top.seat == seat:
        found.append(Interjection("add", state.addable))
    return tuple(found)


def is_the_pile_seen_at(state: State, step: int) -> bool:
    """Whether it has only grown since that step, and has the same rank on top. Each step adds a play or empties it."""
    since = state.step - step
    return 0 <= since < len(state.pile) and state.pile[-1 - since].claim == state.pile[-1].claim


def has_only_been_added_to_since(state: State, step: int) -> bool:
    """If so, the same seat faces the same demand."""
    plays = [event for event in state.recent if isinstance(event, Played)][step - state.step :]
    return is_the_pile_seen_at(state, step) and [play.out_of_turn for play in plays] == ["add"] * (state.step - step)


def apply(state: State, move: Move) -> Outcome:
    seat, rank, waiting = move.seat, move.cards[0][0], state.turn
    still_addable = without(state.addable, move.cards) if move.kind == "add" else ()
    state, (played,) = handling.put_down(state, seat, move.cards, rank, openly=True)
    assert isinstance(played, Played)
    events: Events = (replace(played, out_of_turn="jump" if move.kind == "jump" else "add"),)
    run = of_rank(pile_cards(state), rank)[-magic.run_on_top(state.options, state.pile) :]
    state, drew = handling.draw(state, seat)
    # Added cards use no power, and leave the turn where it was.
    settle = magic.take_effect if magic.makes_four(state.options, state.pile) else places.settle
    state, effects = settle(state, seat)
    if move.kind == "jump":
        # A jumper who goes out may hand the turn straight back.
        events += (Jumped(seat, run, seat if state.over or state.turn == waiting else waiting),)
    return noting_draws(state, drew, still_addable), events + drew + effects


def noting_draws(state: State, drew: Events, still_addable: Cards = ()) -> State:
    """After a play and all that it caused."""
    if not state.options.add_drawn:
        return state
    drawn = tuple(card for event in drew if isinstance(event, Drew) for card in event.cards)
    return replace(state, addable=of_rank(still_addable + drawn, state.pile[-1].claim) if state.pile else ())
