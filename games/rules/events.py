"""What a move caused. Events hold secrets until they pass through `seat_view.seen_by`."""

from typing import Literal

from msgspec import Struct

from games.rules.cards import Card, Cards, Rank, without

Source = Literal["hand", "up", "down", "stock"]


class Played(Struct, frozen=True, gc=False, tag="played", omit_defaults=True):
    seat: int
    count: int
    claim: Rank
    cards: Cards  # seen only by the player, unless played openly
    openly: bool = False
    source: Source = "hand"  # "down" is a flip that was legal, and "stock" a chance that was
    gesture: str = ""
    from_up: Cards = ()  # those of its cards that lay face up, and went with the last of a hand
    out_of_turn: Literal["", "jump", "add"] = ""

    @property
    def from_source(self) -> Cards:
        return without(self.cards, self.from_up)


class Jumped(Struct, frozen=True, gc=False, tag="jumped"):
    """It follows the play that jumped in."""

    seat: int
    four: Cards  # or more, from two packs
    robbed: int  # whose turn it was, which may be their own


class Stood(Struct, frozen=True, gc=False, tag="stood"):
    """Nobody called the latest play."""

    seat: int


class Called(Struct, frozen=True, gc=False, tag="called"):
    seat: int  # whose play it was
    caller: int
    claim: Rank
    cards: Cards  # turned over for all to see
    lie: bool
    pile_size: int
    pile: Cards  # seen only by the taker, sorted

    @property
    def taker(self) -> int:
        return self.seat if self.lie else self.caller

    @property
    def winner(self) -> int:
        return self.caller if self.lie else self.seat


class Drew(Struct, frozen=True, gc=False, tag="drew"):
    seat: int
    count: int
    cards: Cards  # seen only by that seat


class Laid(Struct, frozen=True, gc=False, tag="laid"):
    """Everyone has chosen their face-up cards."""

    up: tuple[Cards, ...]
    starter: int


class TookPile(Struct, frozen=True, gc=False, tag="took_pile", omit_defaults=True):
    seat: int
    pile_size: int  # with the flipped card
    pile: Cards  # sorted; others see only those that were played openly
    shown: Cards  # those, with the flipped card
    flipped: Card | None = None  # a flip that was not legal
    chanced: bool = False  # it came off the stock


class Peeked(Struct, frozen=True, gc=False, tag="peeked"):
    seat: int
    card: Card | None  # seen only by that seat


class Burnt(Struct, frozen=True, gc=False, tag="burnt"):
    seat: int
    pile_size: int
    four: bool  # of a kind, rather than by a card's power


class Reversed(Struct, frozen=True, gc=False, tag="reversed"):
    seat: int


class Skipped(Struct, frozen=True, gc=False, tag="skipped", omit_defaults=True):
    seat: int  # who misses a turn
    others: tuple[int, ...] = ()  # and who else, where skips add up


class Passed(Struct, frozen=True, gc=False, tag="passed"):
    seat: int


class Cleared(Struct, frozen=True, gc=False, tag="cleared"):
    """Everyone has passed, so the pile leaves the game unseen."""

    seat: int  # who leads
    pile_size: int


class WentOut(Struct, frozen=True, gc=False, tag="went_out"):
    seat: int


class Stalemate(Struct, frozen=True, gc=False, tag="stalemate", omit_defaults=True):
    plays: int = 1000  # the limit that was reached


Event = (
    Played
    | Jumped
    | Stood
    | Called
    | Drew
    | Laid
    | TookPile
    | Peeked
    | Burnt
    | Reversed
    | Skipped
    | Passed
    | Cleared
    | WentOut
    | Stalemate
)
Events = tuple[Event, ...]

# What a turn, or the game, begins with. Every other event follows from the last of these.
Opening = Played | TookPile | Peeked | Laid | Passed
