"""Measures the venues, the rivals, Master and the levels: .venv/bin/python -m bots.figures [PART ...]"""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from statistics import mean, median
from typing import NamedTuple

from bots.arena import Arena, PlayedGame
from bots.strategies import LINEUPS, RIVALS, VENUES
from games import rules
from games.rules import Move, bluff, cheat
from games.rules.calling import is_lie

OPTIONS = rules.options_for(cheat.KEY, {})
CALLING_SEATS = range(4, 11)


class Play(NamedTuple):
    seat: int
    player: str | None
    cards: int
    lie: bool
    gesture: str
    callers: tuple[str | None, ...]


class Run:
    """Games of Cheat between these players, with the default options."""

    def __init__(self, players: Sequence[str], games: int, seed: str) -> None:
        self.arena = Arena(cheat.KEY, players, OPTIONS, seed)
        played = list(self.arena.play(games))
        self.wins = self.arena.win_rates()[0]
        self.median_plays = median(game.plays for game in played)
        self.plays = [play for game in played for play in _plays(game)]

    def called(self) -> float:
        return _share(bool(play.callers) for play in self.plays)

    def lies_through(self) -> float:
        return _share(not play.callers for play in self.plays if play.lie)

    def big_lies(self, player: str) -> float:
        """The share of this player's claims of two or more cards that were lies."""
        return _share(play.lie for play in self.plays if play.player == player and play.cards > 1)


def _plays(game: PlayedGame) -> Iterator[Play]:
    turns: list[list[Move]] = []
    for move in game.record.moves:
        if move.kind == "play":
            turns.append([])
        turns[-1].append(move)
    for play, *answers in turns:
        lie = is_lie(OPTIONS, play.cards, play.claim or "")
        callers = tuple(game.record.players[answer.seat].bot for answer in answers if answer.kind == "call")
        yield Play(play.seat, game.record.players[play.seat].bot, len(play.cards), lie, play.gesture, callers)


def _share(found: Iterable[bool]) -> float:
    every = list(found)
    return sum(every) / max(1, len(every))


def venues(games: int, seed: str) -> Iterator[Sequence[str]]:
    """All but the wins are from the novice's games."""
    people = "novice", "by-the-book", "reader", "last-only", "never-call"
    more = "`novice` calls", "Big claims that are lies", "Best gesture's edge", "At the limit", "Decision p99"
    yield "Venue", *(f"`{person}`" for person in people), *more
    for venue in VENUES:
        runs = [Run([person, *[venue] * 3], games, seed) for person in people]
        theirs = [play for play in runs[0].plays if play.player == venue]
        calls, limit = _share("novice" in play.callers for play in theirs), sum(run.arena.stalemates for run in runs)
        p99 = max(time for run in runs for time in run.arena.decision_p99_ms()[1:])
        figures = (
            f"{calls:.0%}",
            f"{runs[0].big_lies(venue):.0%}",
            f"{_best_edge(theirs):.2f}",
            str(limit),
            f"{p99:.1f} ms",
        )
        yield venue, *(f"{run.wins:.1%}" for run in runs), *figures


def _best_edge(plays: list[Play]) -> float:
    """The most by which any gesture's share of its character's lies passes its share of their truths."""
    edges = []
    for seat in {play.seat for play in plays}:  # in the arena, a seat is always the same character
        own = [play for play in plays if play.seat == seat]
        for gesture in {play.gesture for play in own} - {""}:
            with_lies, with_truths = (
                _share(play.gesture == gesture for play in own if play.lie == lie) for lie in (True, False)
            )
            edges.append(with_lies - with_truths)
    return max(edges)


def tricks(games: int, seed: str) -> Iterator[Sequence[str]]:
    tried = "dump", "always-lie", "always-call", "pad"
    yield "Venue", *(f"`{trick}`" for trick in tried)
    for venue in VENUES[3:]:
        yield venue, *(f"{Run([trick, *[venue] * 3], games, seed).wins:.1%}" for trick in tried)


def bluffing(games: int, seed: str) -> Iterator[Sequence[str]]:
    options = rules.options_for(bluff.KEY, {})
    yield "In Bluff", "Against three", "Wins", "The three's lies a game, median", "Games with none"
    for player, others in ("normal", "easy"), ("sharp", "normal"), ("always-pass", "sharp"), ("never-call", "sharp"):
        arena = Arena(bluff.KEY, [player, *[others] * 3], options, seed)
        lies = [
            sum(
                is_lie(options, move.cards, move.claim or "")
                for move in record.moves
                if record.players[move.seat].bot == others
            )
            for record in (game.record for game in arena.play(games))
        ]
        yield player, others, f"{arena.win_rates()[0]:.1%}", f"{median(lies):.0f}", f"{lies.count(0) / games:.1%}"


