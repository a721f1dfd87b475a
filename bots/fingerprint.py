"""Whether two games met the same computer players, and so whether their scores can be compared."""

import hashlib
from pathlib import Path

from bots import strategies
from bots.sitting import Sitting, seated
from games import rules
from games.models import Table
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
    chooser = seated(players, table.seed)
    try:
        for move in pauses.between(history.moves_of(table), rest=0):
            if players[move.seat]:
                chosen = chooser(rules.view(sitting.state, move.seat), sitting.memories[move.seat])
                if rules.as_recorded(sitting.state, chosen) != move:
                    return ""
            sitting.make(move)
    except rules.Refused:
        return ""
    return CURRENT
