import pytest

from benchmarks.servers import PgBouncer, Postgres, Redis
from tests.servers import need


@pytest.fixture
def run():
    """Starts processes, and ends them after the test."""
    started = []

    def start(process):
        started.append(process)
        return process.start()

    yield start
    for process in reversed(started):
        process.kill()


@pytest.fixture
def postgres(run):
    need("postgres", "sudo apt install postgresql (Debian), or brew install postgresql (macOS)")
    return run(Postgres())


@pytest.fixture
def redis(run):
    need("redis-server", "sudo apt install redis-server (Debian), or brew install redis (macOS)")
    return run(Redis())


@pytest.fixture
def pgbouncer(run, postgres):
    need("pgbouncer", "sudo apt install pgbouncer (Debian), or brew install pgbouncer (macOS)")
    return run(PgBouncer(postgres))
