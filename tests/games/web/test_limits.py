import json
import re
from contextlib import ExitStack, suppress
from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client, RequestFactory
from django.utils import timezone
from limits import parse
from websockets.exceptions import ConnectionClosed

from benchmarks.servers import eventually
from games.models import Code, Player, Room, Table
from games.tasks import tidy
from games.web import crowding, limits
from tests.deals import make_deal
from tests.sockets import open_socket, read_until
from tests.tables import open_solo, send, table_at

pytestmark = pytest.mark.django_db

OPENINGS = [
    ("/play/", {}),
    ("/new/", {"opponents": ["duke", "sal"], "level": "easy"}),
    ("/friends/", {"name": "Ann", "seats": 4, "level": "easy"}),
    ("/daily/100/try/", {}),
    ("/rivals/duke/", {}),
    ("/venues/1/", {}),
]


@pytest.mark.parametrize(("path", "form"), OPENINGS)
def test_new_tables_are_limited_for_each_player(client, solo, monkeypatch, path, form):
    make_deal()
    monkeypatch.setattr(limits, "TABLES_A_PLAYER", parse("1 per hour"))
    open_solo(client)
    refused = client.post(path, form)
    assert (refused.status_code, "too many tables" in refused.text, Table.objects.count()) == (429, True, 2)
    assert Client().post(path, form).status_code == 302


@pytest.mark.parametrize(("path", "form"), [*OPENINGS, ("/tv/", {})])
def test_new_tables_are_limited_for_each_address(monkeypatch, path, form):
    make_deal()
    monkeypatch.setattr(limits, "TABLES_AN_ADDRESS", parse("1 per hour"))
    open_solo(Client())
    assert (Client().post(path, form).status_code, Player.objects.count()) == (429, 1)
    assert Client().post(path, form, REMOTE_ADDR="127.0.0.2").status_code == 302


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "counted_as"),
    [
        (0, "127.0.0.1", "192.0.2.9", "127.0.0.1"),
        (1, "127.0.0.1", "made up, 192.0.2.9", "192.0.2.9"),
        (2, "127.0.0.1", "made up, 192.0.2.9, 192.0.2.1", "192.0.2.9"),
        (1, "127.0.0.1", "2001:db8::5", "2001:db8::/64"),
        (1, "127.0.0.1", "192.0.2.9:4711", "192.0.2.9"),
        (1, "::ffff:172.18.0.2", "[2001:db8::5]:4711", "2001:db8::/64"),
        (1, "45.0.0.1", "192.0.2.9", "192.0.2.9"),
        (None, "45.0.0.1", "192.0.2.9", "45.0.0.1"),
        (None, "46.0.0.1", "192.0.2.9", "192.0.2.9"),
        (2, "127.0.0.1", "192.0.2.9, 45.0.0.1", "45.0.0.1"),
        (2, "127.0.0.1", "192.0.2.9, 46.0.0.1", "192.0.2.9"),
    ],
)
def test_an_address_is_the_one_that_our_own_proxy_saw(settings, proxies, peer, forwarded, counted_as):
    settings.PROXIES, settings.PROXIES_ASSUMED = 1 if proxies is None else proxies, proxies is None
    settings.TRUSTED_PROXIES = [ip_network("46.0.0.0/24")]
    request = RequestFactory().get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
    assert limits.address(request) == counted_as


def test_a_players_sockets_are_limited_and_a_closed_one_makes_room(site, client, solo):
    def is_let_in():
        with open_socket(site, solo, client) as another:
            return "Too many pages" not in another.recv(timeout=20)

    with ExitStack() as stack:
        pages = [stack.enter_context(open_socket(site, solo, client)) for _ in range(limits.MOST_SOCKETS)]
        assert all("Your hand" in page.recv(timeout=20) for page in pages)
        assert not is_let_in()
        pages[0].close()
        eventually(is_let_in)


def test_too_many_frames_are_refused_with_a_reason(site, client, solo):
    with open_socket(site, solo, client) as page:
        page.recv(timeout=20)
        for _ in range(2000):
            page.send("ping")
            if (answer := page.recv(timeout=20)) != "pong 4":
                break
        assert "Too many messages" in answer
        with pytest.raises(ConnectionClosed, match="4429"):
            page.recv(timeout=20)


def test_a_flood_is_cut_off_and_another_table_plays_on(site, client, solo):
    other = Client()
    calm = open_solo(other)
    with open_socket(site, solo, client) as flood, open_socket(site, calm, other) as page:
        with suppress(ConnectionClosed):
            for _ in range(20_000):
                flood.send('{"step": 99, "move": "let_go"}')
        page.send(json.dumps({"step": 0, "move": "play", "cards": calm.state.hands[0][:1], "claim": "A"}))
        read_until(page, "You claimed")
        with pytest.raises(ConnectionClosed):
            read_until(flood, "nothing says this")


def test_while_many_bots_are_late_games_go_on_and_no_new_one_is_dealt(client, solo, monkeypatch):
    def late_by(seconds):
        Table.objects.update(due_at=timezone.now() - timedelta(seconds=seconds))

    monkeypatch.setattr(crowding, "MANY", 2)
    make_deal()
    late_by(1)
    assert client.post("/play/").status_code == 302, "one late table is no crowd"
    for path, form in OPENINGS:
        late_by(1)
        answer = client.post(path, form)
        assert (answer.status_code, "Games in progress come first" in answer.text) == (429, True)
    assert Table.objects.count() == 2
    send(client, solo, "play", solo.state.hands[0][0])
    assert solo.moves.count() == 1
    late_by(3600)
    assert client.post("/play/").status_code == 302


@pytest.mark.parametrize("path", ["/daily/100/try/", "/rivals/duke/"])
def test_a_crowd_keeps_nobody_from_going_back_to_a_game(client, monkeypatch, path):
    make_deal()
    begun = client.post(path).url
    monkeypatch.setattr(crowding, "is_crowded", lambda: True)
    assert client.post(path).get("Location") == begun
    assert Client().post(path).status_code == 429


def test_a_crawler_creates_no_rows(family):
    def rows():
        return {model: model.objects.count() for model in apps.get_models()}

    make_deal()
    before = rows()
    waiting = ["/", "/admin/", "/robots.txt", family.table.get_absolute_url(), f"/tv/{family.code}/"]
    for path in waiting:
        html = Client().get(path, follow=True).text
        waiting += set(re.findall(r'(?:href|action)="(/(?!static/)[^"]*)"', html)).difference(waiting)
    assert len(waiting) > 12
    assert rows() == before


def test_the_nightly_tidy_removes_only_expired_sessions_and_forgotten_lobbies(family, solo):
    def open_lobby():
        return table_at(Client().post("/friends/", {"name": "Ann", "seats": 4, "level": "easy"}).url)

    forgotten = open_lobby()
    Room.objects.update(active_at=timezone.now() - timedelta(days=399))
    recent = open_lobby()
    Room.objects.filter(id=recent.id).update(active_at=timezone.now() - timedelta(days=6))
    Session.objects.create(session_key="old", session_data="{}", expire_date=timezone.now())
    sessions = Session.objects.count()
    tidy()
    assert set(Table.objects.all()) == {family.table, solo}
    assert set(Room.objects.all()) == {family.table.room, recent}
    assert Session.objects.count() == sessions - 1
    assert Code.objects.get(letters=forgotten.code).room is None


def test_a_new_secret_key_loses_no_games(client, solo, settings):
    settings.SECRET_KEY = "another"
    assert "Resume" in client.get("/").text
