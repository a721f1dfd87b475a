"""Real processes for tests, on loopback only."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).resolve().parent.parent

fetch = build_opener(ProxyHandler({})).open


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


def need(program, how):
    found = shutil.which(program)
    if not found:
        pytest.skip(f"{program} is not on PATH. To get it: {how}")
    return found


def eventually(check, seconds=20):
    """The first truthy answer. The limit only stops a hung test."""
    give_up = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return answer


def environment(**extra):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    return inherited | {name: str(value) for name, value in extra.items()}


def manage(*arguments, **settings):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=120)


class Process:
    def __init__(self, *command, **settings):
        self.command, self.settings = command, settings
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            env=environment(**self.settings),
            cwd=tempfile.gettempdir(),
            stdout=self.log,
            stderr=self.log,
            start_new_session=True,
        )
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        self.log.seek(0)
        return self.log.read()


class Site(Process):
    def __init__(self, *program, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.lan_url = f"http://lan.test:{self.port}"
        program = program or (sys.executable, ROOT / "manage.py")
        super().__init__(*program, "--host", "127.0.0.1", "--port", str(self.port), **settings)

    def start(self):
        super().start()
        eventually(self.is_healthy, 90)
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.output()
        try:
            return fetch(f"{self.url}/healthz", timeout=5).status == 200
        except OSError:
            return False
