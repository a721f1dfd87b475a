"""Whether to call, in the games that have calls."""

from random import Random

from bots.strategies.holding import stock_lasts
from bots.strategies.levels import Level
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.memory import Memory
from games.rules import Move, SeatView
from games.rules.calling import is_lie, most_cards
from games.rules.cards import DECK

# Calls on a guess can pass the same cards round for ever, so they thin out once a game has run long.
LONG_GAME = 60
RELUCTANCE = 0.004  # added to the chance of a lie that a call needs, for each play after that

# Once everyone holds whole sets, every lie is a sure one. Nobody gets out unless some are let go.
DEADLOCK = 150
CALLS_IN_DEADLOCK = 0.4

# Habits that suit a small table would have nearly every play called at a big one.
BIG_TABLE = 7
USUAL_OPPONENTS = 3

WORTH_A_TRY = 0.3  # the chance of a lie that it takes to call when winning the call wins the game


def answer(view: SeatView, calls: bool) -> Move:
    return Move(view.own_seat, "call" if calls else "let_go")


def is_last_play(view: SeatView) -> bool:
    return view.claim is not None and view.cards_left(view.claim.seat) == 0


def would_call(level: Level, view: SeatView, memory: Memory, rng: Random) -> bool:
    if is_last_play(view) and rng.random() < level.spots_last_play:
        return True
    if lets_one_past(view, rng):
        return False
    chance = lie_chance(view, memory, level)
    if chance == 1.0:
        return rng.random() < level.spots_sure_lie
    if level.calls_at is None:
        return rng.random() < level.whim * _share_of_calls(view)
    if level.looks_ahead and lead_would_win(view):
        return chance >= WORTH_A_TRY
    needed = level.calls_at + level.caution * _lead(view) + RELUCTANCE * max(0, view.plays - LONG_GAME)
    return chance >= needed + rng.uniform(-level.jitter, level.jitter)


def lets_one_past(view: SeatView, rng: Random) -> bool:
    return view.plays > DEADLOCK and rng.random() < 1 - CALLS_IN_DEADLOCK * _share_of_calls(view)


def _share_of_calls(view: SeatView) -> float:
    """The share of its usual calls that it makes at a table of this size."""
    seats = len(view.counts)
    return USUAL_OPPONENTS / (seats - 1) if seats >= BIG_TABLE else 1.0


def lead_would_win(view: SeatView) -> bool:
    """Whoever wins a call leads, with any rank, so a last card or set goes down true."""
    if not view.hand or stock_lasts(view) or view.cards_left(view.own_seat) != len(view.hand):
        return False
    rank = view.hand[0][0]  # any Jokers come last
    return len(view.hand) <= most_cards(view.options) and not is_lie(view.options, view.hand, rank)


def _lead(view: SeatView) -> float:
    """From 0 with a fair share of the deck or more, to 1 with no cards.

    Leaders who keep calling keep taking the pile, and then the game drags.
    """
    fair_share = len(DECK) * view.options.pack_count / len(view.counts)
    return max(0.0, 1 - len(view.hand) / fair_share)
