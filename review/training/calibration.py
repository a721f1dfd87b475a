"""Measures the coach's odds: python -m review.training.calibration. With --fit, refits them."""

import argparse
from collections.abc import Iterator, Sequence
from math import exp
from operator import mul
from pathlib import Path
from random import Random
from typing import NamedTuple

from bots.sitting import Sitting, seated
from bots.strategies import PLAYERS, Memory
from games import rules
from games.rules import Options, SeatView
from games.rules.calling import is_lie
from games.rules.options import ANY_TABLE
from review.coach import odds, weights
from review.coach.evidence import gather

GAMES = tuple(key for key, game in rules.GAMES.items() if game.TRAITS.has_calls)
TABLES = {"mixed": ("easy", "normal", "sharp", "decent"), "normal": ("normal",), "sharp": ("sharp",)}
SEATS = (4, 3, 4, 5, 4, 6, 2, 2, 3, 4, 8, 10)  # the usual sizes come up most
ENOUGH = 200  # plays in a tenth, for it to be judged
ALLOWED = 0.10

# Below Master no level pads a play at Cheat, but people do. Without these the coach would trust every pair.
PADDERS = ("easy", "normal", "sharp", "master", "master", "pad", "dump")

# These tables get extra plays. Otherwise the fit would favour the others, which lie more.
EMPHASIS = {("cheathead", "normal"): 2.5, ("cheat", "master"): 1.3}

RIDGE = 2.0  # holds a weight near zero when its feature is rare
ROUNDS = 7

Case = tuple[tuple[float, ...], bool]


class Tenth(NamedTuple):
    plays: int
    said: float
    lies: float

    @property
    def miss(self) -> float:
        return abs(self.said - self.lies) if self.plays >= ENOUGH else 0.0


def tables(game: str) -> dict[str, Sequence[str]]:
    """Each kind of table whose players all play this game."""
    every = {**TABLES, "padders": PADDERS, "master": ("master",)}
    return {table: players for table, players in every.items() if set(players) <= set(PLAYERS[game])}


def claims(
    game: str, levels: Sequence[str], seed: str, options: Options | None = None, sizes: Sequence[int] = SEATS
) -> Iterator[tuple[SeatView, Memory, bool]]:
    """Without end, each face-down play as one opponent saw it, and whether it was a lie."""
    options = options or rules.options_for(game, {})
    rng = Random(f"{game}:{levels}:{seed}")
    while True:
        seats, secret = rng.choice(sizes), str(rng.random())
        seats = min(seats, rules.seat_counts(game, options)[-1])
        players = rng.choices(levels, k=seats)
        sitting = Sitting(rules.deal_at_random(game, seats, options, rng))
        for _, move in sitting.play(seated(players, secret)):
            if move.claim and sitting.state.yet_to_answer:
                observer = rng.choice(sitting.state.yet_to_answer)
                lie = is_lie(options, move.cards, move.claim)
                yield rules.view(sitting.state, observer), sitting.memories[observer], lie


def measure(
    game: str, levels: Sequence[str], seed: str, plays: int, sizes: Sequence[int] = SEATS
) -> tuple[list[Tenth], list[bool]]:
    """Each tenth of probability, and whether each play that "had to be a lie" was one."""
    tenths: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    sure = []
    for _, (view, memory, lie) in zip(range(plays), claims(game, levels, seed, sizes=sizes), strict=False):
        chance = odds.lie_chance(view, memory)
        if chance == 1.0:
            sure.append(lie)
        else:
            tenths[int(chance * 10)].append((chance, lie))
    return [_tenth(cases) for cases in tenths], sure


def _tenth(cases: list[tuple[float, bool]]) -> Tenth:
    plays = max(1, len(cases))
    return Tenth(len(cases), sum(said for said, _ in cases) / plays, sum(lie for _, lie in cases) / plays)


