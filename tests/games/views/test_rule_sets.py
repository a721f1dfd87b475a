import json
import sqlite3
from contextlib import closing
from importlib import import_module
from urllib.parse import quote

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from msgspec.structs import replace

from accounts import personal_data
from benchmarks.servers import ROOT
from games import rules
from games.models import Player, RuleSet, Table
from games.rules.options import USUAL_POWERS
from games.table import rule_sets
from games.views import rule_links
from games.views.forms import NewGameForm
from tests.forms import fill_in
from tests.servers import manage
from tests.tables import act, arrive, finish, room_of, shown, table_at

pytestmark = pytest.mark.django_db

SUNDAY = {"game": "palace", "palace_way": "common", "palace_down": "2", "rules_name": "Sunday"}
OPTIONS = rules.options_for("palace", rules.GAMES["palace"].WAYS["common"].chosen | {"down": 2})
TOKEN = rule_links.token(RuleSet(game="palace", name="Sunday", options=OPTIONS))


def remember(client, **form):
    return client.post("/new/", SUNDAY | {"remember": ""} | form, follow=True)


def kept():
    return [(named.name, named.options.down) for named in RuleSet.objects.all()]


def test_remembering_keeps_the_form_and_offers_the_set_with_its_link(client):
    form = remember(client, opponents=["sal"], level="sharp").context["form"]
    assert [form[name].value() for name in ("opponents", "level", "palace_down")] == [["sal"], "sharp", "2"]
    assert form["palace_way"].value() == f"set-{RuleSet.objects.get().id}"
    assert f"/rules/{TOKEN}" in client.get("/new/").text
    assert "Sunday" not in Client().get("/new/").text
    assert not Table.objects.exists()


def test_a_name_used_again_replaces_its_rules_and_a_missing_one_is_asked_for(client):
    remember(client)
    remember(client, rules_name="  sunday ", palace_down="4")
    assert "Type a name" in remember(client, rules_name="").text
    assert kept() == [("Sunday", 4)]


def test_only_its_owner_can_forget_a_set(client):
    remember(client)
    forget = {"forget": f"set-{RuleSet.objects.get().id}"}
    Client().post("/new/", forget)
    assert kept() == [("Sunday", 2)]
    page = client.post("/new/", forget, follow=True)
    assert (kept(), "<bdi>Sunday</bdi> is forgotten." in page.text) == ([], True)
    for _ in range(2):
        client.post("/new/", {"restore": page.context["form"].initial["forgotten_token"]})
    assert kept() == [("Sunday", 2)]


def test_remembering_ends_on_a_page_that_back_can_return_to(client):
    assert remember(client).redirect_chain == [("/new/", 302)]


def test_a_set_cannot_pass_for_one_of_the_ways(client):
    assert "has that name already" in remember(client, rules_name="standard").text


def test_a_host_can_take_their_own_name_off_the_rules(client):
    table = table_at(client.post("/friends/", {"name": "Ann", "rules_name": "Oops"}).url)
    client.post(table.get_absolute_url() + "rules/", {"cheat_way": "classic"})
    assert room_of(table).rules_name == ""


def test_the_name_of_a_forgotten_set_goes_with_delete(client):
    table = table_at(client.post("/friends/", SUNDAY | {"name": "Ann"}).url)
    player = RuleSet.objects.get().player
    arrive(table, "Bob")
    RuleSet.objects.all().delete()
    personal_data.delete(player)
    assert room_of(table).rules_name == ""


def test_there_is_a_limit(client, monkeypatch):
    monkeypatch.setattr(rule_sets, "MOST_SETS", 1)
    remember(client)
    assert "Forget one first" in remember(client, rules_name="Monday").text
    assert kept() == [("Sunday", 2)]


def test_a_name_stays_text_and_stays_with_its_table(client):
    name = '<img src=x>"'
    table = table_at(client.post("/friends/", SUNDAY | {"name": "Ann", "rules_name": name}).url)
    act(client, table, "start")
    pages = [table.get_absolute_url(), table.get_absolute_url() + "how-to-play/", "/new/"]
    for path in (*pages, rule_links.path(RuleSet.objects.get())):
        page = client.get(path).text
        assert ("&lt;img src=x&gt;" in page, "<img src=x" in page) == (True, False), path


def test_play_again_keeps_the_name_and_changed_rules_lose_it(client):
    table = finish(table_at(client.post("/new/", SUNDAY | {"opponents": ["sal"]}).url))
    assert table_at(client.post(table.get_absolute_url() + "again/").url).rules_name == "Sunday"
    changed = {"game": "palace", "palace_way": f"set-{RuleSet.objects.get().id}", "palace_down": 1, "opponents": "sal"}
    assert ">House rules<" in shown(client, table_at(client.post("/new/", changed).url))
    assert kept() == [("Sunday", 2)]


