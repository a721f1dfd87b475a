"""The coach's chance that the open claim is a lie.

The bots' estimate is tuned to win, not to be right as often as it says. This calibrates it: a logistic regression on
that estimate and a few more things that the seat can see, with weights fitted to arena games. At a venue, the
real odds of the gesture that came with the play are then applied.
"""

import json
from functools import cache
from math import exp, log
from pathlib import Path

from bots.strategies import LINEUPS, RIVALS, Memory
from bots.strategies.venues import tells
from games.rules import SeatView
from review.coach.evidence import gather
from review.coach.features import Features, clamped, features

FAIR_CALL = 0.45  # the chance of a lie from which a call is sound: all that is said as "5 in 10" or more
PLAIN_LIE = 0.85  # and from which letting it go is a chance missed

Weights = dict[str, dict[str, float]]  # by kind of play, then by feature

# A lie of one card is often forced, and a lie of several never is, so each has its own weights.
KINDS = ("one card", "several cards")
# So have the rivals, who bluff with several cards from the first play on.
RIVALS_KINDS = ("one card, from a rival", "several cards, from a rival")
VENUE_KINDS = ("one card, at a venue", "several cards, at a venue")
UNFITTED: Weights = {kind: {"sharps_estimate": 1.0} for kind in KINDS}


def lie_chance(view: SeatView, memory: Memory) -> float:
    if gather(view, memory).is_proof:
        return 1.0
    seen = features(view, memory)
    weights = load(weights_file(view.game))[kind_of_play(view, memory)]
    log_odds = sum(weight * getattr(seen, name) for name, weight in weights.items())
    if venue := tells.venue_of(memory.players[view.open_claim.seat]):
        log_odds += log(tells.likelihood(venue, view.open_claim.gesture))
    return clamped(1 / (1 + exp(-log_odds)))


def kind_of_play(view: SeatView, memory: Memory) -> str:
    player = memory.players[view.open_claim.seat]
    is_bold = tells.venue_of(player) and LINEUPS[view.game].at_venue
    kinds = VENUE_KINDS if is_bold else RIVALS_KINDS if player in RIVALS else KINDS
    return kinds[view.open_claim.count > 1]


@cache
def weights_file(game: str) -> Path:
    return Path(__file__).with_name("weights") / f"{game}.json"


@cache
def load(path: Path) -> Weights:
    """A new game has no file yet, and goes by Sharp's estimate as it is."""
    if not path.exists():
        return UNFITTED
    weights: Weights = json.loads(path.read_text(encoding="utf-8"))
    if any(tuple(named) != Features._fields for named in weights.values()):
        raise ValueError(f"{path} was fitted to other features. Run python -m review.training.calibration --fit")
    return weights
