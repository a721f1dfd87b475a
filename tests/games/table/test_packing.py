from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bots import fingerprint
from bots.arena import play_game
from games import rules, tasks
from games.models import PackedMoves, SavedMove, Table
from games.table import copying, discarding, history, packing
from tests.tables import finish, fresh, open_solo, rig, shown


def played(table, game="cheat"):
    dealt = rules.deal_at_random(game, 4, rules.options_for(game, {}), Random(3))
    table = rig(table, dealt, *play_game(dealt, ["normal"] * 4, table.seed).record.moves)
    table.moves.filter(number__in=[made.number for made in history.saved(table) if made.move.seat]).update(
        by_computer=True
    )
    return table


def settle():
    Table.objects.update(active_at=F("active_at") - packing.SETTLED_AFTER)


def pack_all():
    settle()
    while packing.pack_next():
        pass


@pytest.mark.parametrize("game", rules.GAMES)
def test_a_pack_loses_nothing(solo, game):
    table = played(solo, game)
    table.moves.filter(number=3).update(made_at=timezone.now() - timedelta(days=400))  # a clock that was put back
    before = list(table.moves.values_list("number", "move", "events", "by_computer", "made_at"))
    pack_all()
    assert not SavedMove.objects.exists()
    assert history.saved(table) == before
    assert len(PackedMoves.objects.get().data) < 500 + 25 * len(before)


def test_what_is_read_from_a_game_is_the_same_once_it_is_packed(client, solo):
    def read():
        review = client.get(f"{table.get_absolute_url()}review/?at=9").context
        pages = [shown(client, table, path) for path in ("record.json", "log/")]
        return pages, review["lines"], review["moments"], review["turn"], fingerprint.of_game(table)

    table = played(solo)
    before = read()
    pack_all()
    assert read() == before
    assert before[-1] == fingerprint.CURRENT


def test_a_packed_game_can_be_tried_again(client, solo):
    table = played(solo)
    before = history.saved(table)
    kept = max(place for place, made in enumerate(before) if made.move.seat == 0)
    pack_all()
    client.post(f"{table.get_absolute_url()}retry/", {"kept": kept})
    again = Table.objects.get(practice=True)
    assert history.saved(again) == before[:kept]
    assert again.move_count == kept
    assert rules.apply(again.state, before[kept].move)[1] == before[kept].events


def test_moves_are_copied_whole_across_statements(client, solo, monkeypatch):
    monkeypatch.setattr(copying, "MOVES_A_STATEMENT", 7)
    moves, other = history.saved(played(solo))[:20], open_solo(client)
    copying.save(copying.prepare(other.id, moves))
    assert history.saved(other) == moves


def test_the_job_packs_only_games_that_ended_a_while_ago(client, solo, monkeypatch):
    monkeypatch.setattr(tasks._idleness, "since_last_asked", lambda: True)
    over, stopped = finish(solo), finish(open_solo(client))
    Table.objects.filter(id=stopped.id).update(phase="stopped")
    playing = rig(open_solo(client), over.deal, history.moves_of(over)[0])
    settle()
    just_over = finish(open_solo(client))
    tasks.read_games()
    assert set(PackedMoves.objects.values_list("table", flat=True)) == {over.id, stopped.id}
    assert set(SavedMove.objects.values_list("table", flat=True)) == {playing.id, just_over.id}


@pytest.mark.parametrize("queries_before", [0, 1])
def test_a_game_that_is_packed_while_it_is_being_read_is_found_whole(client, solo, queries_before):
    earlier = finish(open_solo(client))
    pack_all()
    ids, asked = [earlier.id, finish(solo).id], []
    before = history.saved_at(ids)

    def pack_meanwhile(execute, *query):
        asked.append(query)
        if len(asked) == queries_before + 1:
            pack_all()
        return execute(*query)

    with connection.execute_wrapper(pack_meanwhile):
        assert history.saved_at(ids) == before
    assert not SavedMove.objects.exists()


def test_a_second_worker_leaves_the_first_ones_pack(solo, monkeypatch):
    before, packed = history.saved(finish(solo)), packing.packed

    def beaten_to_it(moves):
        monkeypatch.undo()
        pack_all()
        return packed(moves)

    monkeypatch.setattr(packing, "packed", beaten_to_it)
    pack_all()
    assert history.saved(solo) == before


def test_a_damaged_game_keeps_its_rows_and_holds_up_no_other(client, solo, caplog):
    sound, damaged = finish(solo), finish(open_solo(client))
    damaged.moves.filter(number=1).update(events="nonsense")
    pack_all()
    assert (PackedMoves.objects.get().table, damaged.moves.count()) == (sound, damaged.move_count)
    assert damaged.id in caplog.text


@pytest.mark.parametrize(("by_computer", "learning"), [([], False), ([2, 3, 4], False), ([1], True)])
def test_a_packed_game_has_taught_only_someone_who_moved_in_it(client, solo, by_computer, learning):
    finish(solo).moves.filter(number__in=by_computer).update(by_computer=True)
    pack_all()
    assert open_solo(client).seated[0].learning == learning


def test_erasing_a_game_erases_its_pack(solo):
    finish(solo)
    pack_all()
    discarding.discard([solo.id])
    discarding.erase_some()
    assert not PackedMoves.objects.exists()


def test_the_admin_lists_a_packed_games_moves_and_masks_a_secret_ones(client, solo, admin_user):
    def page():
        return client.get(f"/admin/games/savedmove/?table={solo.id}", follow=True).text

    finish(solo)
    pack_all()
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert "<td>play A</td><td>AS</td>" in page()
    Table.objects.update(secret_until=timezone.now() + timedelta(days=1))
    assert [secret for secret in (">AS", ">let_go") if secret in page()] == []
    assert fresh(solo).packed


def test_finding_the_next_game_scans_no_table(db):
    with CaptureQueriesContext(connection) as queries:
        packing.pack_next()
    with connection.cursor() as cursor:
        assert "tables_to_pack" in str(cursor.execute(f"EXPLAIN QUERY PLAN {queries[0]['sql']}").fetchall())
