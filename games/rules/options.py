"""House rules. Each game takes some of these, and lists them with its defaults in OPTIONS."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from games.rules.cards import JOKER, RANKS, Rank
from games.rules.moves import Refused

Power = Literal["reset", "invisible", "low", "burn", "reverse", "no_magic", "skip", "low_beneath"]
POWERS: tuple[Power, ...] = get_args(Power)

USUAL_POWERS = {"2": "reset", "7": "invisible", "8": "low", "T": "burn", "K": "reverse", JOKER: "no_magic"}


class Options(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Stored without the values given here, so these must never change. A game's own defaults are in its OPTIONS."""

    calls: Literal["sealed", "shout"] = "sealed"
    play_on: bool = False
    draw: bool = True
    down: Annotated[int, Meta(ge=1)] = 3
    pick_up_freely: bool = False
    wild_jokers: bool = False
    powers: tuple[tuple[Rank, Power], ...] = ()


def read(named: Mapping[str, Any]) -> Options:
    powers = named.get("powers", {})
    if not isinstance(powers, Mapping) or not set(powers) <= {*RANKS, JOKER}:
        raise Refused(f"Powers are given by rank, from {' '.join(RANKS + JOKER)}.")
    if powers.get(JOKER) in ("low", "low_beneath") and not named.get("wild_jokers"):
        raise Refused("A Joker has no value, so nothing can be lower than it. Give it another power.")
    try:
        pairs = [(rank, powers[rank]) for rank in RANKS + JOKER if rank in powers]
        return msgspec.convert({**named, "powers": pairs}, Options)
    except msgspec.ValidationError as error:
        raise Refused(f"That option cannot be used: {error}") from None


def write(options: Options, names: Mapping[str, object]) -> dict[str, Any]:
    return {name: dict(options.powers) if name == "powers" else getattr(options, name) for name in names}
