"""House rules. Each game takes some of these, and lists them with its defaults in OPTIONS."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from games.rules.cards import JOKER, RANKS, Rank
from games.rules.marking import gettext_noop
from games.rules.moves import Refused

Power = Literal["reset", "invisible", "low", "burn", "reverse", "no_magic", "skip", "low_beneath"]
POWERS: tuple[Power, ...] = get_args(Power)

Hand = Literal["all"] | Annotated[int, Meta(ge=3)] | None  # how many cards each player is dealt

ANY_TABLE = range(2, 11)

USUAL_POWERS = {"2": "reset", "7": "invisible", "8": "low", "T": "burn", "K": "reverse", JOKER: "no_magic"}


class Options(Struct, frozen=True, gc=False, omit_defaults=True, cache_hash=True):
    """Stored without the values given here, so these must never change. A game's own defaults are in its OPTIONS."""

    calls: Literal["sealed", "shout"] = "sealed"
    play_on: bool = False
    draw: bool = True
    down: Annotated[int, Meta(ge=1)] = 3
    pick_up_freely: bool = False
    wild_jokers: bool = False
    powers: tuple[tuple[Rank, Power], ...] = ()
    packs: Literal[1, 2] | None = None  # none leaves it to the size of the table
    hand: Hand = None  # none leaves it to the game
    in_order: tuple[Rank, ...] = ()
    low_stops_burn: bool = False
    skips_add_up: bool = False
    fours_see_through: bool = False
    jump_in: bool = False
    add_drawn: bool = False
    hand_with_up: bool = False
    chance_stock: bool = False

    @property
    def pack_count(self) -> int:
        """How many packs are in play. A game that was dealt before `packs` existed has one."""
        return self.packs or 1

    @property
    def has_jokers(self) -> bool:
        return self.wild_jokers or JOKER in dict(self.powers)


class Way(Struct, frozen=True, gc=False):
    """A named way to play a game."""

    name: str
    sentence: str
    chosen: dict[str, object] = {}  # where it differs from the game's defaults
    seats: range = ANY_TABLE  # the tables that it suits


def read(named: Mapping[str, Any]) -> Options:
    powers = named.get("powers", {})
    if not isinstance(powers, Mapping) or not set(powers) <= {*RANKS, JOKER}:
        raise Refused(gettext_noop("Powers are given by rank, from %(ranks)s."), ranks=" ".join(RANKS + JOKER))
    if powers.get(JOKER) in ("low", "low_beneath") and not named.get("wild_jokers"):
        raise Refused(gettext_noop("A Joker has no value, so nothing can be lower than it. Give it another power."))
    in_order = named.get("in_order", ())
    magic_ranks = [rank for rank in RANKS if rank in powers]
    if not isinstance(in_order, list | tuple) or any(rank not in magic_ranks for rank in in_order):
        raise Refused(gettext_noop("Only a rank with a power can be played in order, and never a Joker."))
    try:
        pairs = [(rank, powers[rank]) for rank in RANKS + JOKER if rank in powers]
        ranks = [rank for rank in magic_ranks if rank in in_order]
        return msgspec.convert({**named, "powers": pairs, "in_order": ranks}, Options)
    except msgspec.ValidationError as error:
        raise Refused(gettext_noop("That option cannot be used: %(reason)s"), reason=str(error)) from None


def write(options: Options, names: Mapping[str, object]) -> dict[str, Any]:
    as_json = {"powers": dict(options.powers), "in_order": list(options.in_order)}
    return {name: as_json.get(name, getattr(options, name)) for name in names}
