import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from games.models import Player, Table
from tests.positions import let_go, play, position
from tests.tables import fresh, open_solo, rig, send, table_at

pytestmark = pytest.mark.django_db


def opponents(table):
    return [(seat.name, seat.level) for seat in table.seated[1:]]


def test_play_now_deals_cheat_at_the_first_venue(client):
    solo = table_at(client.post("/play/").url)
    assert opponents(solo) == [("Duke", "venue-1"), ("Trixie", "venue-1"), ("Monty", "venue-1")]
    assert [len(hand) for hand in solo.state.hands] == [13] * 4


def test_looking_around_creates_nothing(client):
    for path in ("/", "/new/", "/how-to-play/cheat/"):
        assert client.get(path).status_code == 200
    assert "needs a button" in client.get("/play/").text
    assert [model.objects.count() for model in (Player, Session, Table)] == [0, 0, 0]


def test_the_cookie_lasts_400_days_and_is_renewed_on_a_visit(solo, client):
    expires = Session.objects.get().expire_date
    [cookie] = (cookie for name, cookie in client.get("/").cookies.items() if name.startswith("cheat_table"))
    assert (cookie["max-age"], cookie["httponly"]) == (400 * 24 * 3600, True)
    assert Session.objects.get().expire_date > expires


def test_a_new_game_keeps_the_old_one_and_home_offers_both(solo, client):
    second = open_solo(client)
    assert fresh(solo).state == solo.state != second.state
    home = client.get("/").text
    assert home.count(">Resume<") == 2
    assert home.index(second.id) < home.index(solo.id)
    assert "Resume" not in Client().get("/").text


def test_a_finished_game_is_not_offered(solo, client):
    rig(solo, position("AS", "2C", "3C", "4C", turn=3), play(3, "4C", "A"), let_go(1), let_go(2))
    send(client, solo, "let_go")
    assert "Resume" not in client.get("/").text


def test_new_game_sets_one_level_for_all(client):
    table = table_at(client.post("/new/", {"opponents": ["sal", "duke"], "level": "sharp", "sal": "easy"}).url)
    assert opponents(table) == [("Duke", "sharp"), ("Sal", "sharp")]


def test_new_game_sets_levels_one_by_one_and_remembers_them(client):
    choice = {"opponents": ["goldie", "sal"], "level": "each", "goldie": "easy", "sal": "sharp"}
    assert opponents(table_at(client.post("/new/", choice).url)) == [("Goldie", "easy"), ("Sal", "sharp")]
    form = client.get("/new/").context["form"]
    assert {name: form[name].value() for name in choice} == choice


def test_no_opponents_is_explained(client):
    assert "at least one opponent" in client.post("/new/", {"level": "easy"}).text
    assert not Table.objects.exists()


@pytest.mark.parametrize("path", ["/nowhere", "/how-to-play/poker/", "/table/%00/", f"/table/{'0' * 24}/"])
def test_a_missing_page_matches_the_site(client, path):
    response = client.get(path)
    assert (response.status_code, "Nothing on this table" in response.text) == (404, True)


def test_a_post_without_its_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/play/")
    assert (response.status_code, "cookies" in response.text) == (403, True)
