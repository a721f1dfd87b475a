"""What a move caused. Events hold secrets until they pass through `seat_view.seen_by`."""

from msgspec import Struct

from games.rules.cards import Cards, Rank


class Played(Struct, frozen=True, tag="played"):
    seat: int
    count: int
    claim: Rank
    cards: Cards  # seen only by the player


class Stood(Struct, frozen=True, tag="stood"):
    """Nobody called the latest play."""

    seat: int


class Called(Struct, frozen=True, tag="called"):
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


class WentOut(Struct, frozen=True, tag="went_out"):
    seat: int


class Stalemate(Struct, frozen=True, tag="stalemate"):
    pass


Event = Played | Stood | Called | WentOut | Stalemate
Events = tuple[Event, ...]
