"""A whole site, as the second release stored it, opens and plays on. Never regenerate a dump: add another beside it."""

import gzip
import json
import re
import sqlite3
import subprocess
from contextlib import closing
from datetime import datetime
from http.cookiejar import Cookie
from pathlib import Path
from time import sleep

import pytest

from benchmarks.servers import ROOT, Site, environment, eventually
from tests import clock
from tests.plain_browser import Browser, play_out, text_of

DUMP = Path(__file__).parent / "stored" / "format-2.sql"
SHOWN = json.loads(DUMP.with_suffix(".json").read_text())
TABLES = SHOWN["tables"]
# The one change that an upgrade makes: this week's unfinished tries now rank last, and say so.
SHOWN["downloads"]["Dan"]["daily_deals"][0]["score"] = "Unfinished, 3 cards left"
# The site runs on the day that it was stored, as the Daily Deal and the record page go by the date.
THAT_DAY = {"CLOCK": datetime.fromisoformat(SHOWN["made_at"]).timestamp(), "PYTHONPATH": ROOT}


def load(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(DUMP.read_text())


def restore_backup(folder, **settings):
    backup = folder / "released.backup"
    backup.write_bytes(gzip.decompress(DUMP.with_suffix(".backup.gz").read_bytes()))
    command = [*clock.PROGRAM, "restore", backup, "--noinput"]
    subprocess.run(command, env=environment(DATA_DIR=folder, **THAT_DAY, **settings), check=True)


def site_on_that_day(folder, **settings):
    return Site(*clock.PROGRAM, DATA_DIR=folder, **THAT_DAY, **settings)


def browser_with(site, cookies):
    browser, where = Browser(site), ("127.0.0.1", False, False, "/", True)
    for name, value in cookies.items():
        browser.jar.set_cookie(Cookie(0, name, value, None, False, *where, False, None, True, None, None, {}))
    return browser


def heading(browser):
    return text_of(re.search(r'id="heading"[^>]*>(.*?)</', browser.page, re.S)[1])


def daily_result(browser, title):
    """The panel that a finished try's page goes on to fetch."""
    return browser.open(re.search(r'hx-get="(/daily/[^"]*)"', browser.look(TABLES[title]).page)[1]).page


def download(browser):
    return json.loads(browser.open("/account/data.json").page)


def as_much_as(earlier, now):
    """A later version may add keys."""
    if isinstance(earlier, dict) and isinstance(now, dict):
        return {key: as_much_as(value, now.get(key)) for key, value in earlier.items()}
    if isinstance(earlier, list) and isinstance(now, list) and len(earlier) == len(now):
        return list(map(as_much_as, earlier, now))
    return now


def tables_show_what_they_showed(site, browsers):
    for title, table in TABLES.items():
        assert not Browser(site).look(table).at_table, title
        for who, hand in table["hands"].items():
            browser = browsers[who].look(table)
            assert browser.at_table, (title, who)
            assert (heading(browser), browser.hand, browser.is_over) == (table["heading"], hand, table["over"]), title
        browser.look(table, "record.json")
        record = json.loads(browser.page) if browser.status == 200 else None
        assert as_much_as(table["record"], record) == table["record"], title
    old_phone = browsers["Bob's old phone"].look(TABLES["family"])
    assert ("Your seat has moved to another browser." in old_phone.page, old_phone.hand) == (True, [])
    assert "Duel Trixie next" in browsers["Ann"].look(TABLES["duel won"]).page
    assert "Out in 1 play" in daily_result(browsers["Ann"], "scored today")


def only_the_tv_with_a_pass_is_let_in(site, browsers):
    assert TABLES["family"]["id"] in browsers["TV"].open(SHOWN["tv"]).page
    assert TABLES["family"]["id"] not in Browser(site).open(SHOWN["tv"]).page


def waiting_games_are_read_and_nothing_is_lost(browsers):
    ann = browsers["Ann"]
    # The site reads them only while it is idle, so it is asked seldom.
    eventually(lambda: sleep(0.5) or len(download(ann)["coach"]) >= len(SHOWN["downloads"]["Ann"]["coach"]), 90)
    for who, earlier in SHOWN["downloads"].items():
        assert as_much_as(earlier, download(browsers[who])) == earlier, who
    record_page = text_of(re.search("<main.*</main>", ann.open("/record/").page, re.S)[0])
    assert re.findall(r"\d+", record_page) == re.findall(r"\d+", SHOWN["record_page"])


def games_play_on(browsers):
    for title, table in TABLES.items():
        if not table["over"]:
            holders = [browsers[who].look(table) for who, hand in table["hands"].items() if hand]
            assert heading(play_out(*holders)) == table["heading"], title
    assert download(browsers["Ann"])["duels"]["beaten"] == ["duke", "trixie"]
    assert "Out in 1 play" in daily_result(browsers["Cat"], "unfinished")
    tries = {who: download(browsers[who])["daily_deals"] for who in ("Ann", "Cat", "Dan")}
    assert [(one["deal"], one["counted"]) for one in tries["Ann"]] == [(100, True), (101, True), (101, False)]
    assert [(one["counted"], one["score"]) for one in tries["Cat"]] == [(True, "Out in 1 play")]
    assert tries["Dan"] == SHOWN["downloads"]["Dan"]["daily_deals"]  # its day was over before it was finished


def the_circle_has_its_members(site, browsers):
    for who in ("Ann", "Cat"):
        page = text_of(browsers[who].open(SHOWN["circle"]).page)
        assert all(words in page for words in ("The Thursday table", "Ann", "Bob", "Cat", "Out in 1 play")), page
    assert Browser(site).open(SHOWN["circle"]).status != 200


def the_account_signs_in(site, browsers):
    assert "annie" in browsers["Ann"].open("/account/").page
    laptop = Browser(site).open("/account/sign-in/", username="annie", password=SHOWN["password"])
    assert laptop.look(TABLES["duel won"]).is_over


def check_the_whole_site(site):
    browsers = {who: browser_with(site, cookies) for who, cookies in SHOWN["cookies"].items()}
    # Those that only look come first.
    tables_show_what_they_showed(site, browsers)
    only_the_tv_with_a_pass_is_let_in(site, browsers)
    waiting_games_are_read_and_nothing_is_lost(browsers)
    games_play_on(browsers)
    the_circle_has_its_members(site, browsers)
    the_account_signs_in(site, browsers)
    assert "Traceback" not in site.output()


@pytest.mark.server
@pytest.mark.parametrize("source", ["database", pytest.param("backup", marks=pytest.mark.slow)])
def test_it_opens_whole_and_plays_on(tmp_path, source):
    if source == "backup":  # which brings its secret key with it
        restore_backup(tmp_path, DATABASE_URL="")
    else:
        load(tmp_path / "cheat-table.sqlite3")
        (tmp_path / "secret_key").write_text(SHOWN["secret_key"])
    site = site_on_that_day(tmp_path, DATABASE_URL="")
    try:
        check_the_whole_site(site.start())
    finally:
        site.kill()
        print(site.output())
