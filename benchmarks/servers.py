"""Real processes for the benchmarks and the tests, on loopback only."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.request import ProxyHandler, build_opener

T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))

fetch = build_opener(ProxyHandler({})).open


def free_port() -> int:
    """It is left in TIME_WAIT. A server can still take it, but no other process is offered it while ours starts."""
    with socket.create_server(("127.0.0.1", 0)) as trial, socket.create_connection(trial.getsockname()):
        trial.accept()[0].close()
        return int(trial.getsockname()[1])


def find(program: str) -> str | None:
    """On PATH, or where Debian keeps PostgreSQL's programs and PgBouncer."""
    folders = [os.environ.get("PATH", ""), "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    return shutil.which(program, path=os.pathsep.join(folders))


def eventually(check: Callable[[], T], seconds: float = 30) -> T:
    """The first truthy answer. The limit only stops a hang."""
    give_up = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)
    return answer


def environment(**extra: object) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    return inherited | {name: str(value) for name, value in extra.items()}


class Process:
    user: str | None = None
    sudden_end = signal.SIGKILL

    def __init__(self, *command: object, **settings: object) -> None:
        self.command, self.settings = [str(word) for word in command], settings
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self) -> Self:
        self.process = subprocess.Popen(
            self.command,
            env=environment(PYTHONFAULTHANDLER=1, **self.settings),  # so that a crash leaves its stack in the log
            cwd=tempfile.gettempdir(),
            stdout=self.log,
            stderr=self.log,
            user=self.user,
        )
        eventually(self._has_started, 90)
        return self

    def is_ready(self) -> bool:
        return True

    def kill(self) -> None:
        if hasattr(self, "process"):
            self.process.send_signal(self.sudden_end)
            self.process.wait()

    def output(self) -> str:
        self.log.seek(0)
        return self.log.read()

    def _has_started(self) -> bool:
        assert self.process.poll() is None, self.output()
        try:
            return self.is_ready()
        except OSError:
            return False


class Site(Process):
    def __init__(self, *program: object, **settings: object) -> None:
        self.port = free_port()
        self.url, self.lan_url = f"http://127.0.0.1:{self.port}", f"http://lan.test:{self.port}"
        super().__init__(*(program or MANAGE), "--host", "127.0.0.1", "--port", self.port, **settings)

    def is_ready(self) -> bool:
        return bool(fetch(f"{self.url}/healthz", timeout=10).status == 200)


class Redis(Process):
    """It saves nothing, so it always starts empty."""

    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        super().__init__(find("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", "")

    def is_ready(self) -> bool:
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True


class Postgres(Process):
    user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
    sudden_end = signal.SIGQUIT  # a crash that takes its children with it

    def __init__(self) -> None:
        self.port, self.folder = free_port(), tempfile.TemporaryDirectory(prefix="cheat-table-postgres-")
        self.url = f"postgres://cheat@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder.name, self.user)
        self._run("initdb", "-D", self.folder.name, "-U", "cheat", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        super().__init__(find("postgres"), "-D", self.folder.name, "-h", "127.0.0.1", "-p", self.port, "-k", "")

    def is_ready(self) -> bool:
        return bool(self._run("pg_isready", "-h", "127.0.0.1", "-p", str(self.port), check=False).returncode == 0)

    def _run(self, program: str, *arguments: str, check: bool = True) -> Any:
        command = [str(find(program)), *arguments]
        return subprocess.run(command, user=self.user, cwd=self.folder.name, capture_output=True, check=check)


class PgBouncer(Process):
    """In transaction mode, handing out its connections in turn so that no client keeps the same one."""

    user = Postgres.user

    def __init__(self, postgres: Postgres) -> None:
        self.port, settings = free_port(), Path(postgres.folder.name, "pgbouncer.ini")
        self.url = f"postgres://cheat@127.0.0.1:{self.port}/postgres"
        settings.write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port} user=cheat\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 4\n"
        )
        super().__init__(find("pgbouncer"), settings)

    def is_ready(self) -> bool:
        socket.create_connection(("127.0.0.1", self.port)).close()
        return True
