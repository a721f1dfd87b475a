import os
import pty
import re
import resource
import shutil
import signal
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from benchmarks.servers import MANAGE, Site, environment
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

TABLES = "SELECT id FROM games_table ORDER BY id"
MIGRATIONS = "SELECT app, name FROM django_migrations ORDER BY app, name"


@pytest.fixture
def data(tmp_path):
    return released_site(tmp_path / "data")


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = released_site(tmp_path_factory.mktemp("released"))
    succeeds("backup", folder / "site.backup", DATA_DIR=folder)
    return folder / "site.backup"


@pytest.fixture
def start():
    sites = []

    def start(folder):
        sites.append(Site(DATA_DIR=folder))
        return sites[-1].start()

    yield start
    for site in sites:
        site.kill()


@pytest.mark.slow
def test_a_backup_of_a_running_site_restores_after_a_crash_and_on_another_machine(start, data, tmp_path):
    site, file = start(data), tmp_path / "site.backup"
    boss, (before, kept_game) = signed_in_admin(site, DATA_DIR=data), new_game(site)
    sign_up(before, site)
    succeeds("backup", file, DATA_DIR=data)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    later_game = new_game(site)[1].split("/")[2]
    assert "The site is running" in refusal("restore", file, "--noinput", DATA_DIR=data)

    site.kill()
    assert (data / f"{DATABASE}-wal").stat().st_size
    shutil.copytree(data, tmp_path / "copied by hand")
    said = succeeds("restore", file, "--noinput", DATA_DIR=data).stdout
    assert sql(data / DATABASE, "PRAGMA integrity_check") == [("ok",)]
    assert sql(data / DATABASE, TABLES) == sql(file, TABLES)
    [replaced] = (data / "backups").glob("before-restore-*")
    assert str(replaced) in said
    assert set(sql(replaced, TABLES)) - set(sql(file, TABLES)) == {(later_game,)}

    succeeds("restore", file, "--noinput", DATA_DIR=tmp_path / "new")
    site = start(tmp_path / "new")
    check_released_games(site)
    assert "Your hand" in before.get(site.url + kept_game)
    assert is_signed_in(boss, site)

    succeeds("restore", tmp_path / "copied by hand" / DATABASE, "--noinput", DATA_DIR=tmp_path / "third")
    assert (later_game,) in sql(tmp_path / "third" / DATABASE, TABLES)
    assert (tmp_path / "third/secret_key").read_text() == (data / "secret_key").read_text()


def test_an_upgrade_backs_up_first_and_that_backup_restores_on_the_new_schema(data, tmp_path):
    old_schema, folder = sql(data / DATABASE, MIGRATIONS), data / "backups"
    succeeds("backup", tmp_path / "site.backup", DATA_DIR=data)
    assert sql(data / DATABASE, MIGRATIONS) == old_schema

    folder.mkdir()
    for age in range(6):
        (folder / f"before-upgrade-{age}.backup").touch()
        os.utime(folder / f"before-upgrade-{age}.backup", (0, 100 - age))
    said = succeeds("migrate", DATA_DIR=data).stderr
    [automatic] = folder.glob("*schema*")
    assert str(automatic) in said
    assert sorted(path.stem[-1] for path in folder.iterdir() if path != automatic) == list("0123")
    assert sql(automatic, MIGRATIONS) == old_schema != sql(data / DATABASE, MIGRATIONS)

    succeeds("restore", automatic, "--noinput", DATA_DIR=tmp_path / "new")
    for query in (MIGRATIONS, TABLES):
        assert sql(tmp_path / "new" / DATABASE, query) == sql(data / DATABASE, query)


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda stop: stop.name)
def test_a_clean_stop_leaves_one_whole_file(start, stop, tmp_path):
    site = start(tmp_path)
    game = new_game(site)[1].split("/")[2]
    site.process.send_signal(stop)
    assert site.process.wait(30) == 0
    assert "Every game is saved" in site.output()
    assert [path.name for path in tmp_path.glob(f"{DATABASE}*")] == [DATABASE]
    assert (game,) in sql(tmp_path / DATABASE, TABLES)


@pytest.mark.parametrize("place", [0, 4096 * 9], ids=["header", "page"])
@pytest.mark.slow
def test_a_damaged_database_stops_the_site_and_backups_but_not_a_restore(data, backup, place):
    with (data / DATABASE).open("r+b") as file:
        file.seek(place)
        file.write(b"\xff" * 4096)
    damaged = (data / DATABASE).read_bytes()
    assert "bin/run restore FILE" in refusal("--host", "127.0.0.1", "--port", "0", DATA_DIR=data)
    assert "is damaged" in refusal("backup", data / "bad.backup", DATA_DIR=data)
    assert not (data / "bad.backup").exists()

    (data / f"{DATABASE}-wal").write_bytes(b"left over" * 1000)
    succeeds("restore", backup, "--noinput", DATA_DIR=data)
    assert sql(data / DATABASE, "PRAGMA integrity_check") == [("ok",)]
    assert sql(data / DATABASE, TABLES) == sql(backup, TABLES)
    assert [path.read_bytes() for path in (data / "backups").glob("*.backup")] == [damaged]


