import http.client
import re
import subprocess
import sys
from contextlib import ExitStack
from urllib.error import HTTPError

import pytest
from redis import Redis
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.servers import MANAGE, ROOT, Site, environment, fetch
from games.web import limits
from tests.servers import manage
from tests.visitors import Visitor

PUBLIC = "https://cheat.example"


def test_the_races_and_the_queries_hold_on_postgresql(postgres):
    files = ["games/room", "games/web", "accounts", "daily", "duels", "circles"]
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "-m", "not server", *(f"tests/{name}" for name in files)]
    command += ["--ignore", "tests/games/room/test_any_order.py"]  # slow, and it makes one request at a time
    settings = environment(TEST_DATABASE_URL=postgres.url)
    ran = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout


def test_limits_hold_across_processes(run, postgres, redis, tmp_path):
    settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "DATA_DIR": tmp_path}
    sites, ann = [run(Site(*MANAGE, "web", **settings)) for _ in range(2)], Visitor()
    statuses = []
    for guess in range(limits.WRONG_CODES.amount + 1):
        with pytest.raises(HTTPError) as refused:
            fetch(f"{sites[guess % 2].url}/join/AAAA/")
        statuses.append(refused.value.code)
    assert statuses == [404] * limits.WRONG_CODES.amount + [429]

    ann.post(sites[0], "/play/")
    path, cookie = ann.url.removeprefix(sites[0].url), {"Cookie": f"cheat_table={ann.cookie()}"}
    with ExitStack() as stack:
        for number in range(limits.MOST_SOCKETS + 1):
            url = f"ws://127.0.0.1:{sites[number % 2].port}{path}socket/"
            first = stack.enter_context(connect(url, additional_headers=cookie, proxy=None)).recv(timeout=20)
            assert ("Too many pages" in first) == (number == limits.MOST_SOCKETS)

        with Redis.from_url(redis.url) as client:
            assert client.info("clients")["connected_clients"] < limits.MOST_SOCKETS, "not one for each socket"

    redis.kill()
    with pytest.raises(HTTPError, match="503"):
        fetch(f"{sites[0].url}/healthz")
    assert "Your hand" in ann.get(sites[1].url + path)

    postgres.kill()
    with pytest.raises(HTTPError, match="503") as refused:
        ann.get(sites[1].url)
    assert "database is not answering" in refused.value.read().decode()


def test_check_deploy_is_clean():
    ran = manage("check", "--deploy", "--fail-level", "WARNING", SITE_URL=PUBLIC)
    assert ran.returncode == 0, ran.stderr


def test_behind_an_https_proxy(run, tmp_path):
    site = run(Site(*MANAGE, SITE_URL=PUBLIC + "/", DATA_DIR=tmp_path))

    def ask(path, method="GET", body=None, **headers):
        proxied = {"Host": "cheat.example", "X-Forwarded-Proto": "https"}
        connection = http.client.HTTPConnection("127.0.0.1", site.port)
        connection.request(
            method, path, body, proxied | {name.replace("_", "-"): text for name, text in headers.items()}
        )
        response = connection.getresponse()
        return response, response.read()

    elsewhere, why = ask("/", Host="elsewhere.example")
    assert (elsewhere.status, b"SITE_URL" in why) == (400, True)
    assert ask("/", Host=f"127.0.0.1:{site.port}")[0].status == 200
    assert ask("/", X_Forwarded_Proto="http")[0].headers["Location"] == PUBLIC + "/"
    home, html = ask("/")
    assert "script-src 'self';" in home.headers["Content-Security-Policy"]

    [style] = re.findall(r"/static/css/card\.[0-9a-f]{12}\.css", html.decode())
    static = ask(style, Accept_Encoding="gzip")[0]
    assert (static.headers["Content-Encoding"], "immutable" in static.headers["Cache-Control"]) == ("gzip", True)

    token = re.match(r"csrftoken=(\w+)", home.headers["Set-Cookie"])[1]
    form = {"Content_Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={token}", "Origin": PUBLIC}
    opened = ask("/friends/", "POST", f"csrfmiddlewaretoken={token}&name=Ann&seats=4&level=easy", **form)[0]
    assert "Secure" in opened.headers["Set-Cookie"]
    url = f"ws://127.0.0.1:{site.port}{opened.headers['Location']}socket/"
    options = {"additional_headers": {"Cookie": opened.headers["Set-Cookie"].split(";")[0]}, "proxy": None}
    with connect(url, origin=PUBLIC, **options) as socket:
        assert f"{PUBLIC}/join/" in socket.recv(timeout=20)
    with pytest.raises(InvalidStatus), connect(url, origin=site.url, **options):
        pass
