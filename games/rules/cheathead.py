"""Cheathead: Palace played face down, with calls."""

from msgspec.structs import replace

from games.rules import calling, handling, magic, palace, places
from games.rules.cards import ACE_HIGH, JOKER, Cards
from games.rules.events import Called, Events, Peeked
from games.rules.marking import gettext_noop
from games.rules.moves import Kind, Move, Prompt
from games.rules.options import Options
from games.rules.state import Outcome, State
from games.rules.traits import Traits

KEY = "cheathead"
NAME = gettext_noop("Cheathead")
BLURB = gettext_noop("Palace played face down, with calls.")
TILE_CARDS = "?? KD ??"
TRAITS = Traits(has_calls=True, has_table_cards=True, has_magic=True, has_stock=True)
SEATS = palace.SEATS
OPTIONS: dict[str, object] = {
    "calls": "shout",
    "play_on": False,
    "down": 3,
    "wild_jokers": False,
    "packs": None,
    **magic.OPTIONS,
}
WAYS = magic.WAYS

cards_each = palace.cards_each
usual_hand = palace.usual_hand
demand = palace.demand


def deal(shuffled: Cards, seats: int, options: Options) -> State:
    return replace(palace.deal(shuffled, seats, options), game=KEY)


def prompt(state: State, seat: int) -> Prompt:
    return palace.choice_prompt(state, seat) if state.yet_to_choose else calling.prompt(TURNS, state, seat)


def apply(state: State, move: Move) -> Outcome:
    return palace.choose(state, move) if move.kind == "choose" else calling.apply(TURNS, state, move)


def _prompt(state: State) -> Prompt:
    seat, wanted = state.turn, demand(state)
    pick_up: tuple[Kind, ...] = ("pick_up",) if state.pile else ()
    if palace.source(state, seat) == "down":
        return Prompt(("peek", *pick_up), face_down=len(state.down[seat]))
    offers = []
    for claim in (rank for rank in ACE_HIGH + JOKER if magic.meets(state.options, wanted, rank)):
        cards = state.hands[seat] or tuple(
            card for card in state.up[seat] if calling.is_true(state.options, card, claim)
        )
        if cards:
            offers.append(calling.offer(state.options, claim, cards))
    return Prompt(("play", *pick_up) if offers else pick_up, tuple(offers))


def _take_turn(state: State, move: Move) -> Outcome:
    if move.kind == "pick_up":
        return palace.pick_up(state, move.seat)
    if move.card:
        state = handling.into_hand(handling.remove(state, move.seat, (move.card,), "down"), move.seat, (move.card,))
        return state, (Peeked(move.seat, move.card),)
    if move.claim and palace.source(state, move.seat) == "up":
        return palace.play_openly(state, move.seat, move.cards, move.claim)
    state, events = calling.put_down(TRAITS, state, move)
    return replace(state, turn=magic.take_effect(state, move.seat)[0].turn), events


def _after_call(state: State, call: Called) -> Outcome:
    turned: Events = ()
    if not call.lie and magic.powers(state.options).get(call.claim) == "reverse":
        state, turned = magic.reverse(state, call.seat)
    state, ending = calling.winner_leads(places.settle, state, call)
    return state, turned + ending


TURNS = calling.Turns(_prompt, _take_turn, magic.take_effect, _after_call)
