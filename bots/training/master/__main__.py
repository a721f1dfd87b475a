"""Trains Master from nothing, and replaces its weights: .venv/bin/python -m bots.training.master"""

from argparse import ArgumentParser
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from random import Random
from time import perf_counter

import autograd.numpy as anp
import numpy as np
from autograd.tracer import getval
from msgspec import json
from threadpoolctl import threadpool_limits

from bots.sitting import Sitting
from bots.strategies.cheat_plays import honest_cards, play
from bots.strategies.master import features, network
from bots.strategies.master.plan import Planner
from bots.training.master import critic
from bots.training.master.fitting import Array, Traced, Weights, as_network, fit, log_chances, random_weights
from bots.training.master.practice import Networks, Practice, practise, together
from games import rules
from games.rules import cheat

WORKERS = 2
FEWEST_GAMES = 2 * WORKERS
HIDDEN = (56, 24)
CRITICS_HIDDEN = (80, 32)
CRITICS_WINDOW = 20  # how many of the latest rounds it learns from
WINDOW = 10
FIRST_ROUNDS = 3  # only the critic learns, as its first verdicts are worth nothing
RATES = (0.003, 0.0003)  # in the first round and the last
CLOSE = 2.0  # an option counts half as much when its score is this far from deciding the choice
SCALE = 50  # a score of 1 is worth one part in this many of Master's chance of winning


def critics_loss(scored: Traced, chances: Array, real: Array) -> Traced:
    return -anp.sum(chances * log_chances(scored, real))


def calls_loss(scored: Traced, gains: Array, real: Array) -> Traced:
    return anp.sum(_closeness(getval(scored)) * (scored - SCALE * gains) ** 2)


def plays_loss(scored: Traced, chances: Array, real: Array) -> Traced:
    """Only the differences between a turn's plays matter."""
    best = np.max(getval(scored), axis=1, keepdims=True, where=real, initial=-np.inf)
    counts = _closeness(best - getval(scored)) * real
    errors = scored - SCALE * chances
    mean = anp.sum(counts * errors, axis=1, keepdims=True) / counts.sum(1, keepdims=True)
    return anp.sum(counts * (errors - mean) ** 2)


def _closeness(margin: Array) -> Array:
    return 1 / (1 + (margin / CLOSE) ** 2)


def feature_names() -> tuple[int, list[str], list[str]]:
    """How many the critic has, and the names of those of a call and of a play."""
    sitting = Sitting(rules.deal_at_random(cheat.KEY, 4, rules.options_for(cheat.KEY, {}), Random(0)))
    width = critic.features([critic.Position.at_deal(sitting.state)], ["master"] * 4).shape[-1]
    view, memory = rules.view(sitting.state, 0), sitting.memories[0]
    planner, cards = Planner(view, memory), honest_cards(view)
    of_play = features.of_turn(view, memory, planner) | features.of_play(view, planner, cards)
    sitting.make(play(view, cards))
    return width, list(features.of_call(rules.view(sitting.state, 1), sitting.memories[1], 0.5)), list(of_play)


def write(weights: Weights, names: list[str], path: Path) -> None:
    """A line for each unit."""
    path.write_bytes(json.encode(as_network(weights, names)).replace(b"],", b"],\n") + b"\n")


def learn(networks: Networks, rounds: list[Practice], number: int, rate: float, rng: np.random.Generator) -> Networks:
    steps = len(rounds[-1].courses) // 2
    courses = [course for practice in rounds for course in practice.courses]
    judge = networks.critic
    # Each pass carries the results of games only a few plays further back, so a new critic takes several.
    for _ in range(4 if number < FIRST_ROUNDS else 1):
        judge = fit(judge, critic.examples(judge, courses), critics_loss, 2 * steps, 192, rate, rng)
    if number < FIRST_ROUNDS:
        return networks._replace(critic=judge)
    # The early rounds were judged by a poor critic, so they are soon dropped.
    practice = together(rounds[-min(WINDOW, number // 2) :])
    calls = fit(networks.calls, practice.calls, calls_loss, 2 * steps, 512, rate, rng)
    return Networks(judge, calls, fit(networks.plays, practice.plays, plays_loss, steps, 192, rate, rng))


def train(rounds: int, games: int, seed: int, folder: Path) -> None:
    rng, started = np.random.default_rng(seed), perf_counter()
    width, of_call, of_play = feature_names()
    networks = Networks(
        random_weights((width, *CRITICS_HIDDEN, 1), rng),
        random_weights((len(of_call), *HIDDEN, 1), rng),
        random_weights((len(of_play), *HIDDEN, 1), rng),
    )
    recent: list[Practice] = []
    with ProcessPoolExecutor(WORKERS) as pool:

        def start(number: int) -> list[Future[Practice]]:
            seeds = (f"{seed}:{number}:{worker}" for worker in range(WORKERS))
            trained = number > FIRST_ROUNDS + 1
            return [pool.submit(practise, networks, trained, games // WORKERS, one) for one in seeds]

        playing = start(0)
        for number, rate in enumerate(np.geomspace(*RATES, rounds).tolist()):
            recent = [*recent, together([share.result() for share in playing])][-CRITICS_WINDOW:]
            # The next round is played while this one is learnt from.
            playing = start(number + 1) if number + 1 < rounds else []
            networks = learn(networks, recent, number, rate, rng)
            wins, minutes = recent[-1].wins, (perf_counter() - started) / 60
            score = f"Master won {sum(wins):.0f} of {len(wins)} against three Normal"
            print(f"Round {number + 1} of {rounds}, {minutes:.1f} minutes: {score}.", flush=True)
    write(networks.calls, of_call, folder / "calls.json")
    write(networks.plays, of_play, folder / "plays.json")


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=56, metavar="N")
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="in each round")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--out", type=Path, default=network.FOLDER, metavar="FOLDER")
    given = parser.parse_args(arguments)
    if given.rounds <= FIRST_ROUNDS or given.games < FEWEST_GAMES:
        parser.error(f"it takes more than {FIRST_ROUNDS} rounds, of {FEWEST_GAMES} games or more")
    is_trial = any(getattr(given, size) < parser.get_default(size) for size in ("rounds", "games"))
    if is_trial and given.out == network.FOLDER:
        parser.error("a short run would weaken the Master that ships. Give it a folder of its own with --out.")
    given.out.mkdir(parents=True, exist_ok=True)
    with threadpool_limits(1):
        train(given.rounds, given.games, given.seed, given.out)


if __name__ == "__main__":
    main()
