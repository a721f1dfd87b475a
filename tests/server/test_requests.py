"""Requests that are ordinary, though not quite what a browser on the same network would send."""

import re
import resource
from urllib.error import HTTPError

import pytest
from django.test import Client

from benchmarks.servers import Site
from tests.visitors import Visitor

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"


@pytest.mark.slow
def test_two_copies_on_one_host_keep_their_own_games(site, tmp_path):
    other, ann = Site(DATA_DIR=tmp_path).start(), Visitor()
    try:
        ann.open_solo(site)
        assert "Resume" not in ann.get(other.url)
        assert "Resume" in ann.get(site.url)
        token = ann.cookie("csrftoken")
        ann.open_solo(other)
        ann.post(other, "/account/sign-up/", username="ann", password1="seven of hearts", password2="seven of hearts")
        assert [ann.get(copy.url).count(">Resume<") for copy in (site, other)] == [1, 1]
        assert ann.cookie("csrftoken") == token, "or the first copy's open pages would go stale"
    finally:
        other.kill()


def test_a_cookie_works_under_its_released_name_and_on_another_port(client, solo):
    [key] = (cookie.value for name, cookie in client.cookies.items() if name.startswith("cheat_table"))
    assert "Resume" in client.get("/", headers={"Host": "testserver:8001"}).text
    released = Client()
    released.cookies.load({"cheat_table": key, "cheat_table_00000000": "anothercopys", "sessionid": "anothersites"})
    response = released.get("/")
    assert "Resume" in response.text
    assert not {"cheat_table", "cheat_table_00000000", "sessionid"} & set(response.cookies)


def through_a_tunnel(**headers):
    client = Client(enforce_csrf_checks=True, headers={"Host": "abc.tunnel.example"} | headers)
    token = client.get("/").cookies["csrftoken"].value

    def post(origin):
        form = {"csrfmiddlewaretoken": token, "name": "Ann"}
        return client.post("/friends/", form, follow=True, headers={"Origin": origin})

    return post


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "https"}, {"X-Forwarded-Host": "elsewhere.example"}])
def test_an_https_tunnel_needs_no_setting(headers):
    post = through_a_tunnel(**headers)
    assert 'value="https://abc.tunnel.example/join/' in post("https://abc.tunnel.example").text
    for origin in ("https://elsewhere.example", "https://abc.tunnel.example.elsewhere.example", "null"):
        assert post(origin).status_code == 403


def test_a_proxy_that_changes_the_host_is_told_which_setting_it_needs():
    refused = through_a_tunnel(Host="localhost:8000")("https://abc.tunnel.example")
    assert ("SITE_URL" in refused.text, "cookies" in refused.text) == (True, False)


@pytest.mark.parametrize("path", ["/", "/play/", "/admin/login/", "/nowhere/"])
@pytest.mark.parametrize("charset", ["iso-8859-1", "utf-16", "hex"])
def test_a_form_in_another_charset_is_refused_with_the_reason(path, charset):
    response = Client(enforce_csrf_checks=True).generic("POST", path, b"name=Zo%EB", f"{FORM}; charset={charset}")
    assert (response.status_code, "UTF-8" in response.text) == (400, True)


def test_utf8_is_accepted_in_any_spelling(client):
    assert client.generic("POST", "/friends/", b"name=Ann", f"{FORM}; charset=UTF8").status_code == 302


@pytest.mark.slow
def test_with_the_disk_full_home_opens_and_a_new_game_says_why_it_cannot(tmp_path):
    site, ann = Site(DATA_DIR=tmp_path).start(), Visitor()
    try:
        ann.open_solo(site)
        # No file can grow past this, which leaves room for the log.
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (16_000, 16_000))
        assert "Resume" in ann.get(site.url)
        for visitor in (ann, Visitor()):
            with pytest.raises(HTTPError, match="503") as refused:
                visitor.open_solo(site)
            assert "disk is full" in refused.value.read().decode()
        assert re.search(r"WARNING.*/: the disk is full", site.output())
    finally:
        site.kill()
