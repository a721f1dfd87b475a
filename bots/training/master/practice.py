"""Plays games and turns them into examples. At each of Master's choices, the critic scores every option."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from bots.sitting import Sitting
from bots.strategies import Memory, choose
from bots.strategies.cheat_plays import play
from bots.strategies.master import moves
from bots.strategies.master.network import Features
from bots.training.master import critic
from bots.training.master.critic import Position
from bots.training.master.fitting import Array, Examples, Weights, joined, scores
from games import rules
from games.rules import Move, SeatView, State, cheat
from games.rules.cards import Cards

SEATS = {2: 4, 3: 4, 4: 83, 5: 4, 6: 3, 8: 1.3, 10: 0.7}  # how often each size comes up
MIXED = {"easy": 2, "normal": 2, "sharp": 2, "decent": 4, "pad": 3, "never-call": 1, "master": 1, "dump": 0.3}
TABLES = {"normal": 48, "sharp": 38, "mixed": 12, "master": 2}
YARDSTICK = ["master", "normal", "normal", "normal"]  # the table at which progress is shown

EXPLORES = 0.25  # how far each score is jittered, so that the critic sees what follows from close seconds
# Before it has any weights, it plays honestly and calls only likely lies. This feature is twice the chance.
FIRST_CALLS_AT = 2 * 0.85


class Networks(NamedTuple):
    critic: Weights
    calls: Weights
    plays: Weights


class Practice(NamedTuple):
    courses: list[critic.Course]
    calls: Examples  # one call, and how much it added to Master's chance
    plays: Examples  # the plays of a turn, and Master's chance after each
    wins: list[float]  # Master's share of each game at the YARDSTICK table


class Choice(NamedTuple):
    seat: int
    rows: Array
    outcomes: list[Position]


class Learner(moves.Policy):
    """Chooses by the networks being fitted, and notes the options that it was given."""

    def __init__(self, networks: Networks, trained: bool) -> None:
        self.networks, self.trained = networks, trained
        self.call: Features = {}
        self.plays: dict[Cards, Features] = {}

    def calls(self, call: Features, rng: Random) -> bool:
        self.call = call
        if not self.trained:
            return call["lie_chance"] > FIRST_CALLS_AT
        return bool(scores(self.networks.calls, _rows([call]))[0] > rng.uniform(-EXPLORES, EXPLORES))

    def picks(self, plays: dict[Cards, Features], rng: Random) -> Cards:
        self.plays = plays
        if not self.trained:
            return next(iter(plays))
        scored = dict(zip(plays, scores(self.networks.plays, _rows(list(plays.values()))).tolist(), strict=True))
        return max(plays, key=lambda cards: scored[cards] + rng.uniform(-EXPLORES, EXPLORES))


class Game:
    """One game, with Master's choices and where each option would have led."""

    def __init__(self, players: list[str], learner: Learner, rng: Random) -> None:
        self.players, self.learner, self.rng = players, learner, rng
        self.sitting = Sitting(rules.deal_at_random(cheat.KEY, len(players), rules.options_for(cheat.KEY, {}), rng))
        self.positions = [Position.at_deal(self.sitting.state)]
        self.calls: list[Choice] = []
        self.plays: list[Choice] = []

    def play(self) -> None:
        asked: dict[int, Features] = {}
        answers: dict[int, Move] = {}
        question = self.sitting.state
        for _, move in self.sitting.play(self._choose_and_look):
            if move.kind == "play":
                question, asked, answers = self.sitting.state, {}, {}
                continue
            answers[move.seat] = move
            if self.players[move.seat] == "master" and self.learner.call:
                asked[move.seat] = self.learner.call
            if not self.sitting.state.yet_to_answer:
                for seat, call in asked.items():
                    either = [answers | {seat: Move(seat, kind)} for kind in ("call", "let_go")]
                    outcomes = [self._settled(question, given.values()) for given in either]
                    self.calls.append(Choice(seat, _rows([call]), outcomes))
                self.positions.append(self._settled(question, answers.values()))

    def _choose(self, view: SeatView, memory: Memory) -> Move:
        if self.players[view.own_seat] != "master":
            return choose(self.players[view.own_seat], view, memory, self.rng)
        return moves.choose(view, memory, self.rng, self.learner)

    def _choose_and_look(self, view: SeatView, memory: Memory) -> Move:
        self.learner.call, self.learner.plays = {}, {}
        move = self._choose(view, memory)
        if plays := self.learner.plays:
            # The others see only how many cards go down, so they answer plays of one size alike.
            answers: dict[int, list[Move]] = {}
            outcomes = []
            for cards in plays:
                question, (played,) = rules.apply(self.sitting.state, play(view, cards))
                if len(cards) not in answers:
                    answers[len(cards)] = [
                        self._choose(
                            rules.view(question, seat),
                            self.sitting.memories[seat].supposing(rules.seen_by(played, seat)),
                        )
                        for seat in question.yet_to_answer
                    ]
                outcomes.append(self._settled(question, answers[len(cards)]))
            self.plays.append(Choice(move.seat, _rows(list(plays.values())), outcomes))
        return move

    def _settled(self, question: State, answers: Iterable[Move]) -> Position:
        for answer in answers:
            question, events = cheat.apply(question, answer)
        return self.positions[-1].after(question, events[0])

    def examples(self) -> Practice:
        positions = self.positions + [after for choice in self.calls + self.plays for after in choice.outcomes]
        rows = critic.features(positions, self.players)
        chances = critic.chances(self.learner.networks.critic, rows)
        for index, position in enumerate(positions):
            if position.state.over:
                chances[index] = critic.shares(position.state)
        played = len(self.positions) - 1
        course = critic.Course(rows[:played].astype(np.float16), critic.shares(self.sitting.state))

        outcomes = iter(chances[played + 1 :])
        calls = [[next(outcomes)[call.seat] - next(outcomes)[call.seat]] for call in self.calls]
        plays = [[next(outcomes)[turn.seat] for _ in turn.outcomes] for turn in self.plays]
        wins = [course.shares[self.players.index("master")]] if sorted(self.players) == YARDSTICK else []
        return Practice([course], _examples(self.calls, calls), _examples(self.plays, plays), wins)


def practise(networks: Networks, trained: bool, games: int, seed: str) -> Practice:
    rng, learner, played = Random(seed), Learner(networks, trained), []
    for _ in range(games):
        game = Game(_table(rng), learner, rng)
        game.play()
        if game.calls and game.plays:
            played.append(game.examples())
    return together(played)


def together(parts: Sequence[Practice]) -> Practice:
    return Practice(
        [course for part in parts for course in part.courses],
        joined([part.calls for part in parts]),
        joined([part.plays for part in parts]),
        [win for part in parts for win in part.wins],
    )


def _table(rng: Random) -> list[str]:
    [seats] = rng.choices(list(SEATS), list(SEATS.values()))
    [kind] = rng.choices(list(TABLES), list(TABLES.values()))
    mixed = rng.choices(list(MIXED), list(MIXED.values()), k=seats - 1)
    if kind == "master":
        opponents = [mixed[0], *["master"] * (min(seats, 4) - 2)]
    else:
        opponents = mixed if kind == "mixed" else [kind] * (seats - 1)
    return rng.sample(["master", *opponents], 1 + len(opponents))


def _rows(options: list[Features]) -> Array:
    return np.array([list(features.values()) for features in options], np.float32)


def _examples(choices: list[Choice], targets: list[list[float]]) -> Examples:
    rows = np.concatenate([choice.rows for choice in choices], dtype=np.float16)
    return Examples(rows, np.concatenate(targets), np.array([len(choice.rows) for choice in choices]))
