"""The arena games that the coach's odds are fitted to and measured on."""

from collections.abc import Iterator, Sequence
from random import Random

from bots.sitting import Sitting, seated
from bots.strategies import PLAYERS, RIVALS, VENUES, Memory
from bots.strategies.venues import people
from games import rules
from games.rules import Options, SeatView
from games.rules.calling import is_lie

GAMES = tuple(key for key, game in rules.GAMES.items() if game.TRAITS.has_calls)
SEATS = (4, 3, 4, 5, 4, 6, 2, 2, 3, 4, 8, 10)  # the usual sizes come up most

# Each kind of table, and the players that its seats are drawn from.
TABLES = {
    "mixed": ("easy", "normal", "sharp", "decent"),
    "normal": ("normal",),
    "sharp": ("sharp",),
    "padders": ("easy", "normal", "sharp", "master", "master", "pad", "dump"),
    "master": ("master",),
    "rivals": RIVALS,
    "venues": (*VENUES, "novice", "reader", "by-the-book"),
}


def tables(game: str) -> dict[str, Sequence[str]]:
    """Each kind of table whose players all play this game."""
    return {table: players for table, players in TABLES.items() if set(players) <= set(PLAYERS[game])}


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
        sitting = Sitting(rules.deal_at_random(game, seats, options, rng), players=players)
        for _, move in sitting.play(seated(players, secret)):
            if move.claim and sitting.state.yet_to_answer and players[move.seat] not in people.PLAYERS:
                observer = rng.choice(sitting.state.yet_to_answer)
                lie = is_lie(options, move.cards, move.claim)
                yield rules.view(sitting.state, observer), sitting.memories[observer], lie
