"""How the levels play Bluff, and the tricks that people try at it."""

from random import Random

from msgspec.structs import replace

from bots.strategies.alternatives import suspicion
from bots.strategies.bluffs import biggest_truth, true_plays, would_pad
from bots.strategies.calls import answer, would_call
from bots.strategies.holding import without_jokers
from bots.strategies.levels import EASY, NORMAL, SHARP, Level
from bots.strategies.lineup import Lineup
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.calling import most_cards
from games.rules.cards import Card, Cards, of_rank, without

LEVELS = {
    "easy": replace(EASY, whim=0.15, bluffs=0.6, daring=1.0),
    "normal": replace(NORMAL, calls_at=0.6, bluffs=0.55, daring=0.35, pads=0.15),
    "sharp": replace(SHARP, calls_at=0.75, bluffs=0.9, pads=0.4),
}


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    if "call" in view.prompt.kinds:
        wary = replace(level, whim=level.whim * suspicion(memory, view.open_claim.seat))
        return answer(view, would_call(wary, view, memory, rng))
    if plays := true_plays(view):
        claim, cards = biggest_truth(view, plays, rng)
        if would_pad(level, view, cards, rng) and is_believable(view, len(cards) + 1):
            cards += (_loneliest(without(view.hand, cards)),)
        return Move(view.own_seat, "play", cards, claim)
    # A last play is always called.
    if len(view.hand) > 1 and rng.random() < level.bluffs and (is_believable(view, 1) or rng.random() < level.daring):
        card = rng.choice(view.hand) if level.careless else _loneliest(view.hand)
        return Move(view.own_seat, "play", (card,), view.due)
    return Move(view.own_seat, "pass")


def is_believable(view: SeatView, count: int) -> bool:
    """Whether this many more could be true, if all the claims in the pile are."""
    return view.pile_size + count <= most_cards(view.options)


def _loneliest(hand: Cards) -> Card:
    """A whole set goes in one turn, so the card to lose is one that would need a turn of its own."""
    return min(without_jokers(hand), key=lambda card: len(of_rank(hand, card[0])))


def always_pass(view: SeatView, memory: Memory, rng: Random) -> Move:
    """Passes whenever it lacks the rank, and never pads. It calls as Sharp does."""
    return choose(replace(LEVELS["sharp"], bluffs=0.0, pads=0.0), view, memory, rng)


def never_call(view: SeatView, memory: Memory, rng: Random) -> Move:
    """Plays as Sharp does, and leaves the calling to the others."""
    return answer(view, False) if "call" in view.prompt.kinds else choose(LEVELS["sharp"], view, memory, rng)


LINEUP = Lineup(
    levels=LEVELS,
    choose=choose,
    tricks={"always-pass": always_pass, "never-call": never_call},
)
