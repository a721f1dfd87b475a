"""Measures the coach's odds: python -m review.training.calibration. With --fit, refits them."""

import argparse
from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from games.rules.options import ANY_TABLE
from review.coach.odds import lie_chance
from review.training.fit import fit, save
from review.training.tables import GAMES, SEATS, TABLES, claims, tables

ENOUGH = 200  # plays in a tenth, for it to be judged


class Tenth(NamedTuple):
    """The plays to which the coach gave under 10%, or 10 to 20%, and so on."""

    said: float
    lies: float

    @property
    def miss(self) -> float:
        return abs(self.said - self.lies)


def measure(
    game: str, players: Sequence[str], seed: str, plays: int, sizes: Sequence[int] = SEATS
) -> tuple[list[Tenth], list[bool]]:
    """Each tenth with enough plays, and whether each play that "had to be a lie" was one."""
    tenths: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    sure = []
    for view, memory, lie in islice(claims(game, players, seed, sizes=sizes), plays):
        chance = lie_chance(view, memory)
        if chance == 1.0:
            sure.append(lie)
        else:
            tenths[int(chance * 10)].append((chance, lie))
    return [Tenth(*map(fmean, zip(*cases, strict=True))) for cases in tenths if len(cases) >= ENOUGH], sure


def report(games: Sequence[str], plays: int, seed: str, sizes: Sequence[int]) -> None:
    print("Each cell is the worst tenth: its miss in points (what the coach said / the share that were lies).\n")
    print("| Game |", *(f"{table} |" for table in TABLES), "Sure lies wrong |")
    print("|---" * (len(TABLES) + 2) + "|")
    for game in games:
        cells, sure = dict.fromkeys(TABLES, ""), []
        for table, players in tables(game).items():
            tenths, proved = measure(game, players, seed, plays, sizes)
            cells[table] = _worst(tenths)
            sure += proved
        print("|", " | ".join((game, *cells.values(), f"{sure.count(False)} of {len(sure)}")), "|", flush=True)


def _worst(tenths: list[Tenth]) -> str:
    if not tenths:
        return "too few plays"
    worst = max(tenths, key=lambda tenth: tenth.miss)
    return f"{worst.miss * 100:.1f} ({worst.said * 100:.0f}/{worst.lies * 100:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=10_000, help="for each game and kind of table")
    parser.add_argument("--seed", default="report", help='the weights are fitted on "fit"')
    parser.add_argument("--game", nargs="+", choices=GAMES, default=GAMES)
    parser.add_argument("--seats", nargs="+", type=int, choices=ANY_TABLE, default=SEATS, help="to measure, not to fit")
    parser.add_argument("--fit", action="store_true", help="rewrite each game's file in review/coach/weights/")
    arguments = parser.parse_args()
    if arguments.fit:
        for game in arguments.game:
            save(game, fit(game, arguments.plays))
    else:
        report(arguments.game, arguments.plays, arguments.seed, arguments.seats)


if __name__ == "__main__":
    main()
