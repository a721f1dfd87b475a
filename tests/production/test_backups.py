import json
import os
import pty
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import psycopg

from benchmarks.servers import MANAGE, ROOT, Process, Site, environment, eventually
from server import locks
from tests.backups import (
    DATABASE,
    check_released_games,
    is_signed_in,
    new_game,
    refusal,
    released_site,
    sign_up,
    signed_in_admin,
    sql,
    succeeds,
)
from tests.servers import manage


def ask(postgres, statement):
    with psycopg.connect(postgres.url) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


def contents(file):
    """Every row and last id. PostgreSQL may reorder the keys of a JSON object."""

    def plain(value):
        is_object = isinstance(value, str) and value.startswith("{")
        return json.dumps(json.loads(value), sort_keys=True) if is_object else value

    found = {}
    for [table] in sql(file, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'django_migrations'"):
        columns = ", ".join(sorted(f'"{column[1]}"' for column in sql(file, f'PRAGMA table_info("{table}")')))
        found[table] = {tuple(map(plain, row)) for row in sql(file, f'SELECT {columns} FROM "{table}"')}
    found["sqlite_sequence"] = {row for row in found["sqlite_sequence"] if row[1] and row[0] != "django_migrations"}
    return found


def test_the_manuals_commands_move_a_site_to_postgresql_and_every_value_comes_back(postgres, tmp_path):
    data, program = released_site(tmp_path / "data"), tmp_path / "bin/run"
    sql(data / DATABASE, "UPDATE games_player SET name = 'Zoë \\N\t\"🃏\"\n'")
    sql(data / DATABASE, "UPDATE sqlite_sequence SET seq = 500 WHERE name = 'games_move'")
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\nexec {shlex.join(MANAGE)} "$@"\n')
    program.chmod(0o755)
    manual, club, _docker = (ROOT / "docs/backups.md").read_text().partition("## On a club's server")
    assert club  # what follows needs root or Docker
    commands = "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL))
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"yes\n Y\n")
    settings = environment(HOME=tmp_path, DATA_DIR=data, NEW_DATABASE_URL=postgres.url)
    subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=settings, stdin=terminal, check=True)
    os.close(keyboard)
    os.close(terminal)

    succeeds("backup", tmp_path / "back.backup", DATA_DIR=data, DATABASE_URL=postgres.url)
    assert contents(tmp_path / "back.backup") == contents(tmp_path / "moving.backup")
    assert ask(postgres, "SELECT nextval(pg_get_serial_sequence('games_move', 'id'))") == [(501,)]


def test_a_hosted_site_restores_after_a_crash_and_moves_home(run, postgres, tmp_path):
    hosted = {"DATABASE_URL": postgres.url, "DATA_DIR": tmp_path / "server", "SECRET_KEY": "first"}
    elsewhere, file = hosted | {"DATA_DIR": tmp_path / "elsewhere"}, tmp_path / "site.backup"
    succeeds("restore", released_site(tmp_path / "old") / DATABASE, "--noinput", **hosted)
    site = run(Site(**hosted))
    boss, (player, game), done = signed_in_admin(site, **hosted), new_game(site), Event()
    sign_up(player, site)

    def keep_dealing():
        for _ in range(200):
            if not done.wait(0.02):
                new_game(site)

    with ThreadPoolExecutor() as pool:
        dealing = pool.submit(keep_dealing)
        succeeds("backup", file, **elsewhere)
        done.set()
        dealing.result()
    assert sql(file, "PRAGMA foreign_key_check") == []
    new_game(site)
    assert "The site is running" in refusal("restore", file, "--noinput", **elsewhere)

    site.kill()
    ask(postgres, "DROP TABLE games_move CASCADE")
    succeeds("restore", file, "--noinput", **elsewhere | {"SECRET_KEY": "second"})
    assert set(ask(postgres, "SELECT id FROM games_table")) == set(sql(file, "SELECT id FROM games_table"))
    [broken] = (tmp_path / "elsewhere/backups").iterdir()
    assert set(sql(broken, "SELECT id FROM games_table")) > set(sql(file, "SELECT id FROM games_table"))
    succeeds("restore", file, "--noinput", DATA_DIR=tmp_path / "home")
    for settings in (hosted | {"SECRET_KEY": "second"}, {"DATA_DIR": tmp_path / "home"}):
        site = run(Site(**settings))
        check_released_games(site)
        assert is_signed_in(boss, site)
        assert "Your hand" in player.get(site.url + game)
        assert new_game(site)[1].startswith("/table/")
        site.kill()


