"""Sites with a database of their own, for the tests of backups."""

import json
import sqlite3
from contextlib import closing

from benchmarks.servers import ROOT
from tests.servers import manage
from tests.visitors import Visitor

RELEASED = ROOT / "tests/stored/format-1.sql"
STORED = json.loads(RELEASED.with_suffix(".json").read_text())
ANN = "annannannannannannannannannannan"
DATABASE = "cheat-table.sqlite3"
PASSWORD = "a pile of seven kings"


def released_site(folder):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(RELEASED.read_text() + "PRAGMA journal_mode=WAL;")
    return folder


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def succeeds(*arguments, **settings):
    ran = manage(*map(str, arguments), **settings)
    assert ran.returncode == 0, ran.stderr
    return ran


def refusal(*arguments, **settings):
    ran = manage(*map(str, arguments), **settings)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (1, 1), ran.stderr
    return ran.stderr


def signed_in_admin(site, **settings):
    details = ["--noinput", "--username", "boss", "--email", ""]
    succeeds("createsuperuser", *details, DJANGO_SUPERUSER_PASSWORD=PASSWORD, **settings)
    boss = Visitor()
    boss.post(site, "/admin/login/", username="boss", password=PASSWORD)
    assert is_signed_in(boss, site)
    return boss


def is_signed_in(boss, site):
    boss.get(f"{site.url}/admin/")
    return "login" not in boss.url


def new_game(site):
    visitor = Visitor()
    visitor.open_solo(site)
    return visitor, visitor.url.removeprefix(site.url)


def sign_up(visitor, site):
    """From now on, this browser's games open only while its sign-in holds."""
    visitor.post(site, "/account/sign-up/", username="gran", password1=PASSWORD, password2=PASSWORD)
    assert "Sign out" in visitor.get(f"{site.url}/account/")


def check_released_games(site):
    ann = Visitor(ANN)
    assert json.loads(ann.get(f"{site.url}/table/{STORED['finished']}/record.json")) == STORED["record"]
    assert STORED["daily"] in ann.get(f"{site.url}/daily/100/")
    assert "Your hand" in ann.get(f"{site.url}/table/{STORED['playing']}/")
