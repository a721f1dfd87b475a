"""Palace: face up, equal or higher, with magic cards. Cheathead shares its deal and its table cards."""

from collections import Counter

from msgspec.structs import replace

from games.rules import handling, magic, places, pub
from games.rules.cards import ACE_HIGH, JOKER, Card, Cards, in_order, of_rank, without
from games.rules.events import Laid, Source, TookPile
from games.rules.handling import FULL_HAND
from games.rules.marking import gettext_noop
from games.rules.moves import OUT_OF_TURN, Kind, Move, Offer, Prompt
from games.rules.options import ANY_TABLE, Hand, Options, Way
from games.rules.state import Demand, Outcome, State, next_after, pile_cards, with_seat
from games.rules.traits import Traits

KEY = "palace"
NAME = gettext_noop("Palace")
BLURB = gettext_noop("Beat the pile, with magic cards. Also known as Sh*thead.")
TILE_CARDS = "2C TH X1"
TRAITS = Traits(has_table_cards=True, has_magic=True, has_stock=True)
SEATS = ANY_TABLE
OPTIONS: dict[str, object] = {"play_on": False, "down": 3, "pick_up_freely": False, "packs": None, **magic.OPTIONS}
PUB_RULES = ("jump_in", "add_drawn", "hand_with_up", "chance_stock")
OPTIONS |= dict.fromkeys(PUB_RULES, False)
WAYS = magic.WAYS | {
    "pub": Way(
        gettext_noop("Pub"),
        gettext_noop("Common, played for places, where anyone can jump in out of turn to finish four of a kind."),
        magic.WAYS["common"].chosen | dict.fromkeys((*PUB_RULES, "play_on"), True),
    )
}


def usual_hand(seats: int) -> Hand:
    return None


def cards_each(options: Options) -> int:
    return 2 * options.down + FULL_HAND


def deal(shuffled: Cards, seats: int, options: Options) -> State:
    face_down, dealt = options.down * seats, cards_each(options) * seats
    return State(
        KEY,
        options,
        hands=tuple(in_order(shuffled[face_down + seat : dealt : seats]) for seat in range(seats)),
        taken=((),) * seats,
        stock=shuffled[dealt:],
        up=((),) * seats,
        down=tuple(shuffled[seat:face_down:seats] for seat in range(seats)),
        yet_to_choose=tuple(range(seats)),
    )


def demand(state: State) -> Demand:
    return magic.demand(state.options, state.pile)


def prompt(state: State, seat: int) -> Prompt:
    if state.yet_to_choose:
        return choice_prompt(state, seat)
    on_turn = _turn_prompt(state, seat) if seat == state.turn else Prompt()
    return replace(on_turn, out_of_turn=out_of_turn) if (out_of_turn := pub.offers(state, seat)) else on_turn


def _turn_prompt(state: State, seat: int) -> Prompt:
    if source(state, seat) == "down":
        return Prompt(("flip",), face_down=len(state.down[seat]))
    held, wanted = state.hands[seat] or state.up[seat], demand(state)
    sets = (of_rank(held, rank) for rank in ACE_HIGH + JOKER if magic.meets(state.options, wanted, rank))
    offers = tuple(_offer(state, seat, cards) for cards in sets if cards)
    kinds: tuple[Kind, ...] = ("play",) if offers else ()
    if not offers or (state.options.pick_up_freely and state.pile):
        kinds += ("pick_up",)
    if state.options.chance_stock and state.stock:
        kinds += ("chance",)
    return Prompt(kinds, offers, claimed=False)


def _offer(state: State, seat: int, cards: Cards) -> Offer:
    rank = cards[0][0]
    is_last_of_hand = state.options.hand_with_up and not state.stock and len(cards) == len(state.hands[seat])
    face_up = of_rank(state.up[seat], rank) if is_last_of_hand else ()
    return Offer(rank, cards + face_up, len(cards + face_up), first=cards if face_up else ())


def apply(state: State, move: Move) -> Outcome:
    if move.kind == "choose":
        return choose(state, move)
    if move.kind in OUT_OF_TURN:
        return pub.apply(state, move)
    state = replace(state, addable=())
    if move.kind == "pick_up":
        return pick_up(state, move.seat)
    if not move.card:
        return play_openly(state, move.seat, move.cards, move.cards[0][0])
    turned_from: Source = "stock" if move.kind == "chance" else "down"
    if magic.meets(state.options, demand(state), move.card[0]):
        return play_openly(state, move.seat, (move.card,), move.card[0], turned_from)
    state = replace(handling.remove(state, move.seat, (move.card,), turned_from), plays=state.plays + 1)
    state = handling.into_hand(state, move.seat, (move.card,))
    state, took = pick_up(state, move.seat, flipped=move.card, chanced=turned_from == "stock")
    state, ending = places.settle(state, move.seat)
    return state, took + ending


def source(state: State, seat: int) -> Source:
    return "hand" if state.hands[seat] else "up" if state.up[seat] else "down"


def choice_prompt(state: State, seat: int) -> Prompt:
    if seat not in state.yet_to_choose:
        return Prompt()
    best_first = sorted(state.hands[seat], key=lambda card: -magic.worth(state.options, card[0]))
    return Prompt(("choose",), choose_from=tuple(best_first), choose=state.options.down)


def choose(state: State, move: Move) -> Outcome:
    state = replace(
        handling.remove(state, move.seat, move.cards, "hand"),
        up=with_seat(state.up, move.seat, in_order(move.cards)),
        yet_to_choose=tuple(seat for seat in state.yet_to_choose if seat != move.seat),
    )
    if state.yet_to_choose:
        return state, ()
    starter = _starter(state)
    return replace(state, turn=starter), (Laid(state.up, starter),)


def play_openly(state: State, seat: int, cards: Cards, rank: str, turned_from: Source | None = None) -> Outcome:
    comes_from = turned_from or source(state, seat)
    from_up = without(cards, state.hands[seat]) if comes_from == "hand" else ()
    state, played = handling.put_down(state, seat, cards, rank, openly=True, source=comes_from, from_up=from_up)
    state, drew = handling.draw(state, seat)
    state, effects = magic.take_effect(state, seat)
    return pub.noting_draws(state, drew), played + drew + effects


def pick_up(state: State, seat: int, flipped: Card | None = None, chanced: bool = False) -> Outcome:
    extra = (flipped,) if flipped else ()
    pile = in_order(pile_cards(state) + extra)
    shown = in_order((*(card for play in state.pile if play.openly for card in play.cards), *extra))
    state = replace(handling.take_pile(state, seat), turn=next_after(state, seat))
    return state, (TookPile(seat, len(pile), pile, shown, flipped, chanced),)


def _starter(state: State) -> int:
    for rank in ACE_HIGH:
        held = Counter(seat for seat, hand in enumerate(state.hands) for _ in of_rank(hand, rank))
        if held and rank not in magic.powers(state.options):
            return max(sorted(held), key=held.__getitem__)
    return 0