SPOILED = {
    "half": (lambda file: file.write_bytes(file.read_bytes()[: 4096 * 30]), "damaged or cut short"),
    "one byte short": (lambda file: file.write_bytes(file.read_bytes()[:-1]), "damaged or cut short"),
    "one letter changed": (lambda file: file.write_bytes(file.read_bytes().replace(b"Bob", b"Rob")), "damaged"),
    "empty": (lambda file: file.write_bytes(b""), "not a backup"),
    "another program's": (lambda file: (file.unlink(), sql(file, "CREATE TABLE songs (title)")), "not a backup"),
    "pg_dump": (lambda file: file.write_bytes(b"PGDMP\1\16"), "pg_restore"),
    "newer": (lambda file: sql(file, "INSERT INTO django_migrations VALUES (999, 'games', '9999', 0)"), "newer"),
    "missing": (lambda file: file.unlink(), "There is no file"),
}


@pytest.mark.parametrize(("spoil", "words"), SPOILED.values(), ids=SPOILED)
def test_a_bad_file_is_one_line_and_changes_nothing(data, backup, tmp_path, spoil, words):
    before, file = (data / DATABASE).read_bytes(), shutil.copyfile(backup, tmp_path / "bad.backup")
    spoil(file)
    assert words in refusal("restore", file, "--noinput", DATA_DIR=data)
    assert (data / DATABASE).read_bytes() == before
    assert not list(data.glob(".unfinished*"))


@pytest.mark.slow
def test_a_bad_place_is_one_line_and_changes_nothing(data, backup, tmp_path):
    before, link = (data / DATABASE).read_bytes(), tmp_path / "link"
    link.symlink_to(data / DATABASE)
    assert "no folder" in refusal("backup", tmp_path / "missing/site.backup", DATA_DIR=data)
    assert "nothing to back up" in refusal("backup", "--nightly", DATA_DIR=tmp_path / "mistyped")
    assert "not a file" in refusal("backup", tmp_path, DATA_DIR=data)
    assert "own files" in refusal("backup", link, DATA_DIR=data)
    assert "own files" in refusal("restore", data / DATABASE, "--noinput", DATA_DIR=data)
    assert "nothing to back up" in refusal("backup", backup, DATA_DIR=tmp_path / "mistyped")
    with closing(sqlite3.connect(data / DATABASE)) as another_program:
        another_program.execute(TABLES).fetchall()
        assert "using its database" in refusal("restore", backup, "--noinput", DATA_DIR=data)
    assert (data / DATABASE).read_bytes() == before


@pytest.mark.parametrize("command", ["backup site.backup", "restore site.backup --noinput", "migrate"])
@pytest.mark.slow
def test_a_full_disk_is_one_line_and_loses_nothing(data, backup, command):
    files = [data / DATABASE, shutil.copyfile(backup, data / "site.backup")]
    before = [file.read_bytes() for file in files]
    ran = subprocess.run(
        [*MANAGE, *command.split()],
        cwd=data,
        env=environment(DATA_DIR=data, PYTHONDONTWRITEBYTECODE=1),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    [line] = ran.stderr.splitlines()
    assert (ran.returncode, "was not" in line) == (1, True)
    assert [file.read_bytes() for file in files] == before
    assert not list(data.rglob(".unfinished*"))


@pytest.mark.slow
def test_restore_asks_first_and_no_site_starts_meanwhile(data, backup):
    before, command = (data / DATABASE).read_bytes(), [*MANAGE, "restore", backup]
    options = {"env": environment(DATA_DIR=data), "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    unattended = subprocess.run(command, stdin=subprocess.DEVNULL, **options)
    assert (unattended.returncode, b"add --noinput" in unattended.stdout) == (1, True)

    keyboard, terminal = pty.openpty()
    with subprocess.Popen(command, stdin=terminal, **options) as asking:
        try:
            assert asking.stdout.read(7) == b"Replace"
            assert "being restored" in refusal("--host", "127.0.0.1", "--port", "0", DATA_DIR=data)
        finally:
            os.write(keyboard, b"no\n")
        assert b"Nothing was changed" in asking.stdout.read()
    os.close(keyboard)
    os.close(terminal)
    assert (data / DATABASE).read_bytes() == before


def test_a_backup_replaces_no_other_kind_of_file(data, tmp_path):
    (tmp_path / "notes.txt").write_text("Milk")
    assert "is not a backup" in refusal("backup", tmp_path / "notes.txt", DATA_DIR=data)
    assert (tmp_path / "notes.txt").read_text() == "Milk"


def test_nothing_but_a_restore_writes_to_a_newer_versions_database(data):
    sql(data / DATABASE, "INSERT INTO django_migrations VALUES (999, 'games', '9999', '2030-01-01')")
    before = sql(data / DATABASE, MIGRATIONS)
    for command in (["--host", "127.0.0.1", "--port", "0"], ["migrate"]):
        assert re.search("newer version.*restore FILE", refusal(*command, DATA_DIR=data))
    assert sql(data / DATABASE, MIGRATIONS) == before
