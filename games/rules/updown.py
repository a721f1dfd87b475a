"""Up-Down Cheat: three cards each, and claim one higher, one lower or the same."""

from functools import partial

from games.rules import calling, dealing, places
from games.rules.cards import RANKS, neighbours
from games.rules.handling import FULL_HAND
from games.rules.marking import gettext_noop
from games.rules.moves import Prompt
from games.rules.options import ANY_TABLE, Hand, Way
from games.rules.state import Demand, State
from games.rules.traits import Traits

KEY = "updown"
NAME = gettext_noop("Up-Down Cheat")
BLURB = gettext_noop("Three cards each. Claim one up, one down or the same.")
TILE_CARDS = "6H 7S 8D"
TRAITS = Traits(has_calls=True, has_stock=True, is_limited_for_two=True)
SEATS = ANY_TABLE
OPTIONS: dict[str, object] = {
    "calls": "shout",
    "play_on": False,
    "draw": True,
    "packs": None,
    "hand": None,
    "wild_jokers": False,
}
WAYS = {
    "three": Way(
        gettext_noop("Three cards"),
        gettext_noop("Hold three cards and draw as you go, unless only two of you play."),
    ),
    "whole": Way(
        gettext_noop("Whole pack"),
        gettext_noop("Big hands and no drawing, as Cheat is played in Britain."),
        {"hand": "all"},
    ),
}

cards_each = dealing.cards_each
deal = partial(dealing.deal_hands, KEY)


def usual_hand(seats: int) -> Hand:
    return FULL_HAND if seats > 2 else "all"


def demand(state: State) -> Demand:
    return Demand("near", state.pile[-1].claim) if state.pile else Demand()


def _prompt(state: State) -> Prompt:
    hand = state.hands[state.turn]
    claims = neighbours(state.pile[-1].claim) if state.pile else RANKS
    return Prompt(("play",), tuple(calling.offer(state.options, claim, hand) for claim in claims))


_settle = partial(places.settle, traits=TRAITS)
TURNS = calling.Turns(_prompt, partial(calling.play_in_turn, TRAITS), _settle, partial(calling.winner_leads, _settle))
prompt = partial(calling.prompt, TURNS)
apply = partial(calling.apply, TURNS)
