"""Finding a deal worth playing, by simulation. It runs as a process of its own, so live tables never wait for it."""

import secrets
import statistics
import sys
from random import SystemRandom

import msgspec
from msgspec import Struct

from bots import arena
from games import rules
from games.rules import cheat

FAIR = (0.25, 0.70)  # how often a decent but fallible player should win
TRIALS = 60
FIRST_TRIALS = 15  # enough to drop the hopeless and the trivial
MOST_DEALS = 80


class Request(Struct):
    levels: tuple[str, ...]
    first_choice: rules.State | None = None


class Screened(Struct):
    cards: rules.State
    seed: str
    win_rate: float
    par: int


def screen(request: Request) -> Screened:
    """The first fair deal; or the nearest, should these opponents allow none."""
    tried = []
    for attempt in range(MOST_DEALS):
        kept = request.first_choice if attempt == 0 else None
        tried.append(simulate(kept or shuffled(1 + len(request.levels)), request.levels))
        if not _unfairness(tried[-1]):
            break
    return min(tried, key=_unfairness)


def shuffled(seats: int) -> rules.State:
    options = rules.options_for(cheat.KEY, {})
    return rules.deal_at_random(cheat.KEY, seats, options, SystemRandom())


def simulate(cards: rules.State, levels: tuple[str, ...], seed: str = "") -> Screened:
    """The opponents use the seed that they will use on the day. Only the player's seed differs between trials."""
    seed = seed or secrets.token_hex(12)
    winning_plays = []
    for trial in range(1, TRIALS + 1):
        record = arena.play_game(cards, ("decent", *levels), seed, first_seats_seed=f"{seed}:{trial}").record
        if not record.result.cards_left[0]:
            winning_plays.append(sum(move.seat == 0 and move.kind == "play" for move in record.moves))
        if trial == FIRST_TRIALS and not 1 < len(winning_plays) < trial - 1:
            break
    par = statistics.median_high(winning_plays) if winning_plays else len(cards.hands[0])
    return Screened(cards, seed, len(winning_plays) / trial, par)


def _unfairness(deal: Screened) -> float:
    return max(FAIR[0] - deal.win_rate, deal.win_rate - FAIR[1], 0)


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(screen(msgspec.json.decode(sys.stdin.buffer.read(), type=Request))))
