import os

import pytest

from tests.servers import Site
from tests.tables import table_at


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI lets no test be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each test process already has its own DATA_DIR, so its database needs no suffix."""


@pytest.fixture
def solo(db, client):
    """A table of Cheat against three bots, opened by `client`."""
    return table_at(client.post("/play/").url)


@pytest.fixture
def start_site(transactional_db):
    """Starts the real one-process server on the test database, and afterwards checks that nothing went wrong in it."""
    started = []

    def start(**settings):
        started.append(Site(**settings))
        return started[-1].start()

    yield start
    for site in started:
        site.kill()
    for site in started:
        assert "Traceback" not in site.output()


@pytest.fixture
def site(start_site):
    return start_site()
