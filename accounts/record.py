"""One player's record: games, wins, bluffs and calls. Practice games are left out."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext_noop
from msgspec import to_builtins

from accounts import decision_line
from games import rules
from games.models import Seat, Table
from games.table import history
from games.text import house_rules
from games.text.characters import LEVELS

DUELS = gettext_noop("Duels")
PEOPLE = "With people"


@dataclass
class Rate:
    successes: int = 0
    tries: int = 0

    def add(self, successes: int, tries: int = 1) -> None:
        self.successes += successes
        self.tries += tries

    @property
    def percent(self) -> int:
        return round(100 * self.successes / self.tries) if self.tries else 0


def of(player: UUID | None) -> dict[str, object]:
    wins, bluffs, calls = Rate(), Rate(), Rate()
    by_game: dict[str, dict[str, Rate]] = defaultdict(lambda: defaultdict(Rate))
    seats = Seat.objects.filter(player=player, table__phase=Table.Phase.OVER) if player else Seat.objects.none()
    for seat in seats.select_related("table").prefetch_related("table__seats"):
        table = seat.table
        if table.is_practice:
            continue
        won, tally = seat.won, _tally(seat)
        wins.add(won)
        by_game[table.game][_opposition(table)].add(won)
        bluffs.add(tally.lies - tally.caught, tally.lies)
        calls.add(tally.right_calls, tally.right_calls + tally.wrong_calls)
    order = [*LEVELS.values(), DUELS, PEOPLE]
    games = {
        house_rules.game_name(key): [(level, by_game[key][level]) for level in order if level in by_game[key]]
        for key in rules.GAMES
        if key in by_game
    }
    return {"wins": wins, "bluffs": bluffs, "calls": calls, "games": games, "line": decision_line.of(player)}


def _opposition(table: Table) -> str:
    """People if there were any others, then In character if any bot was, and otherwise the strongest bot."""
    if table.kind == Table.Kind.DUEL:
        return DUELS
    if sum(not seat.character for seat in table.seated) > 1:
        return PEOPLE
    return LEVELS[max((seat.level for seat in table.seated if seat.character), key=list(LEVELS).index)]


def _tally(seat: Seat) -> history.Tally:
    """Worked out once for each game, as it means reading every move."""
    if seat.tally is None:
        rows = list(seat.table.moves.all())
        turns = history.turns(seat.table.deal, (row.events for row in rows))
        stood_in = history.stood_in_for(rows, seat.number)
        # A turn's moves run up to the next one's first.
        ends = [turn.move for turn in turns[1:]] + [len(rows)]
        own = [turn for turn, end in zip(turns, ends, strict=True) if _own(turn, end, seat.number, stood_in)]
        seat.tally = to_builtins(history.tallies(seat.table.options, [turns[0], *own])[seat.number])
        seat.save(update_fields=["tally"])
    return history.Tally(**seat.tally)


def _own(turn: history.Turn, end: int, seat: int, stood_in: set[int]) -> bool:
    """Whether the player themself made their move in this turn."""
    played = turn.claim is not None and turn.claim.seat == seat
    return not stood_in.intersection([turn.move] if played else range(turn.move + 1, end))
