import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import IntegrityError, OperationalError, connection

from games import belongings
from games.live import announce, move_queue
from games.models import Player
from games.rules import Move, Refused
from games.table import locking, play, transactions
from games.table.move_input import MoveInput
from tests.tables import fresh, open_solo

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tables(client):
    return [open_solo(client) for _ in range(2)]


def first_play(table):
    wanted = MoveInput(0, "play", table.state.hands[0][:1], "A")
    return move_queue.Waiting(table.id, wanted, table.seated[0].player_id, None, "en", outcome=None)


def test_moves_that_share_a_commit_are_each_accepted_or_refused_by_themselves(tables):
    one, other = map(first_play, tables)
    errors = move_queue.save([one, other._replace(player=None)]) + move_queue.save([one, other])
    assert [type(error) for error in errors] == [type(None), Refused, Refused, type(None)]
    assert [table.moves.count() for table in tables] == [1, 1]


def test_if_the_database_fails_no_move_of_that_commit_is_reported_saved(tables):
    def fail_to_insert(execute, sql, *details):
        if "INSERT" in sql:
            raise OperationalError
        return execute(sql, *details)

    with connection.execute_wrapper(fail_to_insert):
        errors = move_queue.save(list(map(first_play, tables)))
    assert [type(error) for error in errors] == [OperationalError] * 2
    assert [(fresh(table).move_count, table.moves.count()) for table in tables] == [(0, 0)] * 2


def test_a_move_is_not_saved_over_a_change_that_came_while_it_was_being_made(tables):
    def move(table, is_overtaken):
        waiting = first_play(table)
        play.make_own_move(table, waiting.wanted, waiting.player)
        if is_overtaken:
            play.submit_move(table.id, MoveInput(0, "play", table.state.hands[0][-2:], "A"), waiting.player)

    errors = locking.make_moves({table.id: partial(move, is_overtaken=table is tables[0]) for table in tables})
    assert {table_id: type(error) for table_id, error in errors.items()} == {tables[0].id: transactions.Busy}
    assert [[len(row.move.cards) for row in table.moves.all()] for table in tables] == [[2], [1]]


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


def test_a_table_that_cannot_be_saved_does_not_stop_those_that_share_its_commit(tables):
    tables[0].moves.create(number=1, move=Move(0, "let_go"), events=(), by_computer=False)
    errors = move_queue.save(list(map(first_play, tables)))
    assert [type(error) for error in errors] == [IntegrityError, type(None)]
    assert [(fresh(table).move_count, fresh(table).version - table.version) for table in tables] == [(0, 0), (1, 1)]


def test_a_move_that_cannot_be_announced_is_still_reported_saved(tables, monkeypatch):
    monkeypatch.setattr(announce, "of_table", lambda table: 1 / 0)
    assert move_queue.save(list(map(first_play, tables))) == [None, None]


def test_a_move_that_a_sign_in_overtakes_is_tried_again(tables):
    waiting = first_play(tables[0])

    def overtaken(table):
        play.make_own_move(table, waiting.wanted, waiting.player)
        for kept in belongings.of_every_app():
            kept.merge(Player.objects.get(id=waiting.player), account)

    account = Player.objects.create()
    assert type(locking.make_moves({waiting.table_id: overtaken})[waiting.table_id]) is transactions.Busy
