"""The contract that every game keeps: deal, awaited, apply, view and result, over immutable states.

Nothing here knows about Django, the clock or randomness.
"""

from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Any, Protocol

from msgspec.structs import replace

from games.rules import bluff, cheat, cheathead, dealing, moves, palace, pub, seat_view, updown
from games.rules import options as house_rules
from games.rules.cards import Cards
from games.rules.events import Played
from games.rules.marking import gettext_noop
from games.rules.moves import Move, Prompt, Refused
from games.rules.options import Hand, Options, Way
from games.rules.places import result
from games.rules.seat_view import SeatView, awaited, seen_by
from games.rules.state import Demand, Outcome, State
from games.rules.traits import Traits

__all__ = ["GAMES", "Move", "Options", "Prompt", "Refused", "SeatView", "State", "awaited", "result", "seen_by"]

# Enough to tell of this turn and the last, while a state stays the same size all game.
RECENT_EVENTS = 10


class Game(Protocol):
    """What a game's module provides. `apply` is given only moves that its prompt allows."""

    KEY: str  # in addresses and stored games, so it never changes
    NAME: str
    BLURB: str
    TILE_CARDS: str  # the picture on its Home tile, where ?? lies face down
    TRAITS: Traits
    SEATS: range
    OPTIONS: dict[str, object]  # those it takes, with their defaults
    WAYS: dict[str, Way]  # by key, the default first

    def cards_each(self, options: Options, /) -> int: ...  # the fewest that a seat must be dealt
    def usual_hand(self, seats: int, /) -> Hand: ...  # if it takes the "hand" option
    def deal(self, shuffled: Cards, seats: int, options: Options, /) -> State: ...
    def demand(self, state: State, /) -> Demand: ...
    def prompt(self, state: State, seat: int, /) -> Prompt: ...
    def apply(self, state: State, move: Move, /) -> Outcome: ...


GAMES: dict[str, Game] = {
    cheat.KEY: cheat,
    updown.KEY: updown,
    bluff.KEY: bluff,
    palace.KEY: palace,
    cheathead.KEY: cheathead,
}
DEFAULT_GAME = cheat.KEY


def options_for(game: str, chosen: Mapping[str, object]) -> Options:
    """The game's defaults with these house rules on top."""
    rules = GAMES[game]
    for name in chosen.keys() - rules.OPTIONS.keys():
        raise Refused(
            gettext_noop("%(game)s has no option %(option)s. It has: %(options)s."),
            game=rules.NAME,
            option=repr(name),
            options=", ".join(rules.OPTIONS),
        )
    return house_rules.read(rules.OPTIONS | dict(chosen))


def options_by_name(game: str, options: Options) -> dict[str, Any]:
    return house_rules.write(options, GAMES[game].OPTIONS)


def as_dealt(game: str, seats: int, options: Options) -> Options:
    """With the `packs` and `hand` that this table gets, where they were left open."""
    rules = GAMES[game]
    options = replace(options, hand=options.hand or rules.usual_hand(seats))
    has_enough = seats * rules.cards_each(options) <= len(dealing.deck(options))
    one_will_do = has_enough and seats <= dealing.MOST_SEATS_FOR_ONE_PACK
    return replace(options, packs=options.packs or (1 if one_will_do else 2))


@lru_cache(maxsize=256)
def seat_counts(game: str, options: Options) -> range:
    sizes = GAMES[game].SEATS
    return range(sizes[0], sizes[0] + sum(_seats_problem(game, seats, options) is None for seats in sizes))


def check_seats(game: str, seats: int, options: Options) -> None:
    if problem := _seats_problem(game, seats, options):
        raise problem


def _seats_problem(game: str, seats: int, options: Options) -> Refused | None:
    rules = GAMES[game]
    if seats not in rules.SEATS:
        wording = gettext_noop("%(game)s is for %(fewest)d to %(most)d players.")
        return Refused(wording, game=rules.NAME, fewest=rules.SEATS[0], most=rules.SEATS[-1])
    if options.packs == 1 and seats > dealing.MOST_SEATS_FOR_ONE_PACK:
        return Refused(gettext_noop("One pack is too few for seven or more players. Use two packs."))
    options = as_dealt(game, seats, options)
    needed, deck = seats * rules.cards_each(options), len(dealing.deck(options))
    if needed <= deck:
        return None
    if rules.TRAITS.has_table_cards:
        wording = gettext_noop(
            "%(seats)d players with %(each)d face-down cards each would need %(needed)d "
            "cards, and the deck has %(deck)d. Have fewer players or fewer face-down cards."
        )
        return Refused(wording, seats=seats, each=options.down, needed=needed, deck=deck)
    wording = gettext_noop(
        "%(seats)d players with %(each)d cards each would need %(needed)d "
        "cards, and the deck has %(deck)d. Have fewer players or smaller hands."
    )
    return Refused(wording, seats=seats, each=options.hand, needed=needed, deck=deck)


def shuffle(game: str, seats: int, options: Options, rng: Random) -> Cards:
    deck = dealing.deck(as_dealt(game, seats, options))
    return tuple(rng.sample(deck, len(deck)))


def deal(game: str, shuffled: Cards, seats: int, options: Options) -> State:
    check_seats(game, seats, options)
    return GAMES[game].deal(shuffled, seats, as_dealt(game, seats, options))


def deal_at_random(game: str, seats: int, options: Options, rng: Random) -> State:
    return deal(game, shuffle(game, seats, options, rng), seats, options)


def as_recorded(state: State, move: Move) -> Move:
    """The move, checked, with the name of any card that it turns over."""
    if state.over:
        raise Refused(gettext_noop("The game is over."))
    held = state.hands[move.seat] or (state.up[move.seat] if state.up else ())
    prompt = _prompt(state, move.seat)
    moves.check(
        prompt, move, held + next((offer.cards[len(offer.first) :] for offer in prompt.offers if offer.first), ())
    )
    if move.kind == "chance":
        return Move(move.seat, move.kind, card=state.stock[0])
    if move.kind not in ("flip", "peek"):
        return replace(move, card=None, position=None)
    down = state.down[move.seat]
    card = move.card if move.position is None else dict(enumerate(down)).get(move.position)
    if card not in down:
        raise Refused(gettext_noop("Pick one of your face-down cards."))
    return Move(move.seat, move.kind, card=card)


def is_in_time(state: State, step: int, kind: moves.Kind) -> bool:
    """Whether a move that was made at that step may still be tried."""
    if step == state.step:
        return True
    return pub.is_the_pile_seen_at(state, step) if kind == "jump" else pub.has_only_been_added_to_since(state, step)


def apply(state: State, move: Move) -> Outcome:
    """The next state and what the move caused. A move with no events leaves the same decision open."""
    state, events = GAMES[state.game].apply(state, as_recorded(state, move))
    if move.gesture:  # no rule depends on it
        events = tuple(replace(one, gesture=move.gesture) if isinstance(one, Played) else one for one in events)
    if events:
        recent = (state.recent + events)[-RECENT_EVENTS:]
        picked_up = seat_view.picked_up_after(state, events)
        count = state.event_count + len(events)
        state = replace(state, step=state.step + 1, recent=recent, event_count=count, picked_up=picked_up)
    return state, events


def view(state: State, seat: int | None) -> SeatView:
    rules = GAMES[state.game]
    return seat_view.build(state, seat, rules.TRAITS, _prompt(state, seat), rules.demand(state))


def _prompt(state: State, seat: int | None) -> Prompt:
    return Prompt() if seat is None or state.over else GAMES[state.game].prompt(state, seat)
