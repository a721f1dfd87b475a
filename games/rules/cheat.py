"""Cheat: the whole deck dealt, then aces, 2s, 3s and so on, face down."""

from functools import partial

from games.rules import calling, dealing, places
from games.rules.cards import RANKS, Rank
from games.rules.events import Called
from games.rules.marking import gettext_noop
from games.rules.moves import Prompt
from games.rules.options import ANY_TABLE, Hand, Way
from games.rules.state import Demand, Outcome, State
from games.rules.traits import Traits

KEY = "cheat"
NAME = gettext_noop("Cheat")
BLURB = gettext_noop("Aces, 2s, 3s… face down. Also called I Doubt It.")
TILE_CARDS = "AS ?? AD"
TRAITS = Traits(has_calls=True, rank_rotates=True, is_limited_for_two=True, has_master=True, has_rivals=True)
SEATS = ANY_TABLE
OPTIONS: dict[str, object] = {"calls": "sealed", "play_on": False, "packs": None, "hand": None, "wild_jokers": False}
WAYS = {
    "classic": Way(gettext_noop("Classic"), gettext_noop("Everyone decides, in secret, whether to call each play.")),
    "quick": Way(
        gettext_noop("Quick"),
        gettext_noop("Five cards each, and the first shout counts, so you rarely need to tap Let it go."),
        {"calls": "shout", "hand": 5},
        seats=range(3, 7),  # at other sizes, a short hand can make a longer game
    ),
}

# The last two would each know the other's hand, and such games often never finish.
ENDS_WITH = 2

cards_each = dealing.cards_each
deal = partial(dealing.deal_hands, KEY)


def usual_hand(seats: int) -> Hand:
    return "all"


def demand(state: State) -> Demand:
    return Demand("exactly", _due(state))


def _due(state: State) -> Rank:
    return RANKS[state.plays % len(RANKS)]


def _prompt(state: State) -> Prompt:
    return Prompt(("play",), (calling.offer(state.options, _due(state), state.hands[state.turn]),))


def _after_call(state: State, call: Called) -> Outcome:
    return _settle(state, call.seat)


_settle = partial(places.settle, traits=TRAITS, ends_with=ENDS_WITH)
TURNS = calling.Turns(_prompt, partial(calling.play_in_turn, TRAITS), _settle, _after_call)
prompt = partial(calling.prompt, TURNS)
apply = partial(calling.apply, TURNS)
