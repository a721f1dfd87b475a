from datetime import timedelta
from urllib.error import HTTPError

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.servers import eventually, fetch
from games.models import Member, SavedMove, Table
from games.rules import Move
from server.status import figures, heartbeats, lateness, tasks
from server.status.health import Probe
from server.status.models import TrialSave
from tests.tables import open_solo


@pytest.fixture(autouse=True)
def nothing_heard(monkeypatch):
    monkeypatch.setattr(heartbeats, "ANSWER_SECONDS", 0)
    heartbeats.process_cache.clear()


def ago(**time):
    return timezone.now() - timedelta(**time)


def test_people_online_are_those_at_a_family_table_or_lately_moving_alone(lobby, solo):
    def move(table, number, when, by_computer=False):
        fields = {"move": Move(0, "let_go"), "events": (), "by_computer": by_computer, "made_at": when}
        SavedMove.objects.create(table_id=table.id, number=number, **fields)

    Member.objects.update(here_until=None)
    Member.objects.filter(name="Ann").update(here_until=ago(minutes=-1))
    move(solo, 100, ago(minutes=6))
    move(solo, 101, ago(minutes=2), by_computer=True)
    assert figures.people_online() == 1
    move(solo, 102, ago(minutes=1))
    move(open_solo(lobby.ann), 100, ago(seconds=1))
    assert figures.people_online() == 2


def test_games_are_counted_on_the_day_that_they_were_dealt(db, client):
    then, now = ago(days=3), timezone.now()
    for phase, when in [("over", then), ("over", then), ("stopped", then), ("playing", then), ("playing", now)]:
        Table.objects.filter(id=open_solo(client).id).update(phase=phase, created_at=when)
    before, today = (figures.games_on(timezone.localdate(when)) for when in (then, now))
    assert (before.started, before.finished, before.abandoned, before.still_open) == (4, 2, 2, 0)
    assert (today.started, today.abandoned, today.still_open) == (1, 0, 1)


def test_the_worst_lateness_is_remembered(solo):
    Table.objects.update(due_at=ago(seconds=40))
    tasks.pulse()
    assert lateness.tables_waiting() == 1
    Table.objects.update(due_at=None)
    assert (lateness.seconds_now(), lateness.worst_lately() >= 40) == (0, True)


def test_the_page_is_for_staff_and_scans_no_table(solo, client, admin_user):
    assert client.get("/admin/status/").url.startswith("/admin/login/")
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert 'href="/admin/status/"' in client.get("/admin/").text
    tasks.pulse()
    with CaptureQueriesContext(connection) as queries:
        page = client.get("/admin/status/").text
    assert ("Beat: not running" in page, "Workers: not running" in page) == (True, False)
    with connection.cursor() as cursor:
        asked = [query["sql"] for query in queries if '"games_' in query["sql"]]
        plans = [row[-1] for sql in asked for row in cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()]
    assert any("COVERING INDEX tables_by_day" in plan for plan in plans)
    assert not [plan for plan in plans if plan.startswith("SCAN")]


def test_a_flood_of_askers_shares_one_round():
    rounds = []
    probe = Probe((lambda: rounds.append(1), "It failed."), fresh_for=600)
    assert ({probe.problem() for _ in range(50)}, rounds) == ({"It failed."}, [1])


def test_the_one_process_site_is_well_until_nothing_can_be_saved(site):
    def answer():
        try:
            return fetch(f"{site.url}/healthz/all").read()
        except HTTPError as refused:
            return refused.read()

    eventually(lambda: answer() == b"ok\n")
    assert TrialSave.objects.exists()
    with connection.cursor() as cursor:
        cursor.execute("CREATE TRIGGER refuse BEFORE UPDATE ON status_trialsave BEGIN SELECT RAISE(FAIL, 'no'); END")
        try:
            eventually(lambda: answer() == b"A move cannot be saved.\n")
        finally:
            cursor.execute("DROP TRIGGER refuse")
    assert fetch(f"{site.url}/healthz").status == 200
