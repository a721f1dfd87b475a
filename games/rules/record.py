"""The game record: one JSON object that describes a finished game completely."""

from collections.abc import Iterable

from msgspec import Struct

from games.rules.cards import Cards
from games.rules.moves import Move
from games.rules.places import Result, result
from games.rules.state import Options, State

FORMAT = 1


class Entrant(Struct, frozen=True):
    name: str
    bot: str | None


class Deal(Struct, frozen=True):
    hands: tuple[Cards, ...]
    down: tuple[Cards, ...]
    stock: Cards


class Record(Struct, frozen=True):
    format: int
    game: str
    options: Options
    players: tuple[Entrant, ...]
    deal: Deal
    moves: tuple[Move, ...]
    result: Result


def write(dealt: State, players: Iterable[Entrant], moves: Iterable[Move], finished: State) -> Record:
    outcome = result(finished)
    assert outcome, "only a finished game has a record"
    deal = Deal(dealt.hands, down=((),) * len(dealt.hands), stock=())
    return Record(FORMAT, dealt.game, dealt.options, tuple(players), deal, tuple(moves), outcome)
