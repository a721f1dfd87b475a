import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError

from games.live import move_queue
from games.rules import Refused
from games.table import rows
from games.table.move_input import MoveInput
from tests.tables import open_solo

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tables(client):
    return [open_solo(client) for _ in range(2)]


def first_play(table):
    wanted = MoveInput(0, "play", table.state.hands[0][:1], "A")
    return move_queue.Waiting(table.id, wanted, table.seated[0].player_id, "en", outcome=None)


def test_moves_that_share_a_commit_are_each_accepted_or_refused_by_themselves(tables):
    one, other = map(first_play, tables)
    errors = move_queue.save([one, one, other._replace(player=None), other])
    assert [type(error) for error in errors] == [type(None), Refused, Refused, type(None)]
    assert [table.moves.count() for table in tables] == [1, 1]


def test_if_the_database_fails_no_move_of_that_commit_is_reported_saved(tables, monkeypatch):
    def fail_for_the_second(changed, names, update=rows.update):
        if changed.id == tables[1].id:
            raise OperationalError
        update(changed, names)

    monkeypatch.setattr(rows, "update", fail_for_the_second)
    assert [type(error) for error in move_queue.save(list(map(first_play, tables)))] == [OperationalError] * 2
    assert [table.moves.count() for table in tables] == [0, 0]


def test_every_move_is_answered_even_if_the_connection_cannot_be_tidied(monkeypatch):
    def fail():
        raise OperationalError

    async def more_than_one_commit():
        moves = [move_queue.submit("table", MoveInput(0, "let_go"), None) for _ in range(20)]
        return await asyncio.wait_for(asyncio.gather(*moves, return_exceptions=True), 30)

    monkeypatch.setattr("channels.db.close_old_connections", fail)
    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread
        errors = apart.submit(asyncio.run, more_than_one_commit()).result()
    assert [type(error) for error in errors] == [OperationalError] * 20
