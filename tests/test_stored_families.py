"""Family tables in every state, as an earlier version stored them, open and play on. Only HTTP is used to look."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from html import unescape
from pathlib import Path

import pytest

from benchmarks.servers import Site
from tests.plain_browser import Browser, play_out, text_of

DUMP = Path(__file__).parent / "stored" / "format-1-families.sql"
SHOWN = json.loads(DUMP.with_suffix(".json").read_text())
STORIES = SHOWN["stories"]
DESERTED = "everyone left"  # its bots play on as soon as anyone looks


def load(path):
    """As if the dump had been made just now. Whoever was present stays so, although nothing here pings."""
    now = datetime.now(UTC)
    age = now - datetime.fromisoformat(SHOWN["made_at"])
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(DUMP.read_text())
        database.create_function("later", 1, lambda then: then and str(datetime.fromisoformat(then) + age))
        times = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.type = 'datetime'"
        for table, column in database.execute(times).fetchall():
            database.execute(f"UPDATE {table} SET {column} = later({column})")
        until = str(now.replace(tzinfo=None) + timedelta(minutes=10))
        database.execute("UPDATE games_seat SET here_until = ? WHERE here_until IS NOT NULL", [until])


class Families:
    def __init__(self, site):
        self.site = site
        self.browsers = {
            (title, who): Browser(site, browser["session"])
            for title, story in STORIES.items()
            for who, browser in story["browsers"].items()
        }

    def at(self, title, who):
        return self.browsers[title, who].look(latest(title))

    def host_presses(self, title, label):
        """With everyone present. Someone stands in for a host who has kept the table waiting."""
        seen = latest(title)["seen"]
        people = [who for who in seen if seen[who]["seat"] is not None]
        for who in people:
            self.at(title, who)
        offered = [browser for who in people if (browser := self.at(title, who)).button(label) is not None]
        assert offered, (title, label)
        offered[0].press(label)

    def stranger(self):
        return Browser(self.site)


def latest(title):
    return STORIES[title]["tables"][-1]


def every_table():
    return [(title, table) for title, story in STORIES.items() for table in story["tables"]]


def may_rejoin(title, who):
    return STORIES[title]["browsers"][who]["may_rejoin"]


def shows_no_card_but(browser, table, own, where):
    assert set(browser.hand) <= set(own), where
    for card, name in table.get("hidden", {}).items():
        assert card in own or not (name in browser.page or f'"{card}"' in browser.page), (where, card)


def past_games_are_the_same(families):
    for (title, who), browser in families.browsers.items():
        listed = set(re.findall(r"/table/(\w{24})/", browser.open("/games/").page))
        assert sorted(listed) == STORIES[title]["browsers"][who]["past"], (title, who)
    assert "annie" in families.browsers["signed in", "Ann"].open("/account/").page


def addresses_show_what_they_showed(families):
    stranger = families.stranger()
    for title, table in every_table():
        assert not stranger.look(table).at_table, title
        shows_no_card_but(stranger, table, [], title)
        assert stranger.look(table, "record.json").status != 200 or stranger.at_join_page, title
        for who, seen in table["seen"].items():
            browser, where = families.browsers[title, who].look(table), (title, who, table["id"])
            sent_to_join = may_rejoin(title, who) and browser.at_join_page
            assert browser.at_table or sent_to_join or not seen["opens"], where
            if title == DESERTED:
                continue
            led_to = latest(title) if sent_to_join else table
            shows_no_card_but(browser, led_to, led_to["seen"][who]["hand"], where)
            if sent_to_join or not seen["opens"]:
                continue
            assert browser.hand == seen["hand"], where
            notices = re.findall(r'class="logged-notice">(.*?)</p>', browser.look(table, "log/").page, re.S)
            assert list(map(unescape, notices)) == seen["notices"], where
            assert (browser.look(table, "record.json").status == 200) == seen["record"], where
            if seen["record"]:
                assert json.loads(browser.page) == table["record"], where


def results_have_the_same_names_and_wins(families):
    for title, table in every_table():
        if "wins" in table:
            wins, expected = families.at(title, "Ann").wins, table["wins"]
            if title == "stand-in won":
                assert wins["Bob"] in (0, 1)
                wins["Bob"] = 1
            assert wins == expected, title


def codes_lead_to_the_same_tables(families):
    for title, table in every_table():
        if code := table["code"]:
            assert families.stranger().open(f"/join/{code}/").at_join_page, title
            if not table["locked"]:
                tv = families.stranger().open(f"/tv/{code}/")
                assert tv.status == 200, title
                if title != DESERTED:
                    shows_no_card_but(tv, table, [], title)
            for who, seen in table["seen"].items():
                if seen["seat"] is not None and not may_rejoin(title, who):
                    path = families.at(title, who).path
                    assert families.browsers[title, who].open(f"/join/{code}/").path == path, (title, who)
    assert families.browsers["lost its code", "Ann"].open(f"/join/{latest('took a code')['code']}/").at_join_page


def doors_are_as_they_were(families):
    for title in ("guests", "chain"):
        watcher = families.at(title, "Wes")
        assert watcher.at_table, title
        assert not watcher.move(), title
    kept_out = [(title, families.browsers[title, who]) for title, who in (("removed", "Cat"), ("guests", "Rem"))]
    for title, browser in (*kept_out, ("locked", families.stranger())):
        for wish in ("", "watch"):
            browser.open(f"/join/{latest(title)['code']}/", name="Kim", wish=wish)
            assert not browser.look(latest(title)).at_table, title
    assert families.stranger().open(f"/join/{latest('tv')['code']}/", name="Kim").press("Start game").hand


def requests_can_be_approved(families):
    title = "asks for a bot's seat"
    families.host_presses(title, "Approve")
    assert families.at(title, "Eve").hand == ["3S", "6H"]

    title = "asks for the next game"
    families.host_presses(title, "Approve")
    play_out(families.at(title, "Ann"), families.at(title, "Bob")).press("Play again")
    assert families.browsers[title, "Eve"].look(latest(title), "onward/").hand

    families.host_presses("guests", "Approve")  # Cat has agreed, and Bob has not
    assert families.at("guests", "Cat again").hand == latest("guests")["seen"]["Cat"]["hand"]
    assert not families.at("guests", "Cat").hand
    assert not families.at("guests", "Bob again").hand


def seats_can_be_taken_back(families):
    for title in ("left", "covered"):
        families.at(title, "Bob").press("Take my seat back")
        bob = families.at(title, "Bob")
        assert bob.hand == latest(title)["seen"]["Bob"]["hand"], title
        assert bob.button("Take my seat back") is None, title


def people_have_different_faces(path):
    with closing(sqlite3.connect(path)) as database:
        for query in (
            "SELECT table_id, portrait FROM games_seat WHERE character = ''",
            "SELECT room_id, portrait FROM games_member",
        ):
            worn = database.execute(query).fetchall()
            assert len(set(worn)) == len(worn) > 10
            assert all(portrait for _place, portrait in worn)


def lobbies_start(families):
    for title, people in (("lobby", ("Ann", "Bob", "Cat")), ("locked", ("Ann", "Bob"))):
        page = text_of(families.at(title, "Ann").page)
        assert re.search(".*".join(latest(title)["names"]), page), title
        families.host_presses(title, "Start game")
        hands = [families.browsers[title, who].look(latest(title), "onward/").hand for who in people]
        cards = [card for hand in hands for card in hand]
        assert all(hands), title
        assert len(set(cards)) == len(cards), title


def games_play_on(families):
    for title, table in every_table():
        if table["phase"] != "playing" or title in (DESERTED, "asks for the next game"):
            continue
        browsers = [families.browsers[title, who].look(table) for who in table["seen"]]
        first = play_out(*(browser for browser in browsers if browser.at_table and browser.hand))
        if title == "chain":
            assert first.wins == table["wins_before"] | {"Ann": 1}


def play_again_keeps_people_and_wins(families):
    title = "chain at a result"
    last = latest(title)
    families.at(title, "Ann").press("Play again")
    ann, bob = (families.browsers[title, who].look(last, "onward/") for who in ("Ann", "Bob"))
    assert ann.hand
    assert bob.hand
    wins = play_out(ann, bob).wins
    assert wins.keys() == last["wins"].keys()
    assert sorted(wins[name] - before for name, before in last["wins"].items()) == [0, 0, 1]
    record = json.loads(ann.open(ann.path + "record.json").page)
    assert [seat["name"] for seat in record["players"]] == last["names"][1:] + last["names"][:1]
    assert json.loads(ann.look(last, "record.json").page) == last["record"]


def check_every_family(site):
    families = Families(site)
    # Those that only look come first.
    past_games_are_the_same(families)
    addresses_show_what_they_showed(families)
    results_have_the_same_names_and_wins(families)
    codes_lead_to_the_same_tables(families)
    doors_are_as_they_were(families)
    requests_can_be_approved(families)
    seats_can_be_taken_back(families)
    lobbies_start(families)
    games_play_on(families)
    play_again_keeps_people_and_wins(families)
    assert "Traceback" not in site.output()


@pytest.mark.server
@pytest.mark.slow
@pytest.mark.first
def test_every_family_migrates_and_plays_on(tmp_path):
    load(tmp_path / "cheat-table.sqlite3")
    site = Site(DATA_DIR=tmp_path, SECRET_KEY=SHOWN["secret_key"], DATABASE_URL="")
    try:
        site.start()
        people_have_different_faces(tmp_path / "cheat-table.sqlite3")
        check_every_family(site)
    finally:
        site.kill()
        print(site.output())
