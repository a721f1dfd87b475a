"""Whether two games met the same computer players, and so whether their scores can be compared."""

import hashlib
from pathlib import Path

from bots import strategies
from bots.sitting import Sitting, reacting, seated
from games import rules
from games.models import Table
from games.rules.moves import OUT_OF_TURN
from games.table import history, pauses


def _of_the_source() -> str:
    """Any change to the strategies or the rules changes it, even one that leaves every reply as it was."""
    found = hashlib.sha256()
    for package in (strategies, rules):
        folder = Path(package.__path__[0])
        for file in sorted((*folder.rglob("*.py"), *folder.rglob("*.json")), key=Path.as_posix):
            found.update(file.read_text(encoding="utf-8").encode())
    return found.hexdigest()[:12]


# Read at start-up, because an upgrade may replace the files while this process is still serving.
CURRENT = _of_the_source()


def of_game(table: Table) -> str:
    """CURRENT if today's bots would have made each of the bots' moves in it, and otherwise empty."""
    players = table.strategies
    sitting = Sitting(table.deal, [seat for seat, player in enumerate(players) if player], players)
    chooser, reactor = seated(players, table.seed), reacting(players, table.seed)
    try:
        for move in pauses.between(history.moves_of(table), rest=0):
            if players[move.seat]:
                view = rules.view(sitting.state, move.seat)
                chosen = reactor(view) if move.kind in OUT_OF_TURN else chooser(view, sitting.memories[move.seat])
                if not chosen or rules.as_recorded(sitting.state, chosen) != move:
                    return ""
            sitting.make(move)
    except rules.Refused:
        return ""
    return CURRENT
