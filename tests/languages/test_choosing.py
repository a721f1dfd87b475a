import re

import pytest
from django.test import Client
from django.urls import reverse

from games.room import codes
from tests.forms import fill_in, submit
from tests.sockets import open_socket, read_until
from tests.tables import send

pytestmark = pytest.mark.django_db


def language_of(answer):
    return re.search(r'<html lang="([\w-]+)"', answer.text)[1]


@pytest.mark.parametrize(
    ("asked", "given"), [("es-MX,es;q=0.9", "es"), ("pt-PT", "pt-br"), ("ja,de;q=0.5", "de"), ("ja", "en"), ("", "en")]
)
def test_the_language_follows_the_browser(asked, given):
    assert language_of(Client(headers={"Accept-Language": asked}).get("/")) == given


def test_a_choice_is_remembered_and_an_open_page_keeps_its_own(solo, client):
    table = solo.get_absolute_url()
    assert fill_in(client, table, "/language/", language="de").url == table
    assert [language_of(client.get(path)) for path in ("/", table, "/nowhere/")] == ["de"] * 3
    polls = [client.get(f"{table}poll/", headers={"X-Language": code}).text for code in ("en", "de", "nonsense")]
    assert ["Your hand" in poll for poll in polls] == [True, False, False]
    assert "Log in" in client.get("/admin/login/").text


def test_the_tv_starts_in_the_hosts_language_and_then_has_its_own(lobby):
    def on_tv(query=""):
        return language_of(lobby.ann.get(f"/tv/{lobby.code}/{query}"))

    lobby.ann.get(lobby.table.get_absolute_url(), headers={"Accept-Language": "fr"})
    lobby.bob.get(lobby.table.get_absolute_url(), headers={"Accept-Language": "de"})
    assert [on_tv(), on_tv("?language=es"), on_tv()] == ["fr", "es", "es"]
    assert language_of(lobby.ann.get("/")) == "en"


def test_each_socket_gets_its_own_language_in_frames_and_refusals(site, family):
    def dial(client, language):
        return open_socket(site, family.table, client, f"socket/?language={language}")

    with dial(family.bob, "es") as bob, dial(family.cat, "en") as cat, dial(family.cat, "de") as cats_other_tab:
        for socket in (bob, cat, cats_other_tab):
            socket.recv(timeout=20)
        send(family.ann, family.table, "play", "AS")
        frames = [read_until(socket, 'id="call"') for socket in (bob, cat, cats_other_tab)]
        assert len({re.search(r'id="call".*?>(.*?)<', frame)[1] for frame in frames}) == 3
        for socket in (bob, cat):
            socket.send('{"step": 99, "move": "let_go"}')
        assert ["Too late" in read_until(socket, 'class="note"') for socket in (bob, cat)] == [False, True]


def test_each_lesson_has_an_address_in_each_language_for_search_engines(client):
    lesson = client.get("/fr/how-to-play/cheat/", headers={"Accept-Language": "de", "Host": "testserver"})
    assert language_of(lesson) == lesson["Content-Language"] == "fr"
    assert 'hreflang="pt-br" href="http://testserver/pt-br/how-to-play/cheat/"' in lesson.text
    assert "/es/how-to-play/palace/<" in client.get("/sitemap.xml").text
    assert language_of(client.get("/how-to-play/cheat/")) == "en"
    assert client.get("/xx/how-to-play/cheat/").status_code == 404


def test_no_code_holds_an_insult_in_these_languages():
    assert [code for code in codes.supply() if re.search("HDP|PTM|MRD|PD|KZ|WXR|KRL", code)] == []


def test_the_chooser_names_each_language_in_its_own_words(db, client):
    home = client.get("/", headers={"Accept-Language": "es"}).text
    assert re.findall(r'name="language"[^>]*>(.*?)<', home) == [
        "English",
        "Español",
        "Français",
        "Deutsch",
        "Português",
    ]


@pytest.mark.parametrize(
    "path",
    ["/join/", "/join/BCDF/?key=abc", "/daily/", "/circles/", "/how-to-play/bluff/", "/record/", "/nowhere/?a=1"],
)
def test_any_page_offers_the_choice_to_a_newcomer_and_comes_back_to_itself(path):
    visitor = Client(enforce_csrf_checks=True)
    assert fill_in(visitor, path, "/language/", language="de").url == path
    assert language_of(visitor.get(path)) == "de"


@pytest.mark.parametrize("path", ["/fr/how-to-play/cheat/", "/how-to-play/cheat/?language=fr"])
def test_a_choice_leaves_an_address_that_names_a_language(client, path):
    assert fill_in(client, path, "/language/", language="de").url == "/how-to-play/cheat/"


def test_an_error_page_that_is_drawn_without_its_request_offers_it_too():
    visitor = Client(enforce_csrf_checks=True)
    page = visitor.get(reverse("play_now"))
    assert page.status_code == 405
    assert submit(visitor, page, "/language/", language="fr").url == reverse("play_now")


def test_from_a_forms_answer_the_choice_goes_back_to_the_form():
    visitor = Client(enforce_csrf_checks=True)
    refusal = visitor.post(reverse("play_now"), headers={"Referer": "http://testserver/how-to-play/bluff/"})
    assert submit(visitor, refusal, "/language/", language="fr").url == "http://testserver/how-to-play/bluff/"