def test_an_old_postgresql_schema_is_saved_as_it_is_and_a_failed_restore_changes_nothing(postgres, tmp_path):
    hosted, file = {"DATABASE_URL": postgres.url, "DATA_DIR": tmp_path}, tmp_path / "site.backup"
    migrations, player = "SELECT app, name FROM django_migrations", "0" * 32
    succeeds("migrate", "games", "0001", **hosted)
    ask(postgres, f"INSERT INTO games_player VALUES ('{player}', 'Ann', 'normal', '{{}}', now())")
    old_schema = set(ask(postgres, migrations))
    succeeds("backup", file, **hosted)
    assert set(sql(file, migrations)) == set(ask(postgres, migrations)) == old_schema

    unfit = released_site(tmp_path / "unfit") / DATABASE
    sql(unfit, "UPDATE django_session SET expire_date = 'soon'")
    assert "Nothing was changed" in refusal("restore", unfit, "--noinput", **hosted)
    assert set(ask(postgres, migrations)) == old_schema
    assert ask(postgres, "DELETE FROM games_player RETURNING name") == [("Ann",)]

    succeeds("restore", file, "--noinput", **hosted)
    assert set(ask(postgres, migrations)) > old_schema
    assert ask(postgres, "SELECT name FROM games_player") == [("Ann",)]


def test_a_worker_alone_blocks_a_restore_even_after_postgresql_restarts(run, postgres, redis, tmp_path):
    hosted, file = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}, released_site(tmp_path / "old") / DATABASE
    sharing = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'"
    succeeds("migrate", DATA_DIR=tmp_path / "here", **hosted)
    worker = run(Process(*MANAGE, "worker", DATA_DIR=tmp_path / "there", **hosted))
    eventually(lambda: ask(postgres, sharing))
    assert "The site is running" in refusal("restore", file, "--noinput", DATA_DIR=tmp_path / "here", **hosted)
    postgres.kill()
    postgres.start()
    eventually(lambda: ask(postgres, sharing))
    worker.process.terminate()
    assert worker.process.wait(30) == 0
    eventually(lambda: not ask(postgres, sharing))

    with psycopg.connect(postgres.url) as restoring:
        restoring.execute("SELECT pg_advisory_lock(%s)", [locks.USING])
        assert "being restored" in refusal("beat", DATA_DIR=tmp_path / "there", **hosted)


NEW_APP = """
import datetime, decimal
from django.db import migrations, models

def add_a_row(apps, schema_editor):
    Thing = apps.get_model("server", "Thing")
    thing = Thing.objects.create(
        took=datetime.timedelta(days=1, microseconds=5), price=decimal.Decimal("1.25"), raw=b"\\0\\xff",
        at=datetime.time(4, 30),
    )
    thing.friends.add(thing)

class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel("Thing", [
            ("id", models.BigAutoField(primary_key=True)), ("took", models.DurationField()),
            ("price", models.DecimalField(max_digits=5, decimal_places=2)), ("raw", models.BinaryField()),
            ("at", models.TimeField()), ("friends", models.ManyToManyField("server.Thing")),
        ]),
        migrations.RunPython(add_a_row),
    ]
"""


def test_a_later_version_is_backed_up_rolled_back_and_brought_back(postgres, tmp_path):
    later, old = tmp_path / "later", released_site(tmp_path / "old") / DATABASE
    shutil.copytree(ROOT, later, ignore=shutil.ignore_patterns(".*", "docs", "static", "tests"))
    (later / "server/migrations").mkdir()
    (later / "server/migrations/__init__.py").touch()
    (later / "server/migrations/0001_initial.py").write_text(NEW_APP)

    def call(*arguments, **settings):
        command = [sys.executable, later / "manage.py", *arguments]
        subprocess.run(command, env=environment(DATA_DIR=tmp_path, **settings), check=True)

    call("restore", old, "--noinput")
    call("backup", tmp_path / "there.backup")
    call("restore", tmp_path / "there.backup", "--noinput", DATABASE_URL=postgres.url)
    call("backup", tmp_path / "back.backup", DATABASE_URL=postgres.url)
    assert ask(postgres, "SELECT took::text, raw FROM server_thing") == [("1 day 00:00:00.000005", b"\0\xff")]
    assert contents(tmp_path / "back.backup") == contents(tmp_path / "there.backup")

    ask(postgres, "CREATE TABLE server_thing_notes (LIKE server_thing INCLUDING ALL)")
    for place, database in enumerate(({"DATABASE_URL": postgres.url}, {})):
        assert "newer version" in refusal("--host", "127.0.0.1", "--port", "0", DATA_DIR=tmp_path, **database)
        said = succeeds("restore", old, "--noinput", DATA_DIR=tmp_path, **database).stdout
        shutil.copy(re.search(r"kept in (.*)\.", said)[1], tmp_path / f"kept-{place}.backup")
    assert ask(postgres, "SELECT tablename FROM pg_tables WHERE tablename ~ '^server'") == [("server_thing_notes",)]
    assert contents(tmp_path / "kept-1.backup") == contents(tmp_path / "there.backup")
    call("restore", tmp_path / "kept-0.backup", "--noinput")
    call("backup", tmp_path / "again.backup")
    assert contents(tmp_path / "again.backup") == contents(tmp_path / "there.backup")
    indexes = "SELECT name FROM sqlite_master WHERE type = 'index'"
    assert set(sql(tmp_path / DATABASE, indexes)) == set(sql(tmp_path / "there.backup", indexes))


