"""Fits Master's networks by policy gradient: .venv/bin/python -m benchmarks.fit_master --games N --out FOLDER"""

from argparse import ArgumentParser
from math import exp, log, sqrt
from operator import mul
from pathlib import Path
from random import Random
from time import perf_counter

from msgspec import json

from bots.strategies import PLAYERS, Memory, choose
from bots.strategies.master import moves
from bots.strategies.master.judgement import CALLS, PLAYS, Unit, merit
from bots.strategies.master.reading import coming_ranks
from games import rules
from games.rules.cards import of_rank

UNITS = 32
BATCH = 25  # games to a step
WARM_UP = 20  # steps to reach the full rate
CURIOSITY = 0.005  # the reward for an unlikely choice, so that it keeps trying them
HINDSIGHT = 0.95  # a choice is judged this much by what followed the next play, and the rest by the critic
MIXED = {"easy": 1, "normal": 2, "sharp": 2, "master": 1, "pad": 1, "never-call": 1, "decent": 5}
AMONG_MASTERS = ("pad", "pad", "never-call", "never-call", "always-call", "master", "sharp", "decent")

Choices = list[list[float]]  # the signs of each; one with no signs has no merit


class Network:
    """Takes each choice with the softmax of its merit. With no units, it starts from random ones."""

    def __init__(self, units: tuple[Unit, ...], rate: float, rng: Random) -> None:
        self.units, self.rate, self.rng, self.steps = units, rate, rng, 0
        self.slope: list[list[float]] = []  # by unit: counts_for, then the weights
        self._moments: dict[tuple[int, int], tuple[float, float]] = {}

    def chances(self, choices: Choices) -> list[float]:
        spread, signs = self.rng.uniform, choices[0]
        self.units = self.units or tuple(
            Unit(spread(-0.1, 0.1), tuple(spread(-0.2, 0.2) for _ in signs)) for _ in range(UNITS)
        )
        if len(signs) != len(self.units[0].weights):
            raise SystemExit("The shipped weights are for a different number of signs. Use --fresh.")
        merits = [merit(self.units, signs) for signs in choices]
        odds = [exp(each - max(merits)) for each in merits]
        return [each / sum(odds) for each in odds]

    def reward(self, choices: Choices, chances: list[float], taken: int, amount: float) -> None:
        """Adds `amount` times the gradient of the log of the chance of the choice taken."""
        self.slope = self.slope or [[0.0] * (1 + len(unit.weights)) for unit in self.units]
        for index, (signs, chance) in enumerate(zip(choices, chances, strict=True)):
            push = amount * ((index == taken) - chance)
            for unit, slope in zip(self.units, self.slope, strict=True):
                if (level := sum(map(mul, unit.weights, signs))) > 0:
                    slope[0] += push * level
                    through = push * unit.counts_for
                    slope[1:] = [so_far + through * sign for so_far, sign in zip(slope[1:], signs, strict=True)]

    def step(self) -> None:
        """Adam, up the slope gathered since the last step."""
        self.steps += 1
        rate = self.rate * min(1, self.steps / WARM_UP) * sqrt(1 - 0.995**self.steps) / (1 - 0.9**self.steps)
        rows = [[unit.counts_for, *unit.weights] for unit in self.units]
        for row, slopes in enumerate(self.slope):
            for column, slope in enumerate(slopes):
                mean, square = self._moments.get((row, column), (0.0, 0.0))
                mean, square = self._moments[row, column] = 0.9 * mean + 0.1 * slope, 0.995 * square + 0.005 * slope**2
                rows[row][column] += rate * mean / (sqrt(square) + 1e-5)
        self.units, self.slope = tuple(Unit(row[0], tuple(row[1:])) for row in rows), []

    def write(self, path: Path) -> None:
        units = (Unit(round(u.counts_for, 3), tuple(round(weight, 3) for weight in u.weights)) for u in self.units)
        path.write_bytes(b"[\n" + b",\n".join(json.format(json.encode(unit), indent=0) for unit in units) + b"\n]\n")


