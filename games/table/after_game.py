"""The one job that follows a game. It reads the moves once, and hands them to each app that wants them.

Its queue is `Table.unread`, so a task that is lost or runs twice does no harm.
"""

from django.db import InterfaceError, OperationalError
from django.dispatch import Signal

from games.models import Table
from games.table import transactions
from games.table.history import Story

game_read = Signal()  # sent with `story`


def read_next() -> bool:
    """The newest first, so that a backlog does not delay one that has just ended. Returns whether there was one."""
    table = Table.objects.filter(unread=True).order_by("-active_at").first()
    if table is None:
        return False
    # A reader that fails is logged by Django, and does not hold up the other readers or the next game.
    for _reader, outcome in game_read.send_robust(Table, story=Story(table)):
        if isinstance(outcome, OperationalError | InterfaceError):
            raise outcome
    with transactions.in_turn():
        Table.objects.filter(id=table.id).update(unread=False)
    return True
