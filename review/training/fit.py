"""Fits a game's weights for the coach's odds, by logistic regression."""

import json
from collections import defaultdict
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from review.coach.evidence import gather
from review.coach.features import Features, features
from review.coach.odds import Weights, kind_of_play, weights_file
from review.training.tables import claims, tables

Numbers = NDArray[np.float64]
Case = tuple[Features, bool, float]  # what was seen, whether it was a lie, and how much the case counts

# A play at one of these tables counts this many times. Otherwise the fit would be furthest out there.
EMPHASIS = {("cheathead", "normal"): 1.5}
RIDGE = 2.0  # holds a weight near zero when its feature is rare


def fit(game: str, plays: int) -> Weights:
    """Fits the weights to this many plays at each kind of table."""
    cases: dict[str, list[Case]] = defaultdict(list)
    for table, players in tables(game).items():
        for view, memory, lie in islice(claims(game, players, "fit"), plays):
            if not gather(view, memory).is_proof:
                case = features(view, memory), lie, EMPHASIS.get((game, table), 1.0)
                cases[kind_of_play(view, memory)].append(case)
    return {kind: _regression(cases[kind]) for kind in sorted(cases)}


def save(game: str, weights: Weights) -> None:
    weights_file(game).write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


def _regression(cases: list[Case]) -> dict[str, float]:
    seen, lies, counts = (np.array(column, dtype=float) for column in zip(*cases, strict=True))

    def loss_and_slope(weights: Numbers) -> tuple[float, Numbers]:
        log_odds = seen @ weights
        loss = counts @ (np.logaddexp(0, log_odds) - lies * log_odds) + RIDGE * weights @ weights / 2
        return loss, (counts * (expit(log_odds) - lies)) @ seen + RIDGE * weights

    best = minimize(loss_and_slope, np.zeros(len(Features._fields)), jac=True, method="L-BFGS-B")
    if not best.success:
        raise RuntimeError(f"The fit did not settle: {best.message}")
    return {name: round(float(weight), 3) for name, weight in zip(Features._fields, best.x, strict=True)}
