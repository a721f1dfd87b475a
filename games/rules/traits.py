"""What kind of game this is. Screens, bots and the coach ask this, and never compare a game's key."""

from msgspec import Struct


class Traits(Struct, frozen=True, gc=False, kw_only=True):
    has_calls: bool = False  # plays go face down with a claim, and can be called
    has_table_cards: bool = False  # each seat has face-up and face-down cards, to play after its hand
    has_magic: bool = False  # a play must beat the pile, ranks can have powers, and four of a kind burns
    rank_rotates: bool = False  # each play must be claimed as the next rank: Aces, 2s, 3s and so on
    has_passing: bool = False  # one rank lasts a whole round, and a player may pass
    has_stock: bool = False  # players draw the cards that were not dealt; otherwise those stay out of the game
    is_limited_for_two: bool = False  # between two players it ends after a few rounds of the ranks
    has_master: bool = False  # the Master level plays it
    has_rivals: bool = False  # the five characters can play it in character
