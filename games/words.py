"""Cards and counts, as people say them."""

from collections.abc import Sequence

from games.rules.cards import JOKER, Card, Rank, neighbours
from games.rules.state import Demand

NUMBERS = ("no", "one", "two", "three", "four")
NAMED_RANKS = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King", JOKER: "Joker"}
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

# Each power's name, and what it does.
POWERS = {
    "reset": ("Reset", "anything may follow"),
    "invisible": ("See-through", "the card beneath still counts"),
    "low": ("Play low", "the next card must be lower"),
    "burn": ("Burn", "the pile goes, and you play again"),
    "reverse": ("Reverse", "play changes direction"),
    "no_magic": ("No magic", "see-through, and no magic may follow"),
    "skip": ("Skip", "the next player misses a turn"),
    "low_beneath": ("Under", "the next card must be lower than the one beneath"),
}


def index(rank: Rank) -> str:
    """As printed in a card's corner."""
    return {"T": "10", JOKER: "★"}.get(rank, rank)


def rank_name(rank: Rank) -> str:
    return NAMED_RANKS.get(rank, rank)


def ranks(rank: Rank) -> str:
    return rank_name(rank) + "s"


def card_name(card: Card) -> str:
    return "Joker" if card[0] == JOKER else f"{rank_name(card[0])} of {SUITS[card[1]]}"


def claim(count: int, rank: Rank) -> str:
    """Such as two 7s, one Ace, or no Kings."""
    return f"{NUMBERS[count]} {rank_name(rank) if count == 1 else ranks(rank)}"


def demand(wanted: Demand) -> str:
    if wanted.rank is None:
        return "anything, but no magic" if wanted.no_magic else "anything"
    if wanted.kind == "exactly":
        return ranks(wanted.rank)
    if wanted.kind == "near":
        return listed([rank_name(rank) for rank in neighbours(wanted.rank)], "or")
    name = rank_name(wanted.rank)
    said = f"lower than {name}" if wanted.kind == "below" else "an Ace" if wanted.rank == "A" else f"{name} or higher"
    return f"{said}, no magic" if wanted.no_magic else said


def cards(count: int) -> str:
    return f"{count} card" if count == 1 else f"{count} cards"


def place(number: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)