@pytest.mark.parametrize("stuck_on", ["", ".", ").", "/", "”", "_", "!\n", " thanks", "'s"])
def test_a_link_opens_for_anyone_and_stores_nothing(client, stuck_on):
    assert "Sunday" in client.get(f"/rules/{TOKEN}{quote(stuck_on)}").text
    for page in ("/new/", "/friends/"):
        form = client.get(page, {"rules": TOKEN + stuck_on}).context["form"]
        assert [form[name].value() for name in ("game", "palace_way", "palace_down")] == ["palace", "link", "2"]
    assert [model.objects.count() for model in (Player, Session, RuleSet)] == [0, 0, 0]


def test_playing_a_link_remembers_it_beside_a_set_of_the_same_name(client):
    remember(client, palace_down="4")
    for _ in range(2):
        opened = client.post(f"/friends/?rules={TOKEN}", {"name": "Bob", "game": "palace", "palace_way": "link"})
    assert table_at(opened.url).options == OPTIONS
    assert kept() == [("Sunday", 4), ("Sunday 2", 2)]


def test_a_damaged_link_gets_a_plain_message(client):
    unplayable = RuleSet(game="palace", name="Big", options=replace(OPTIONS, down=99))
    nameless = RuleSet(game="palace", name=" ", options=OPTIONS)
    made_up = map(rule_links.token, (unplayable, nameless))
    for token in ("", TOKEN[:-1], TOKEN[:40], TOKEN[1:], TOKEN.lower(), TOKEN * 20, "%00", "0" * 8, *made_up):
        page = client.get(f"/rules/{token}")
        assert (page.status_code, "This link is damaged" in page.text) == (404, True)
        assert "is damaged" in client.get(f"/new/?rules={token}").text


def test_sets_merge_on_sign_in_are_in_the_download_and_go_with_delete(client):
    player = Player.objects.create(user=User.objects.create_user("ann", password="a long password"))
    player.rule_sets.create(game="palace", name="Sunday", options=replace(OPTIONS, down=4))
    table = table_at(client.post("/friends/", SUNDAY | {"name": "Ann"}).url)
    arrive(table, "Bob")
    fill_in(client, "/account/sign-in/", username="ann", password="a long password")
    listed = personal_data.export(player)["rule_sets"]
    assert [(one["name"], one["options"]["down"]) for one in listed] == [("Sunday", 4), ("Sunday 2", 2)]
    personal_data.delete(player)
    assert (kept(), room_of(table).rules_name) == ([], "")


OLD_SETUP = {
    "game": "palace",
    "opponents": ["sal"],
    "level": "sharp",
    "cheat_calls": "shout",
    "palace_down": "4",
    "palace_powers": "own",
    "cheathead_powers": "two_ten",
} | {f"power_{rank}": {"5": "skip", "7": "low"}.get(rank, "none") for rank in "A23456789TJQKX"}


@pytest.mark.parametrize(
    ("preset", "powers"),
    [
        ("ours", USUAL_POWERS),
        ("two_ten", {"2": "reset", "T": "burn"}),
        ("seven_low", USUAL_POWERS | {"7": "low", "8": "invisible"}),
        ("own", {"5": "skip", "7": "low"}),
    ],
)
def test_a_set_up_from_the_form_of_dropdowns_is_the_same_game(preset, powers):
    migration = import_module("games.migrations.0007_magic_in_last_setup")
    drawn = NewGameForm(initial=migration.rewritten(OLD_SETUP | {"palace_powers": preset}))
    sent = NewGameForm({field.name: field.value() for field in drawn})
    assert sent.is_valid()
    assert sent.options == rules.options_for("palace", {"down": 4, "powers": powers})
    assert (sent.chosen_opponents(), sent.cleaned_data["cheat_calls"]) == ({"sal": "sharp"}, "shout")


def test_a_stored_set_up_is_migrated(tmp_path):
    with closing(sqlite3.connect(tmp_path / "cheat-table.sqlite3")) as database:
        database.executescript((ROOT / "tests/stored/format-1.sql").read_text())
        database.execute("UPDATE games_player SET last_setup = ?", [json.dumps(OLD_SETUP)])
        database.commit()
    listing = "print({player.last_setup['palace_powers'] for player in Player.objects.all()})"
    assert manage("shell", "-v0", "-c", listing, DATA_DIR=tmp_path).stdout.strip() == "{'5:skip 7:low'}"