def report(games: Sequence[str], plays: int, seed: str, sizes: Sequence[int]) -> None:
    print("Each cell is the coach's mean % / the true % (plays). A * marks a miss of over 10 points.\n")
    print("| Game | Table |", *(f"{tenth}0s |" for tenth in range(10)), "Sure lies wrong | Worst miss |")
    print("|---" * 14 + "|")
    for game in games:
        for table, levels in tables(game).items():
            tenths, sure = measure(game, levels, seed, plays, sizes)
            worst = max(tenth.miss for tenth in tenths)
            cells = (game, table, *map(_cell, tenths), f"{sure.count(False)} of {len(sure)}", f"{worst * 100:.1f}")
            print("|", " | ".join(cells), "|", flush=True)


def _cell(tenth: Tenth) -> str:
    if tenth.plays < ENOUGH:
        return f"({tenth.plays})"
    return f"{tenth.said * 100:.0f}/{tenth.lies * 100:.0f}{'*' * (tenth.miss > ALLOWED)} ({tenth.plays})"


def fit(games: Sequence[str], plays: int) -> None:
    """Other games keep the weights that they have."""
    cases: dict[str, list[Case]] = {}
    for game in games:
        for table, levels in tables(game).items():
            wanted = int(plays * EMPHASIS.get((game, table), 1))
            for _, (view, memory, lie) in zip(range(wanted), claims(game, levels, "fit"), strict=False):
                if not gather(view, memory).is_proof:
                    cases.setdefault(odds.kind_of_play(view), []).append((odds.features(view, memory), lie))
    lines = [
        '"""One weight for each of `odds.features`. Written by `python -m review.training.calibration --fit`."""\n',
        "# fmt: off",
        "WEIGHTS: dict[str, tuple[float, ...]] = {",
    ]
    every = {**weights.WEIGHTS, **{kind: _logistic(cases[kind]) for kind in cases}}
    for kind in sorted(every):
        fitted = [f"{weight:.3f}," for weight in every[kind]]
        rows = (" " * 8 + " ".join(fitted[start : start + 10]) for start in range(0, len(fitted), 10))
        lines += [f'    "{kind}": (', *rows, "    ),"]
    Path(weights.__file__).write_text("\n".join([*lines, "}", "# fmt: on", ""]))


def _logistic(cases: list[Case]) -> list[float]:
    """Logistic regression by Newton's method."""
    columns = [
        [float(feature) for feature in column] for column in zip(*(features for features, _ in cases), strict=True)
    ]
    fitted = [0.0] * len(columns)
    for _ in range(ROUNDS):
        said = [1 / (1 + exp(-sum(map(mul, fitted, features)))) for features, _ in cases]
        errors = [lie - chance for (_, lie), chance in zip(cases, said, strict=True)]
        spread = [chance * (1 - chance) for chance in said]
        equations: list[list[float]] = []
        for row, column in enumerate(columns):
            weighted = list(map(mul, column, spread))
            hessian_row = [above[row] for above in equations] + [
                sum(map(mul, weighted, other)) for other in columns[row:]
            ]
            hessian_row[row] += RIDGE
            equations.append([*hessian_row, sum(map(mul, column, errors)) - RIDGE * fitted[row]])
        fitted = [weight + step for weight, step in zip(fitted, _solve(equations), strict=True)]
    return fitted


def _solve(equations: list[list[float]]) -> list[float]:
    for row in range(len(equations)):
        pivot = [value / equations[row][row] for value in equations[row]]
        equations = [[a - other[row] * b for a, b in zip(other, pivot, strict=True)] for other in equations]
        equations[row] = pivot
    return [equation[-1] for equation in equations]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=10_000, help="for each game and kind of table")
    parser.add_argument("--seed", default="report", help='the weights are fitted on "fit"')
    parser.add_argument("--game", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--seats", nargs="+", type=int, choices=ANY_TABLE, default=SEATS, help="to measure, not to fit")
    parser.add_argument("--fit", action="store_true", help="rewrite review/coach/weights.py")
    arguments = parser.parse_args()
    if arguments.fit:
        fit(arguments.game, arguments.plays)
    else:
        report(arguments.game, arguments.plays, arguments.seed, arguments.seats)


if __name__ == "__main__":
    main()
