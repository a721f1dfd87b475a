"""Palace: face up, equal or higher, with magic cards. Cheathead shares its deal and its table cards."""

from collections import Counter

from msgspec.structs import replace

from games.rules import handling, magic, places
from games.rules.cards import ACE_HIGH, JOKER, Card, Cards, in_order, of_rank
from games.rules.events import Laid, Source, TookPile
from games.rules.handling import FULL_HAND
from games.rules.marking import gettext_noop
from games.rules.moves import Kind, Move, Offer, Prompt
from games.rules.options import ANY_TABLE, Hand, Options
from games.rules.state import Demand, Outcome, State, next_after, pile_cards, with_seat
from games.rules.traits import Traits

KEY = "palace"
NAME = gettext_noop("Palace")
BLURB = gettext_noop("Beat the pile, with magic cards. Also known as Sh*thead.")
TILE_CARDS = "2C TH X1"
TRAITS = Traits(has_table_cards=True, has_magic=True, has_stock=True)
SEATS = ANY_TABLE
OPTIONS: dict[str, object] = {"play_on": False, "down": 3, "pick_up_freely": False, "packs": None, **magic.OPTIONS}
WAYS = magic.WAYS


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
    if seat != state.turn:
        return Prompt()
    if source(state, seat) == "down":
        return Prompt(("flip",), face_down=len(state.down[seat]))
    held, wanted = state.hands[seat] or state.up[seat], demand(state)
    sets = (of_rank(held, rank) for rank in ACE_HIGH + JOKER if magic.meets(state.options, wanted, rank))
    offers = tuple(Offer(cards[0][0], cards, len(cards)) for cards in sets if cards)
    kinds: tuple[Kind, ...] = ("play",) if offers else ()
    if not offers or (state.options.pick_up_freely and state.pile):
        kinds += ("pick_up",)
    return Prompt(kinds, offers, claimed=False)


def apply(state: State, move: Move) -> Outcome:
    if move.kind == "choose":
        return choose(state, move)
    if move.kind == "pick_up":
        return pick_up(state, move.seat)
    if move.card and not magic.meets(state.options, demand(state), move.card[0]):
        state = replace(handling.remove(state, move.seat, (move.card,), "down"), plays=state.plays + 1)
        state, took = pick_up(handling.into_hand(state, move.seat, (move.card,)), move.seat, flipped=move.card)
        state, ending = places.settle(state, move.seat)
        return state, took + ending
    cards = (move.card,) if move.card else move.cards
    return play_openly(state, move.seat, cards, cards[0][0])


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


def play_openly(state: State, seat: int, cards: Cards, rank: str) -> Outcome:
    state, played = handling.put_down(state, seat, cards, rank, openly=True, source=source(state, seat))
    state, drew = handling.draw(state, seat)
    state, effects = magic.take_effect(state, seat)
    return state, played + drew + effects


def pick_up(state: State, seat: int, flipped: Card | None = None) -> Outcome:
    extra = (flipped,) if flipped else ()
    pile = in_order(pile_cards(state) + extra)
    shown = in_order((*(card for play in state.pile if play.openly for card in play.cards), *extra))
    state = replace(handling.take_pile(state, seat), turn=next_after(state, seat))
    return state, (TookPile(seat, len(pile), pile, shown, flipped),)


def _starter(state: State) -> int:
    for rank in ACE_HIGH:
        held = Counter(seat for seat, hand in enumerate(state.hands) for _ in of_rank(hand, rank))
        if held and rank not in magic.powers(state.options):
            return max(sorted(held), key=held.__getitem__)
    return 0
