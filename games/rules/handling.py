"""Moving cards: onto the pile, off the stock, and from the pile into a hand."""

from msgspec.structs import replace

from games.rules.cards import Cards, Rank, in_order, without
from games.rules.events import Drew, Played, Source
from games.rules.options import Options
from games.rules.state import Outcome, Play, State, pile_cards, with_seat
from games.rules.traits import Traits

FULL_HAND = 3


def put_down(
    state: State,
    seat: int,
    cards: Cards,
    claim: Rank,
    openly: bool = False,
    source: Source = "hand",
    from_up: Cards = (),
) -> Outcome:
    cards = in_order(cards)
    played = Played(seat, len(cards), claim, cards, openly, source, from_up=in_order(from_up))
    if from_up:
        state = remove(state, seat, from_up, "up")
    state = replace(
        remove(state, seat, played.from_source, source),
        taken=with_seat(state.taken, seat, ()),
        pile=(*state.pile, Play(seat, cards, claim, openly)),
        plays=state.plays + 1,
    )
    return state, (played,)


def remove(state: State, seat: int, cards: Cards, source: Source) -> State:
    if source == "stock":
        return replace(state, stock=state.stock[len(cards) :])
    place = "hands" if source == "hand" else source
    by_seat = getattr(state, place)
    return replace(state, **{place: with_seat(by_seat, seat, without(by_seat[seat], cards))})


def into_hand(state: State, seat: int, cards: Cards) -> State:
    return replace(
        state,
        hands=with_seat(state.hands, seat, in_order(state.hands[seat] + cards)),
        taken=with_seat(state.taken, seat, in_order(state.taken[seat] + cards)),
    )


def take_pile(state: State, seat: int) -> State:
    return replace(into_hand(state, seat, pile_cards(state)), pile=())


def draws(traits: Traits, options: Options) -> bool:
    return traits.has_stock and options.draw and options.hand != "all"


def draw(state: State, seat: int) -> Outcome:
    drawn = state.stock[: max(0, FULL_HAND - len(state.hands[seat]))]
    if not drawn:
        return state, ()
    return replace(into_hand(state, seat, drawn), stock=state.stock[len(drawn) :]), (Drew(seat, len(drawn), drawn),)