class Learner(moves.Judge):
    """Plays every Master at the table. Its critic sees all the hands and says who is winning, but never moves."""

    def __init__(self, fresh: bool, rate: float, rng: Random) -> None:
        self.calling, self.playing = (Network(() if fresh else units, rate, rng) for units in (CALLS, PLAYS))
        self.critic = Network((), 0.01, rng)
        self._seat = 0
        self._made: list[list[tuple[int, Network, Choices, list[float], int]]] = []  # by play

    def calls(self, call: list[float], rng: Random) -> bool:
        return self._draw(self.calling, [call, []], rng) == 0

    def picks(self, plays: list[list[float]], rng: Random) -> int:
        return self._draw(self.playing, plays, rng)

    def _draw(self, network: Network, choices: Choices, rng: Random) -> int:
        chances = network.chances(choices)
        [taken] = rng.choices(range(len(choices)), chances)
        self._made[-1].append((self._seat, network, choices, chances, taken))
        return taken

    def learn_from_game(self, players: list[str], rng: Random) -> bool:
        """Whether a Master won."""
        options = rules.options_for("cheat", {})
        state = rules.deal("cheat", rules.shuffle("cheat", options, rng), len(players), options)
        memories = [Memory(rules.view(state, seat)) for seat in range(len(players))]
        positions, self._made = [], []
        while awaited := rules.awaited(state):
            self._seat = seat = awaited[0]
            view, memory, player = rules.view(state, seat), memories[seat], players[seat]
            if not view.claim:
                positions.append([_prospects(view, hand, owner, players) for owner, hand in enumerate(state.hands)])
                self._made.append([])
            move = moves.choose(view, memory, rng, self) if player == "master" else choose(player, view, memory, rng)
            state, events = rules.apply(state, move)
            for event in events:
                for onlooker, memory in enumerate(memories):
                    memory.see(rules.seen_by(event, onlooker))
        winner = min(range(len(players)), key=lambda seat: len(state.hands[seat]))
        outcome = [float(seat == winner) for seat in range(len(players))]
        for position, made in zip(reversed(positions), reversed(self._made), strict=True):
            expected = self.critic.chances(position)
            self.critic.reward(position, expected, winner, 1.0)
            for seat, network, choices, chances, taken in made:
                network.reward(
                    choices, chances, taken, outcome[seat] - expected[seat] - CURIOSITY * log(chances[taken])
                )
            outcome = [HINDSIGHT * got + (1 - HINDSIGHT) * due for got, due in zip(outcome, expected, strict=True)]
        return players[winner] == "master"


def _prospects(view: rules.SeatView, hand: tuple[str, ...], seat: int, players: list[str]) -> list[float]:
    held = [bool(of_rank(hand, rank)) for rank in coming_ranks(view, seat)]
    last, wait = max(turn for turn, holds in enumerate(held) if holds), (seat - view.turn) % len(players)
    race = [1, len(hand) / 10 - 1, last / 6 - 1, held[:last].count(False) / 3, wait / len(players)]
    return [*race, *held, *(players[seat] == player for player in PLAYERS["cheat"])]


def table(rng: Random) -> list[str]:
    [seats] = rng.choices((3, 4, 5, 6), (1, 18, 1, 1))
    others = seats - 1
    mixed = rng.choices(list(MIXED), list(MIXED.values()), k=others)
    masters = [rng.choice(AMONG_MASTERS), *["master"] * (others - 1)]
    [opponents] = rng.choices((["normal"] * others, ["sharp"] * others, mixed, masters), (50, 28, 17, 5))
    return rng.sample(["master", *opponents], seats)


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, required=True, metavar="N")
    parser.add_argument("--seed", default="1", metavar="S", help="the same seed gives the same weights")
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="for calls.json and plays.json")
    parser.add_argument("--fresh", action="store_true", help="start from random weights, and take larger steps")
    given = parser.parse_args(arguments)
    if given.games < 1:
        parser.error("--games must be 1 or more")
    given.out.mkdir(parents=True, exist_ok=True)
    rng, started, wins = Random(given.seed), perf_counter(), []
    learner = Learner(given.fresh, 0.005 if given.fresh else 0.0003, rng)
    for game in range(1, given.games + 1):
        wins.append(learner.learn_from_game(table(rng), rng))
        if game % BATCH == 0 or game == given.games:
            for network in (learner.calling, learner.playing, learner.critic):
                network.step()
        if game % (10 * BATCH) == 0 or game == given.games:
            learner.calling.write(given.out / "calls.json")
            learner.playing.write(given.out / "plays.json")
            speed = game / (perf_counter() - started)
            print(f"{game:,} games, {speed:.1f} a second. Master won {sum(wins)} of the last {len(wins)}.", flush=True)
            wins.clear()


if __name__ == "__main__":
    main()
