import io
import shutil
import signal
import socket
import stat
import subprocess
import sys

import pytest

from benchmarks.servers import MANAGE, ROOT, Site, eventually
from config import environment
from server.management.commands.serve import welcome
from tests.servers import manage
from tests.visitors import Visitor


@pytest.mark.slow
def test_a_first_start_at_home_makes_private_data_opens_the_browser_and_ctrl_c_stops_it_cleanly(tmp_path):
    data = tmp_path / "new folder"
    # A home machine: other people's scripts in the folder, no PostgreSQL driver, and output with few characters.
    for name in ("daily", "games", "segno", "broken/psycopg"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / f"{name}.py").write_text("raise ImportError('the wrong one')")
    home = {"PYTHONPATH": tmp_path / "broken", "PYTHONIOENCODING": "cp1252", "BROWSER": "echo Opened %s"}
    site = Site("sh", "-c", 'cd "$0" && exec "$@"', tmp_path, *MANAGE, "--open", DATA_DIR=data, **home).start()
    try:
        assert "Par is" in Visitor().get(f"{site.url}/daily/")
        eventually(lambda: f"Opened {site.url}/?owner=" in site.output())
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(30) == 0
    finally:
        site.kill()
    assert f"On this machine:  {site.url}/" in site.output()
    assert "createsuperuser" in site.output()
    assert "Traceback" not in site.output()
    for path in (data, data / "secret_key", data / "cheat-table.sqlite3"):
        assert not path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
    shown = manage("diffsettings", "--all", DATA_DIR=data).stdout
    assert f"SECRET_KEY = '{(data / 'secret_key').read_text()}'" in shown
    assert "### DEBUG = False" in shown


def test_a_busy_port_is_one_clear_line(transactional_db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = manage("--host", "127.0.0.1", "--port", str(taken.getsockname()[1]))
    [line] = ran.stderr.splitlines()
    assert (ran.returncode, "already in use" in line, "running in another window" in line) == (1, True, True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TABLE_PACE", "quick"),
        ("TABLE_PACE", "-1"),
        ("DEBUG", "maybe"),
        ("DATABASE_URL", "mysql://host/name"),
        ("DATABASE_URL", "postgres://user:secret@host:port/name"),
        ("REDIS_URL", "localhost"),
        ("SITE_URL", "cheat.example"),
        ("SITE_URL", "https://example.com/cheat/"),
        ("TRUSTED_PROXIES", "cloudflare"),
        ("TIME_ZONE", "Mars"),
        ("DATA_DIR", "/dev/null/x"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it(name, value):
    ran = manage("check", **{name: value})
    [line] = ran.stderr.splitlines()
    assert (ran.returncode, line.split()[0]) == (1, name)


def test_an_old_python_is_one_clear_line(tmp_path):
    (tmp_path / "bin").mkdir()
    for script in ("run", "setup"):
        shutil.copy(ROOT / "bin" / script, tmp_path / "bin")
    for name in ("python", "python3", "python3.11", "python3.12", "python3.13", "python3.14", "python3.15"):
        (tmp_path / name).write_text("#!/bin/sh\nexit 1\n")  # how the version check ends on an old Python
        (tmp_path / name).chmod(0o755)
    ran = subprocess.run(
        [tmp_path / "bin/run"], env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, capture_output=True, text=True
    )
    [line] = ran.stderr.splitlines()
    assert (ran.returncode, "Python 3.11 to 3.15" in line) == (1, True)


def test_the_welcome_gives_phones_an_address_a_name_and_a_code(monkeypatch):
    monkeypatch.setattr("games.web.addresses.home_address", lambda: "192.168.1.20")
    monkeypatch.setattr("socket.gethostname", lambda: "Kitchen.home")
    printed = welcome("0.0.0.0", 8000, has_admin=True, way_back="")
    for expected in ("http://localhost:8000/", "http://192.168.1.20:8000/", "http://kitchen.local:8000/", "▀"):
        assert expected in printed


def test_output_that_cannot_hold_the_code_still_gives_the_address(monkeypatch):
    monkeypatch.setattr("games.web.addresses.home_address", lambda: "192.168.1.20")
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding="cp1252"))
    assert b"http://192.168.1.20:8000/" in welcome("0.0.0.0", 8000, has_admin=True, way_back="").encode("cp1252")


def test_postgresql_without_its_driver_is_one_clear_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(SystemExit, match=r"^DATABASE_URL .* driver"):
        environment.database("postgres://127.0.0.1/cheat")
