"""Cards and counts, as people say them."""

from collections.abc import Sequence

from games.rules.cards import Card, Rank

NUMBERS = ("no", "one", "two", "three", "four")
NAMED_RANKS = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


def index(rank: Rank) -> str:
    """As printed in a card's corner."""
    return "10" if rank == "T" else rank


def rank_name(rank: Rank) -> str:
    return NAMED_RANKS.get(rank, rank)


def ranks(rank: Rank) -> str:
    return rank_name(rank) + "s"


def card_name(card: Card) -> str:
    return f"{rank_name(card[0])} of {SUITS[card[1]]}"


def claim(count: int, rank: Rank) -> str:
    """ "two 7s", "one Ace", "no Kings"."""
    return f"{NUMBERS[count]} {rank_name(rank) if count == 1 else ranks(rank)}"


def cards(count: int) -> str:
    return f"{count} card" if count == 1 else f"{count} cards"


def place(number: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


def listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
