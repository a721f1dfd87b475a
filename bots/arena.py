"""Bots against bots, through the real rules, with no database."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from time import perf_counter_ns

from msgspec import Struct

from bots.sitting import Sitting, reacting, seated
from bots.strategies import PLAYERS, Memory
from games import rules
from games.rules import Move, Options, Refused, SeatView, State, record
from games.rules.events import Stalemate


class PlayedGame(Struct, frozen=True):
    """A finished game. Everything is in seat order."""

    record: record.Record
    plays: int
    stalemate: bool
    thinking_us: tuple[list[int], ...]  # how long each decision took


def play_game(dealt: State, players: Sequence[str], seed: str, first_seats_seed: str = "") -> PlayedGame:
    """Play a deal to its end, with `players` in seat order. The same arguments give the same moves."""
    sitting, chooser = Sitting(dealt, players=players), seated(players, seed, first_seats_seed)
    thinking_us: tuple[list[int], ...] = tuple([] for _ in players)

    def timed(view: SeatView, memory: Memory) -> Move:
        started = perf_counter_ns()
        move = chooser(view, memory)
        thinking_us[move.seat].append((perf_counter_ns() - started) // 1000 + 1)
        return move

    moves = [rules.as_recorded(before, move) for before, move in sitting.play(timed, reacting(players, seed))]
    state = sitting.state
    entrants = (record.Entrant(f"{player} {seat + 1}", player) for seat, player in enumerate(players))
    stalemate = isinstance(state.recent[-1], Stalemate)
    return PlayedGame(record.write(dealt, entrants, moves, state), state.plays, stalemate, thinking_us)


class Arena:
    """A run of games between the same players, and the score so far, in the order the players were listed."""

    def __init__(self, game: str, players: Sequence[str], options: Options, seed: str) -> None:
        for player in players:
            if player not in PLAYERS[game]:
                name, known = rules.GAMES[game].NAME, ", ".join(PLAYERS[game])
                raise Refused(f"{name} has no player {player!r}. Choose from {known}.")
        self.game, self.players, self.options, self.seed = game, tuple(players), options, seed
        self._deal(0)  # so that the wrong number of seats is refused now
        self.games = 0
        self.plays = 0
        self.stalemates = 0
        self.wins = [0.0 for _ in players]
        self._thinking_us = [Counter[int]() for _ in players]

    def play(self, games: int) -> Iterator[PlayedGame]:
        """Everyone moves one seat to the left after each game, because the first seats have an edge."""
        seats = len(self.players)
        for number in range(self.games, self.games + games):
            seating = [(seat - number) % seats for seat in range(seats)]
            game = play_game(self._deal(number), [self.players[listed] for listed in seating], f"{self.seed}:{number}")
            self._score(game, seating)
            yield game

    def win_rates(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    def decision_p99_ms(self) -> list[float]:
        return [_p99(times) / 1000 for times in self._thinking_us]

    def _deal(self, number: int) -> State:
        return rules.deal_at_random(self.game, len(self.players), self.options, Random(f"{self.seed}:{number}:deal"))

    def _score(self, game: PlayedGame, seating: list[int]) -> None:
        self.games += 1
        self.plays += game.plays
        self.stalemates += game.stalemate
        places = game.record.result.places
        for seat, listed in enumerate(seating):
            self._thinking_us[listed].update(game.thinking_us[seat])
            if places[seat] == 1:
                self.wins[listed] += 1 / places.count(1)


def _p99(times: Counter[int]) -> int:
    slower_allowed = times.total() // 100
    for time in sorted(times, reverse=True):
        slower_allowed -= times[time]
        if slower_allowed < 0:
            return time
    return 0
