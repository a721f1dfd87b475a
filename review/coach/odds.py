"""The coach's chance that the open claim is a lie.

The bots' estimates are tuned to win, not to be right as often as they say. This corrects Sharp's with a few more
things that the seat can see, using weights fitted to arena games.
"""

from math import exp, log

from bots.strategies import LINEUPS, Memory, lie_estimate
from bots.strategies.holding import stock_lasts
from games.rules import SeatView, magic
from review.coach.evidence import gather
from review.coach.weights import WEIGHTS

LEAST, MOST = 0.01, 0.99  # 1.0 is kept for proof
FAIR_CALL = 0.45  # the chance of a lie from which a call is sound: all that is said as "5 in 10" or more
PLAIN_LIE = 0.85  # and from which letting it go is a chance missed


def lie_chance(view: SeatView, memory: Memory) -> float:
    if gather(view, memory).is_proof:
        return 1.0
    if weights := WEIGHTS.get(kind_of_play(view)):
        return weigh(weights, features(view, memory))
    return _sharps_estimate(view, memory)  # a new game, until its weights are fitted


def _clamped(chance: float) -> float:
    return min(MOST, max(LEAST, chance))


def _sharps_estimate(view: SeatView, memory: Memory) -> float:
    return _clamped(lie_estimate.lie_chance(view, memory, LINEUPS[view.game].levels["sharp"]))


def kind_of_play(view: SeatView) -> str:
    """A lie of one card is often forced, and a lie of several never is, so each has its own weights."""
    assert view.claim
    return f"{view.game} {'one' if view.claim.count == 1 else 'several'}"


def weigh(weights: tuple[float, ...], seen: tuple[float, ...]) -> float:
    score = sum(weight * feature for weight, feature in zip(weights, seen, strict=True))
    return _clamped(1 / (1 + exp(-score)))


def features(view: SeatView, memory: Memory) -> tuple[float, ...]:
    play = view.claim
    assert play
    estimate = _sharps_estimate(view, memory)
    log_odds = log(estimate / (1 - estimate))
    theirs, table = memory.reputations[play.seat], memory.reputations
    evidence = gather(view, memory)
    habits = memory.history.seats
    ones, several = habits[play.seat].plays
    all_ones, all_several = (sum(player.plays[size] for player in habits) for size in (0, 1))
    opening = len(view.pile) == 1
    hand, game_length = log(memory.played_from), log(view.plays)
    padded = any(player.big_lies for player in table)
    # Master's second opinion, which allows for padding.
    master = LINEUPS[view.game].master
    second = _clamped(lie_estimate.lie_chance(view, memory, master.level)) if master else 0.5
    master_log_odds = log(second / (1 - second))
    return (
        1.0,
        log_odds,
        max(0.0, log_odds),
        estimate,
        log_odds * game_length / 4,
        log_odds * hand / 2,
        hand,
        game_length,
        1 / len(view.counts),
        log(1 + memory.turns_since_pile[play.seat]),
        memory.turns_since_pile[play.seat] == 0,
        min(3, memory.repeats[play.seat]),
        log((1 + theirs.lies) / (1 + theirs.truths)),
        theirs.big_lies > 0,
        log(1 + theirs.big_truths),
        padded,
        log(1 + sum(player.big_truths for player in table)),
        play.count > 2,
        play.count > 3,
        evidence.possible - play.count,
        evidence.possible == play.count,
        memory.played_from == play.count,
        memory.played_from <= play.count + 1,
        stock_lasts(view),
        stock_lasts(view) and memory.played_from <= 3,
        opening,
        opening * log_odds,
        play.claim in magic.powers(view.options),
        # Players who pad put down several cards more often than their hands would allow.
        (several + 1) / (ones + several + 4),
        log(1 + several),
        log(1 + ones),
        (all_several + 2) / (all_ones + all_several + 8),
        log(1 + all_several),
        log(1 + all_ones),
        log(1 + sum(player.lies + player.truths for player in table)),
        master_log_odds,
        master_log_odds * padded,
        log_odds * padded,
        padded * (theirs.big_lies > 0),
        log(1 + sum(player.big_lies for player in table)),
        log((1 + sum(player.lies for player in table)) / (1 + sum(player.truths for player in table))),
        sum(player.lies + player.truths for player in table) / (view.plays + 4),
        min(view.plays, 8) / 8,
    )