OPERATORS_OWN = """
CREATE TABLE daily_sales AS SELECT 1 AS sold;
CREATE TABLE status_log (player uuid REFERENCES games_player ON DELETE CASCADE);
INSERT INTO games_player SELECT (jsonb_populate_record(one, jsonb_build_object('id', gen_random_uuid()))).*
    FROM games_player one WHERE name = 'Ann';
INSERT INTO status_log SELECT id FROM games_player WHERE name = 'Ann';
CREATE VIEW names WITH (security_barrier) AS SELECT id, name FROM games_player WHERE name LIKE 'A%';
CREATE VIEW anns AS SELECT count(*) FROM names WHERE name = 'Ann';
CREATE MATERIALIZED VIEW games_played AS SELECT count(*) AS games FROM games_table;
CREATE INDEX by_games ON games_played (games);
CREATE TRIGGER quiet BEFORE UPDATE ON games_seat FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
CREATE ROLE reader;
GRANT SELECT ON names, games_played, games_seat TO reader;
"""
ALL_OF_IT = """
SELECT (TABLE daily_sales), (SELECT count(*) FROM status_log), (TABLE games_played), to_regclass('by_games')::text,
    (SELECT reloptions FROM pg_class WHERE relname = 'names'),
    (SELECT count(*) FROM pg_constraint WHERE conrelid = 'status_log'::regclass),
    (SELECT count(*) FROM pg_trigger WHERE tgname = 'quiet'),
    has_table_privilege('reader', 'games_seat', 'SELECT'),
    has_table_privilege('reader', 'names', 'SELECT'), has_table_privilege('reader', 'games_played', 'SELECT')
"""


def test_a_restore_keeps_what_the_operator_has_built_or_names_what_is_in_its_way(postgres, tmp_path):
    hosted, file = {"DATABASE_URL": postgres.url, "DATA_DIR": tmp_path}, released_site(tmp_path / "old") / DATABASE
    succeeds("restore", file, "--noinput", **hosted)
    [[anns]] = ask(postgres, "SELECT count(*) FROM games_player WHERE name = 'Ann'")
    ask(postgres, OPERATORS_OWN)
    before = ask(postgres, ALL_OF_IT)
    assert ask(postgres, "TABLE anns") == [(2 * anns,)] != [(0,)]
    succeeds("restore", file, "--noinput", **hosted)
    assert (ask(postgres, ALL_OF_IT), ask(postgres, "TABLE anns")) == (before, [(anns,)])

    ask(postgres, "CREATE TABLE old_seats (seat games_seat)")
    assert "old_seats" in refusal("restore", file, "--noinput", **hosted)
    assert ask(postgres, ALL_OF_IT) == before


def test_through_pgbouncer_a_running_site_blocks_a_restore_and_nothing_stays_behind(run, postgres, pgbouncer, tmp_path):
    hosted, file = {"DATABASE_URL": pgbouncer.url, "DATA_DIR": tmp_path}, tmp_path / "site.backup"
    site = run(Site(**hosted))
    new_game(site)
    succeeds("backup", file, **hosted)
    assert "The site is running" in refusal("restore", file, "--noinput", **hosted)
    holders = "SELECT backend_xmin FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory'"
    eventually(lambda: ask(postgres, holders) == [(None,)])  # so it does not hold up vacuum
    site.kill()
    eventually(lambda: not ask(postgres, holders))
    succeeds("restore", file, "--noinput", **hosted)

    many = "from django.contrib.auth.models import Permission as P; print(len(list(P.objects.iterator(chunk_size=1))))"
    [[permissions]] = ask(postgres, "SELECT count(*) FROM auth_permission")
    assert int(succeeds("shell", "-v", "0", "-c", many, **hosted).stdout) == permissions


def test_an_upgrade_that_fails_partway_changes_nothing(postgres, tmp_path):
    hosted, migrations = {"DATABASE_URL": postgres.url, "DATA_DIR": tmp_path}, "SELECT id FROM django_migrations"
    succeeds("migrate", "games", "0001", **hosted)
    before = ask(postgres, migrations)
    ask(postgres, "CREATE TABLE status_trialsave (id int)")
    assert "already exists" in manage("clearsessions", **hosted).stderr
    assert ask(postgres, migrations) == before
