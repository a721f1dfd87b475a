"""The files in deploy/club, run as systemd would run them, but under a temporary root and as the current user."""

import configparser
import getpass
import http.client
import os
import re
import shlex
import subprocess

import pytest
from websockets.sync.client import connect

from benchmarks.servers import MANAGE, ROOT, Process, Site, find, free_port
from tests.production.caddy import Caddy

PUBLIC = "https://cheat.example"


class Server:
    """Has the files where docs/hosting.md puts them."""

    def __init__(self, root):
        self.root, self.port, self.backups = root, free_port(), root / "var/lib/cheat-table/backups"
        self.write("opt/cheat-table/bin/cheat-table", f'#!/bin/sh\nexec {shlex.join(MANAGE)} "$@"\n')
        for file in (ROOT / "deploy/club").iterdir():
            text = re.sub(r"/(etc|opt|var)/", rf"{root}\g<0>", file.read_text().replace("8000", str(self.port)))
            become = f"runuser -u {getpass.getuser()} --" if os.geteuid() == 0 and find("runuser") else ""
            self.write(f"etc/{file.name}", text.replace("runuser -u cheat-table --", become))

    def write(self, path, text):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755 if file.name == "cheat-table" else 0o644)

    def service(self, name):
        """Its command line and its environment."""
        unit = configparser.ConfigParser()
        unit.read(self.root / f"etc/{name}.service")
        service = unit["Service"]
        with open(service["EnvironmentFile"]) as file:
            settings = dict(line.split("=", 1) for line in shlex.split(file.read(), comments=True))
        writable = self.root / "var/lib" / service["StateDirectory"]
        assert settings["DATA_DIR"] == str(writable), "systemd lets the site write nowhere else"
        writable.mkdir(parents=True, exist_ok=True)
        return shlex.split(service["ExecStart"]), settings | {"PATH": os.environ["PATH"]}

    def call(self, command, settings=None):
        bare = {"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin"}
        return subprocess.run(command, env=settings or bare, cwd="/", capture_output=True, text=True, timeout=120)


class Service(Process):
    is_ready = Site.is_ready

    def __init__(self, server):
        command, settings = server.service("cheat-table")
        self.url = f"http://127.0.0.1:{server.port}"
        super().__init__("env", "-i", *(f"{name}={value}" for name, value in settings.items()), *command)


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


def test_the_manual_installs_every_file_and_systemd_accepts_the_units(server):
    recipe = (ROOT / "docs/hosting.md").read_text().split("```")[1]
    installed = {file for word in recipe.split() if word.startswith("deploy/") for file in ROOT.glob(word)}
    assert installed == set((ROOT / "deploy/club").iterdir())
    if find("systemd-analyze"):
        units = [*server.root.glob("etc/*.service"), *server.root.glob("etc/*.timer")]
        verified = server.call(["systemd-analyze", "verify", *units])
        # A misspelt key is only a warning, and the machine's own units may have warnings too.
        assert (verified.returncode, "cheat-table" in verified.stderr) == (0, False), verified.stderr


def test_a_club_plays_through_caddy_and_gets_its_table_back_from_last_night(run, server):
    shipped = (server.root / "etc/Caddyfile").read_text()
    caddy, site = run(Caddy(shipped.replace("cheat.example", "{$DOMAIN}"), server.root)), run(Service(server))
    cookies = {}

    def headers():
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}

    def ask(path, form=None):
        connection = http.client.HTTPConnection("cheat.example")
        connection.sock = caddy.dial()
        sent = headers() | {"Origin": PUBLIC, "Content-Type": "application/x-www-form-urlencoded"}
        connection.request("POST" if form else "GET", path, form, sent)
        with connection.getresponse() as response:
            cookies.update(line.split(";")[0].split("=", 1) for line in response.headers.get_all("Set-Cookie", []))
            response.read()
        connection.close()
        return response

    def open_table():
        form = f"csrfmiddlewaretoken={cookies['csrftoken']}&name=Ann&seats=4&level=easy"
        return ask("/friends/", form).headers["Location"]

    def lobby(table):
        url = f"ws://cheat.example{table}socket/"
        with connect(url, sock=caddy.dial(), origin=PUBLIC, additional_headers=headers(), proxy=None) as screen:
            return screen.recv(timeout=20)

    assert ask("/").status == 200
    saved = open_table()
    assert f"{PUBLIC}/join/" in lobby(saved)

    server.backups.mkdir()
    earlier = [server.backups / f"nightly-2020-01-0{day}.backup" for day in range(1, 7)]
    other_kind = server.backups / "before-upgrade-from-schema-1.backup"
    for age, file in enumerate([other_kind, *earlier]):
        file.touch()
        os.utime(file, (age, age))
    backup = server.call(*server.service("cheat-table-backup"))
    assert backup.returncode == 0, backup.stderr
    *kept, last_night = sorted(server.backups.iterdir())
    assert kept == [other_kind, *earlier[-4:]]

    unsaved = open_table()
    assert "latest-extra.backup" in server.call(*server.service("cheat-table-backup")).stdout
    site.process.terminate()
    assert site.process.wait(30) == 0, site.output()
    restore = server.call([server.root / "etc/cheat-table", "restore", "--noinput", last_night])
    assert restore.returncode == 0, restore.stderr
    site.start()
    assert f"{PUBLIC}/join/" in lobby(saved)
    assert ask(unsaved).status == 404
    assert "Traceback" not in site.output()
