"""What Windows and macOS do differently. Each system's own part is played by a stand-in."""

import http.client
import shutil
import signal
import socket
import sys
from contextlib import ExitStack, nullcontext
from types import SimpleNamespace

import pytest

from benchmarks.servers import ROOT, eventually
from config import environment
from server import runner
from tests.backups import DATABASE, new_game, sql

STORE = "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"

WITH_A_CONSOLE = """
import ctypes, signal, sys, threading, types
from unittest import mock
from server import cli, stopping

def register(handler, add):
    signal.signal(signal.SIGUSR1, lambda *_: threading.Thread(target=lambda: handler(0) or handler(2)).start())

ctypes.WINFUNCTYPE, ctypes.windll = ctypes.CFUNCTYPE, mock.Mock(**{"kernel32.SetConsoleCtrlHandler": register})
stopping.sys = types.SimpleNamespace(platform="win32")
cli.main()
"""
WITH_FEW_SOCKETS = """
import types
from server import cli, protocols
protocols.platform = types.SimpleNamespace(system=lambda: "Windows")
protocols.MOST_SERVED_ON_WINDOWS, protocols.MOST_OPEN_ON_WINDOWS = 10, 20
cli.main()
"""


@pytest.mark.slow
def test_closing_the_console_leaves_the_database_file_whole(start_site, tmp_path):
    site = start_site(sys.executable, "-c", WITH_A_CONSOLE, PYTHONPATH=ROOT, DATA_DIR=tmp_path)
    game = new_game(site)[1].split("/")[2]
    site.process.send_signal(signal.SIGUSR1)
    assert site.process.wait(30) == 0
    assert (game,) in sql(shutil.copy(tmp_path / DATABASE, tmp_path / "copy"), "SELECT id FROM games_table")


def test_a_full_windows_site_says_so_and_serves_again_when_there_is_room(start_site):
    site = start_site(sys.executable, "-c", WITH_FEW_SOCKETS, PYTHONPATH=ROOT)

    def visit():
        visitor = http.client.HTTPConnection("127.0.0.1", site.port, timeout=20)
        try:
            visitor.request("GET", "/healthz")
            answer = visitor.getresponse()
            return answer.status, answer.read()[:17]
        except ConnectionError:
            return None

    with ExitStack() as crowd:
        for expected in ((503, b"This site is full"), None):
            for _ in range(12):
                crowd.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            assert visit() == expected
    eventually(lambda: visit() == (200, b"ok\n"))


def test_a_port_is_in_use_if_something_answers_there_though_it_can_be_bound(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        bound = SimpleNamespace(getsockname=lambda: ("0.0.0.0", other_program.getsockname()[1]))
        monkeypatch.setattr("socket.create_server", lambda *where, **how: nullcontext(bound))
        with pytest.raises(SystemExit, match="already in use"):
            runner.free_address(*bound.getsockname())


@pytest.fixture
def windows(monkeypatch, tmp_path):
    local = tmp_path / "AppData/Local"
    usual = local / "cheat-table/cheat-table"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("platform.system", lambda: "Windows")
    monkeypatch.setattr("platformdirs.user_data_dir", lambda name: str(usual))
    diverted = local / "Packages" / STORE / "LocalCache/Local/cheat-table/cheat-table"
    return {"usual": usual, "diverted": diverted, "home": tmp_path / ".cheat-table"}


@pytest.mark.parametrize(
    ("python", "was_in", "is_in"),
    [
        ("Python312", None, "usual"),
        ("Python312", "usual", "usual"),
        ("Python312", "diverted", "home"),
        ("Python312", "home", "home"),
        (STORE, None, "home"),
        (STORE, "usual", "home"),
        (STORE, "diverted", "home"),
    ],
)
def test_a_site_is_found_and_kept_out_of_the_stores_folder(windows, monkeypatch, python, was_in, is_in):
    monkeypatch.setattr("sys.base_prefix", python)
    if was_in:
        windows[was_in].mkdir(parents=True)
        (windows[was_in] / DATABASE).touch()
    assert environment.usual_folder() == windows[is_in]
    assert (windows[is_in] / DATABASE).exists() == bool(was_in)
