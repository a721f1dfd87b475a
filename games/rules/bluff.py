"""Bluff: one rank for a whole round, and you may pass."""

from functools import partial

from msgspec.structs import replace

from games.rules import calling, cheat, dealing, places
from games.rules.cards import RANKS
from games.rules.events import Cleared, Passed
from games.rules.marking import gettext_noop
from games.rules.moves import Move, Prompt
from games.rules.options import ANY_TABLE, Way
from games.rules.state import Demand, Outcome, State, leader, next_after, pile_cards
from games.rules.traits import Traits

KEY = "bluff"
NAME = gettext_noop("Bluff")
BLURB = gettext_noop("One rank for a whole round. Play it, fake it, or pass.")
TILE_CARDS = "QS ?? QH"
TRAITS = Traits(has_calls=True, has_passing=True)
SEATS = ANY_TABLE
OPTIONS: dict[str, object] = {"calls": "shout", "play_on": False, "packs": None, "hand": None, "wild_jokers": False}
WAYS = {"classic": Way(gettext_noop("Classic"), gettext_noop("The leader names a rank, and the first shout counts."))}

cards_each = dealing.cards_each
deal = partial(dealing.deal_hands, KEY)
usual_hand = cheat.usual_hand


def demand(state: State) -> Demand:
    return Demand("exactly", state.pile[-1].claim) if state.pile else Demand()


def _prompt(state: State) -> Prompt:
    hand = state.hands[state.turn]
    if not state.pile:
        return Prompt(("play",), tuple(calling.offer(state.options, claim, hand) for claim in RANKS))
    return Prompt(("play", "pass"), (calling.offer(state.options, state.pile[-1].claim, hand),))


def _take_turn(state: State, move: Move) -> Outcome:
    if move.kind == "pass":
        return _pass(state, move.seat)
    return calling.play_in_turn(TRAITS, replace(state, passed=()), move)


def _pass(state: State, seat: int) -> Outcome:
    passed = (*state.passed, seat)
    if len(passed) < len(state.hands) - len(state.out):
        return replace(state, passed=passed, turn=next_after(state, seat)), (Passed(seat),)
    pile, turn = pile_cards(state), leader(state, state.pile[-1].seat)
    state = replace(state, pile=(), burnt=state.burnt + pile, passed=(), turn=turn)
    return state, (Passed(seat), Cleared(turn, len(pile)))


_settle = partial(places.settle, traits=TRAITS, ends_with=cheat.ENDS_WITH)
TURNS = calling.Turns(_prompt, _take_turn, _settle, partial(calling.winner_leads, _settle))
prompt = partial(calling.prompt, TURNS)
apply = partial(calling.apply, TURNS)
