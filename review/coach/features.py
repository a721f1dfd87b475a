"""What the coach's odds are worked out from. After any change here, refit every game."""

from math import log
from typing import NamedTuple

from bots.strategies import LINEUPS, Memory
from bots.strategies.levels import Level
from bots.strategies.lie_estimate import lie_chance
from games.rules import SeatView, magic
from review.coach.evidence import gather

LEAST, MOST = 0.01, 0.99  # 1.0 is kept for proof


class Features(NamedTuple):
    """Counts are logarithms, so that the first few matter most."""

    constant: float

    # The bots' estimate, as log odds.
    sharps_estimate: float
    sharps_estimate_by_hand: float
    masters_estimate: float  # which also follows claimed cards; 0 in a game with no Master

    # The play.
    three_or_more: bool
    four_or_more: bool
    spare_copies: int  # true cards that the player might have held, beyond those claimed
    no_spare_copy: bool
    opens_the_pile: bool
    claims_magic: bool
    empties_the_hand: bool
    pile: float

    # Its player.
    hand: float
    turns_since_pile: float
    just_took_pile: bool
    repeats: int
    their_single_plays: float
    their_lies_to_truths: float
    they_padded: bool

    # The table, which shows what sort of players these are.
    plays: float
    plays_of_several: float
    plays_turned_over: float
    lies_to_truths: float
    anyone_padded: bool


def features(view: SeatView, memory: Memory) -> Features:
    play = view.open_claim
    lineup = LINEUPS[view.game]
    sharps = _log_odds(view, memory, lineup.levels["sharp"])
    spare = gather(view, memory).possible - play.count
    theirs, habits = memory.reputations[play.seat], memory.history.seats
    lies = sum(player.lies for player in memory.reputations)
    truths = sum(player.truths for player in memory.reputations)
    return Features(
        constant=1.0,
        sharps_estimate=sharps,
        sharps_estimate_by_hand=sharps * log(memory.played_from),
        masters_estimate=_log_odds(view, memory, lineup.master.level) if lineup.master else 0.0,
        three_or_more=play.count >= 3,
        four_or_more=play.count >= 4,
        spare_copies=spare,
        no_spare_copy=spare == 0,
        opens_the_pile=len(view.pile) == 1,
        claims_magic=play.claim in magic.powers(view.options),
        empties_the_hand=memory.played_from == play.count,
        pile=log(view.pile_size),
        hand=log(memory.played_from),
        turns_since_pile=log(1 + memory.turns_since_pile[play.seat]),
        just_took_pile=memory.turns_since_pile[play.seat] == 0,
        repeats=min(3, memory.repeats[play.seat]),
        their_single_plays=log(1 + habits[play.seat].plays[0]),
        their_lies_to_truths=log((1 + theirs.lies) / (1 + theirs.truths)),
        they_padded=theirs.big_lies > 0,
        plays=log(view.plays),
        plays_of_several=log(1 + sum(player.plays[1] for player in habits)),
        plays_turned_over=log(1 + lies + truths),
        lies_to_truths=log((1 + lies) / (1 + truths)),
        anyone_padded=any(player.big_lies for player in memory.reputations),
    )


def clamped(chance: float) -> float:
    return min(MOST, max(LEAST, chance))


def _log_odds(view: SeatView, memory: Memory, level: Level) -> float:
    chance = clamped(lie_chance(view, memory, level))
    return log(chance / (1 - chance))
