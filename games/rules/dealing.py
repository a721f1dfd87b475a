"""Packs, and the deal of the games that have only hands."""

from games.rules.cards import DECK, JOKERS, Cards, in_order
from games.rules.options import Options
from games.rules.state import State

MOST_SEATS_FOR_ONE_PACK = 6


def deck(options: Options) -> Cards:
    return (DECK + JOKERS if options.has_jokers else DECK) * options.pack_count


def cards_each(options: Options) -> int:
    return options.hand if isinstance(options.hand, int) else 1


def deal_hands(game: str, shuffled: Cards, seats: int, options: Options) -> State:
    if isinstance(options.hand, int):
        dealt = options.hand * seats
    elif seats == 2:
        dealt = len(shuffled) // 3 * seats  # or each would know the other's hand
    else:
        dealt = len(shuffled)
    hands = tuple(in_order(shuffled[seat:dealt:seats]) for seat in range(seats))
    return State(game, options, hands, taken=((),) * seats, stock=shuffled[dealt:])
