import http.client
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from urllib.error import HTTPError

import pytest
from redis import Redis
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks import servers
from benchmarks.servers import MANAGE, ROOT, Process, Site, environment, eventually, fetch, free_port
from games.web import limits
from tests.production.caddy import Caddy
from tests.servers import manage, need
from tests.visitors import Visitor

PUBLIC = "https://cheat.example"


@pytest.mark.first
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

    ann.open_solo(sites[0])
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


def health(site, path="/healthz/all"):
    try:
        return fetch(site.url + path, timeout=30).read().decode().strip()
    except HTTPError as refused:
        return f"{refused.code} {refused.read().decode().strip()}"


@contextmanager
def frozen(service):
    parent = service.process.pid
    os.kill(parent, signal.SIGSTOP)
    children = subprocess.run(["pgrep", "-P", str(parent)], capture_output=True).stdout.split()

    def tell(what):
        for pid in [*map(int, children), parent]:
            with suppress(ProcessLookupError):
                os.kill(pid, what)

    try:
        tell(signal.SIGSTOP)
        yield
    finally:
        tell(signal.SIGCONT)


def test_the_health_checks_name_what_is_frozen_or_stopped(run, postgres, redis, tmp_path):
    settings = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "DATA_DIR": tmp_path}
    site, beat = run(Site(*MANAGE, "web", **settings)), run(Process(*MANAGE, "beat", **settings))
    client = Redis.from_url(redis.url)
    eventually(lambda: client.keys("*heard:beat"))
    eventually(lambda: health(site) == "503 The workers are not running.")
    run(Process(*MANAGE, "worker", **settings))
    eventually(lambda: health(site) == "ok")
    beat.kill()
    client.delete(*client.keys("*heard:*"), "celery")  # in place of waiting out the silence
    eventually(lambda: health(site) == "503 Beat is not running.")

    def connections():
        listed = subprocess.run(["pgrep", "-P", str(postgres.process.pid)], capture_output=True)
        return len(listed.stdout.split())

    before = connections()
    for service, name in ((postgres, "database"), (redis, "broker")):
        with frozen(service), ThreadPoolExecutor(10) as askers:
            answers = set(askers.map(lambda _: health(site, "/healthz"), range(40)))
        assert answers == {f"503 The {name} does not answer."}
        eventually(lambda: health(site, "/healthz") == "ok")
    assert connections() <= before + 3, "the pool did not fill up"


USE_REDIS = """
import asyncio
from channels.layers import get_channel_layer
from django.core.cache import cache
from config.celery import app
from games.web import limits

for use in (
    lambda: app.connection_for_write().ensure_connection(max_retries=0),
    lambda: asyncio.run(get_channel_layer().group_send("table", {})),
    lambda: cache.get("key"),
    lambda: limits.limiter().hit(limits.REACTIONS, "ann"),
):
    try:
        use()
        print("trusted")
    except Exception as error:
        print("refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


def test_every_user_of_redis_checks_its_certificate(run, tmp_path):
    need("redis-server", "sudo apt install redis-server (Debian), or brew install redis (macOS)")
    key, certificate, port = tmp_path / "key.pem", tmp_path / "redis.pem", free_port()
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    redis = servers.Redis()
    redis.command += f"--tls-port {port} --tls-auth-clients no".split()
    redis.command += ["--tls-cert-file", str(certificate), "--tls-key-file", str(key)]
    run(redis)
    for address, verdict in [
        (f"127.0.0.1:{port}/0", "refused"),
        (f"127.0.0.1:{port}/0?ssl_ca_certs={certificate}", "trusted"),
        (f"localhost:{port}/0?ssl_ca_certs={certificate}", "refused"),  # it is for another name
    ]:
        ran = manage("shell", "-v", "0", "-c", USE_REDIS, REDIS_URL=f"rediss://{address}")
        assert ran.stdout.splitlines() == [verdict] * 4, ran.stderr


def test_behind_a_cdn_and_the_shipped_caddyfile(run, tmp_path):
    site = run(Site(*MANAGE, SITE_URL=PUBLIC + "/", PROXIES=2, DATA_DIR=tmp_path))
    shipped = (ROOT / "deploy/Caddyfile").read_text().replace("web 8000", f"127.0.0.1 {site.port}")
    caddy = run(Caddy(shipped, tmp_path, TRUSTED_PROXIES="127.0.0.1/32"))
    assert "PROXIES: ${PROXIES:-1}" in (ROOT / "deploy/compose.yaml").read_text()

    def ask(path, method="GET", body=None, direct=False, **headers):
        proxied = {"Host": "cheat.example"} | ({"X-Forwarded-Proto": "https"} if direct else {})
        connection = http.client.HTTPConnection("127.0.0.1", site.port)
        if not direct:
            connection.sock = caddy.dial()
        connection.request(
            method, path, body, proxied | {name.replace("_", "-"): text for name, text in headers.items()}
        )
        response = connection.getresponse()
        return response, response.read()

    elsewhere, why = ask("/", direct=True, Host="elsewhere.example")
    assert (elsewhere.status, b"SITE_URL" in why) == (400, True)
    assert ask("/", direct=True, Host=f"127.0.0.1:{site.port}")[0].status == 200
    assert ask("/", direct=True, X_Forwarded_Proto="http")[0].headers["Location"] == PUBLIC + "/"
    eventually(lambda: ask("/healthz/all", direct=True, Host="any.example", X_Forwarded_Proto="http")[1] == b"ok\n")
    for _ in range(limits.WRONG_CODES.amount):
        ask("/join/AAAA/", X_Forwarded_For="203.0.113.1")
    forwarded = ["203.0.113.1", "203.0.113.2, 203.0.113.1", "203.0.113.2"]  # the guesser, in disguise, and another
    assert [ask("/join/AAAA/", X_Forwarded_For=chain)[0].status for chain in forwarded] == [429, 429, 404]
    caddy.kill()
    caddy = run(Caddy(shipped, tmp_path, TRUSTED_PROXIES=""))
    assert ask("/join/AAAA/", X_Forwarded_For="203.0.113.1")[0].status == 404, "with no ranges, nobody is believed"

    home, html = ask("/")
    assert "script-src 'self';" in home.headers["Content-Security-Policy"]

    [style] = re.findall(r"/static/bundles/base\.[0-9a-f]{12}\.css", html.decode())
    static = ask(style, Accept_Encoding="gzip")[0]
    assert (static.headers["Content-Encoding"], "immutable" in static.headers["Cache-Control"]) == ("gzip", True)

    token = re.match(r"csrftoken=(\w+)", home.headers["Set-Cookie"])[1]
    form = {"Content_Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={token}", "Origin": PUBLIC}
    opened = ask("/friends/", "POST", f"csrfmiddlewaretoken={token}&name=Ann&seats=4&level=easy", **form)[0]
    assert "Secure" in opened.headers["Set-Cookie"]
    url = f"ws://cheat.example{opened.headers['Location']}socket/"
    options = {"additional_headers": {"Cookie": opened.headers["Set-Cookie"].split(";")[0]}, "proxy": None}
    with connect(url, sock=caddy.dial(), origin=PUBLIC, **options) as table:
        assert f"{PUBLIC}/join/" in table.recv(timeout=20)
    with pytest.raises(InvalidStatus), connect(url, sock=caddy.dial(), origin=site.url, **options):
        pass
