import os
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.test import Client

from benchmarks.servers import Site
from games.web import limits
from server import catalogs
from tests.deals import week_of_deals
from tests.positions import position
from tests.tables import act, arrive, open_solo, rig, table_at


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI lets no test be skipped: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)
@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session):
    """After pytest-django has put the tests in its own order."""
    session.items.sort(key=lambda item: not item.get_closest_marker("first"))


def pytest_collection_modifyitems(config, items):
    """Slow tests run only when files or folders are named, or when -m asks for them."""
    for item in items:
        if "start_site" in item.fixturenames:
            item.add_marker("server")
    if config.args_source != config.ArgsSource.ARGS and "slow" not in config.option.markexpr:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(scope="session", autouse=True)
def translations():
    """Compiled as a server does when it starts."""
    catalogs.compile_all(settings.BASE_DIR / "translations", settings.LOCALE_PATHS[0])


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each test process already has its own DATA_DIR, so its database needs no suffix."""


@pytest.fixture
def solo(db, client):
    """A table of Cheat against three bots, opened by `client`."""
    return open_solo(client)


@pytest.fixture
def lobby(db):
    """Ann has opened a table of four, and Bob and Cat have joined."""
    ann = Client()
    table = table_at(ann.post("/friends/", {"name": "Ann", "seats": 4, "level": "normal"}).url)
    return SimpleNamespace(table=table, code=table.code, ann=ann, bob=arrive(table, "Bob"), cat=arrive(table, "Cat"))


@pytest.fixture
def family(lobby):
    """Their game has started, with Duke in the fourth seat and Ann to play."""
    act(lobby.ann, lobby.table, "start")
    lobby.table = rig(lobby.table, position("AS 5S 7H", "2C 6C 9C", "3D 9D TD", "4H JH QH"))
    return lobby


@pytest.fixture(autouse=True)
def no_earlier_limits():
    limits.limiter.cache_clear()
    limits.spare_limiter.cache_clear()


@pytest.fixture
def start_site(transactional_db):
    """Starts the real one-process server on the test database, and afterwards checks that nothing went wrong in it."""
    started = []
    week_of_deals()  # or each server would spend its first seconds screening

    def start(*program, **settings):
        started.append(Site(*program, **settings))
        return started[-1].start()

    yield start
    for site in started:
        print(f"{site.url}, exit status {site.process.poll()}:", site.output())  # shown if the test failed
        site.kill()
    for site in started:
        assert "Traceback" not in site.output()
        assert "Fatal Python error" not in site.output()


@pytest.fixture
def site(start_site):
    return start_site()