def duels(games: int, seed: str) -> Iterator[Sequence[str]]:
    yield "Rival", "`decent` wins", "Median plays", "At the limit", "Big claims that are lies", "Decision p99"
    for rival in RIVALS:
        run = Run(["decent", rival], games, seed)
        limit, p99 = run.arena.stalemates / games, run.arena.decision_p99_ms()[1]
        lies = run.big_lies(rival)
        yield rival, f"{run.wins:.1%}", f"{run.median_plays:.0f}", f"{limit:.1%}", f"{lies:.1%}", f"{p99:.1f} ms"


def counters(games: int, seed: str) -> Iterator[Sequence[str]]:
    yield "Rival", "`sharp` wins", "Its counter wins", "Points gained"
    for rival in RIVALS:
        sharp, counter = (Run([player, rival], games, seed).wins for player in ("sharp", f"counter-{rival}"))
        yield rival, f"{sharp:.1%}", f"{counter:.1%}", f"{100 * (counter - sharp):.1f}"


def lineups(games: int, seed: str) -> Iterator[Sequence[str]]:
    yield "Rivals", "`never-call` wins", "Each rival's big claims that are lies", "Decision p99"
    wins = []
    for three in combinations(RIVALS, 3):
        run = Run(["never-call", *three], games, seed)
        wins.append(run.wins)
        lies = ", ".join(f"{run.big_lies(rival):.0%}" for rival in three)
        yield ", ".join(three), f"{run.wins:.1%}", lies, f"{max(run.arena.decision_p99_ms()):.1f} ms"
    yield "All ten", f"{mean(wins):.1%}", "", ""


def calling(games: int, seed: str) -> Iterator[Sequence[str]]:
    levels = LINEUPS[cheat.KEY].levels
    yield "Seats", *(f"All `{level}`: called, lies through" for level in levels)
    for seats in CALLING_SEATS:
        runs = (Run([level] * seats, games, seed) for level in levels)
        yield str(seats), *(f"{run.called():.0%}, {run.lies_through():.0%}" for run in runs)


def ladder(games: int, seed: str) -> Iterator[Sequence[str]]:
    """Two levels take alternate seats, which shows the gap in far fewer games than one against the rest."""
    pairs = ("normal", "easy"), ("sharp", "normal")
    yield "Seats", *(f"A `{better}` seat, and `{worse}`" for better, worse in pairs)
    for seats in CALLING_SEATS:
        rates = (Run((pair * seats)[:seats], games, seed).arena.win_rates() for pair in pairs)
        yield str(seats), *(f"{mean(wins[::2]):.1%}, {mean(wins[1::2]):.1%}" for wins in rates)


def master(games: int, seed: str) -> Iterator[Sequence[str]]:
    """Master and Sharp take alternate seats."""
    yield "Seats", "A `master` seat wins", "A `sharp` seat wins"
    for seats in cheat.SEATS:
        wins = Run((("master", "sharp") * seats)[:seats], games, seed).arena.win_rates()
        yield str(seats), f"{mean(wins[::2]):.1%}", f"{mean(wins[1::2]):.1%}"


# Each with its usual number of games a row.
PARTS = {
    "venues": (venues, 1000),
    "tricks": (tricks, 1000),
    "bluffing": (bluffing, 1000),
    "duels": (duels, 1500),
    "counters": (counters, 1000),
    "lineups": (lineups, 200),
    "calling": (calling, 40),
    "ladder": (ladder, 100),
    "master": (master, 60),
}


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all of them if none is named")
    parser.add_argument("--games", type=int, metavar="N", help="for each figure, in place of the part's usual number")
    parser.add_argument("--seed", default="2028", metavar="S")
    given = parser.parse_args(arguments)
    if unknown := [part for part in given.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}. Choose from {', '.join(PARTS)}.")
    if given.games is not None and given.games < 1:
        parser.error("--games must be 1 or more")
    for part in given.parts or PARTS:
        measure, usual_games = PARTS[part]
        games = given.games or usual_games
        print(f"{part}: {games:,} games for each figure, seed {given.seed}\n")
        for number, row in enumerate(measure(games, given.seed)):
            print(f"| {' | '.join(row)} |", flush=True)
            if not number:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
