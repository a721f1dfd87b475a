"""Magic cards, in Palace and Cheathead. Everything here goes by the rank that was claimed."""

from functools import lru_cache

from msgspec.structs import replace

from games.rules import places
from games.rules.cards import ACE_HIGH, JOKER, Rank
from games.rules.events import Burnt, Events, Reversed, Skipped
from games.rules.options import Options, Power
from games.rules.state import Demand, Outcome, Play, State, leader, next_after, pile_cards

Pile = tuple[Play, ...]

# Which magic a player would rather be left holding, least first.
WORTH: tuple[Power, ...] = ("skip", "reverse", "low", "low_beneath", "no_magic", "invisible", "reset", "burn")


@lru_cache(maxsize=256)
def powers(options: Options) -> dict[Rank, Power]:
    return {rank: power for rank, power in options.powers if not (rank == JOKER and options.wild_jokers)}


def is_see_through(options: Options, rank: Rank) -> bool:
    power = powers(options).get(rank)
    return power in ("invisible", "no_magic") or (rank == JOKER and power != "reset")


def deciding(options: Options, pile: Pile) -> int | None:
    """Which play in the pile has the rank that the demand is measured against."""
    for depth in reversed(range(len(pile))):
        rank = pile[depth].claim
        if not is_see_through(options, rank) and powers(options).get(rank) != "low_beneath":
            return depth
    return None


def demand(options: Options, pile: Pile) -> Demand:
    power = powers(options).get
    no_magic = bool(pile) and power(pile[-1].claim) == "no_magic"
    depth = deciding(options, pile)
    if depth is None or power(pile[depth].claim) == "reset":
        return Demand(no_magic=no_magic)
    lower = power(pile[depth].claim) == "low" or any(power(play.claim) == "low_beneath" for play in pile[depth:])
    return Demand("below" if lower else "at_least", pile[depth].claim, no_magic)


def meets(options: Options, wanted: Demand, rank: Rank) -> bool:
    if rank in powers(options):
        return not wanted.no_magic
    if rank == JOKER:
        return False
    if wanted.rank is None:
        return True
    return (ACE_HIGH.index(rank) < ACE_HIGH.index(wanted.rank)) == (wanted.kind == "below")


def worth(options: Options, rank: Rank) -> int:
    """How easy a rank is to play later. Any magic beats an Ace, and a wild Joker beats everything."""
    if power := powers(options).get(rank):
        return len(ACE_HIGH) + WORTH.index(power)
    return len(ACE_HIGH) + len(WORTH) if rank == JOKER else ACE_HIGH.index(rank)


def run_on_top(pile: Pile) -> int:
    """How many cards in a row have the top card's rank."""
    run = 0
    for play in reversed(pile):
        if play.claim != pile[-1].claim:
            break
        run += len(play.cards)
    return run


def makes_four(pile: Pile) -> bool:
    return run_on_top(pile) >= 4 and pile[-1].claim != JOKER


def take_effect(state: State, player: int) -> Outcome:
    """The latest play is settled: its power works, its player may go out, and the turn moves on."""
    four = makes_four(state.pile)
    power = "burn" if four else powers(state.options).get(state.pile[-1].claim)
    events: Events = ()
    if power == "burn":
        cards = pile_cards(state)
        state, events = replace(state, pile=(), burnt=state.burnt + cards), (Burnt(player, len(cards), four),)
    elif power == "reverse":
        state, events = reverse(state, player)
    state, ending = places.settle(state, player)
    turn = leader(state, player) if power == "burn" else next_after(state, player)
    if power == "skip" and not state.over:
        turn, events = next_after(state, turn), (Skipped(turn),)
    return replace(state, turn=turn), events + ending


def reverse(state: State, player: int) -> Outcome:
    return replace(state, direction=-state.direction), (Reversed(player),)
