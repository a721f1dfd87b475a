"""A page that is left open, overnight or through an upgrade, catches up and loses nothing."""

import sys
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from benchmarks.servers import MANAGE, ROOT
from daily import days
from tests import deals
from tests.accounts.signing import PASSWORD
from tests.browser.driving import button, card, open_table, say
from tests.browser.layout import ORIGIN, Screen
from tests.circles import circling
from tests.positions import bluff
from tests.tables import rig, table_at

UPGRADED = f"""
import os, runpy, sys
sys.path.insert(0, {str(ROOT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
from games.screens import release
release.RELEASE = "upgraded"
runpy.run_path({MANAGE[1]!r}, run_name="__main__")
"""
NO_SOCKETS = "window.WebSocket = function () { throw new Error('blocked'); }"
# Stands for any field that a table's page may have.
A_FIELD = """addEventListener("readystatechange", () => document.readyState == "interactive" &&
    document.querySelector(".bar")?.insertAdjacentHTML("beforeend", "<input type=text id=typing size=3>"), true)"""


@pytest.mark.slow
def test_tables_and_tvs_reload_after_an_upgrade_by_socket_and_by_polling(start_site, new_page):
    site, ann = start_site(TABLE_PACE=100), new_page()
    code = open_table(ann, site, "Ann")
    rig(table_at(ann.url), bluff("3S 9H 9D", "4S", "5S", "6S"))
    polling = new_page(storage_state=ann.context.storage_state())
    phones, tvs = (ann, polling), (new_page((640, 360)), new_page((640, 360)))
    for page in (polling, tvs[1]):
        page.add_init_script(NO_SOCKETS)
    for tv in tvs:
        tv.goto(f"{site.lan_url}/tv/{code}/")
    for phone in phones:
        phone.add_init_script(A_FIELD)
        phone.goto(ann.url)
        card(phone, "9 of diamonds").check()
        phone.get_by_role("radio", name="Queens").check()
        phone.locator("#typing").fill("Gran")
    button(polling, "Menu").click()

    site.kill()
    site.command[:2] = [sys.executable, "-c", UPGRADED]
    site.start()
    for page in (*phones, *tvs):
        expect(page.locator("#release")).to_have_text("upgraded")
        assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
    expect(polling.get_by_role("dialog", name="Menu")).to_be_visible()
    button(polling, "Close").click()
    for phone in phones:
        expect(button(phone, "Play one Queen")).to_be_enabled()
        expect(card(phone, "9 of diamonds")).to_be_checked()
        expect(phone.locator("#typing")).to_have_value("Gran")
    expect(ann.locator("#typing")).to_be_focused()
    button(polling, "Play one Queen").click()
    for page in (*phones, *tvs):
        expect(say(page)).to_contain_text("claimed one Queen")


@pytest.fixture
def overnight(db, phone, time_machine):
    """A phone that has been left on a page since this morning's deal, and a way to wake it tomorrow."""
    time_machine.move_to(days.start_of(days.today()) + timedelta(hours=9), tick=False)
    client = Client()
    circling.create(client, name="Ann")
    circling.give_score(client, deals.make_deal(), 9)
    deals.make_deal(days.today() + days.DAY)
    phone.clock.install()

    def wake():
        time_machine.move_to(timezone.now() + days.DAY, tick=False)
        phone.clock.fast_forward("24:00:00")

    return Screen(phone, client), wake


def test_home_shows_the_new_day_once_the_site_answers_and_keeps_what_was_typed(overnight, phone):
    screen, wake = overnight
    screen.go("/")
    expect(phone.get_by_text("Today:")).to_be_visible()
    phone.get_by_role("textbox", name="Table code").fill("BK")
    phone.route(f"{ORIGIN}/manifest.json", lambda route: route.abort())
    with phone.expect_event("requestfailed"):
        wake()
    expect(phone.get_by_text("Today:")).to_be_visible()
    phone.unroute(f"{ORIGIN}/manifest.json")
    phone.clock.fast_forward(3000)
    expect(phone.get_by_text("Today’s deal is ready.")).to_be_visible()
    expect(phone.get_by_role("textbox", name="Table code")).to_have_value("BK")


def test_the_circles_page_shows_the_new_day(overnight, phone):
    screen, wake = overnight
    screen.go("/circles/")
    with phone.expect_event("load"):
        wake()


def test_a_game_carries_on_when_its_player_signs_up_in_another_tab(site, new_page):
    game = new_page()
    game.goto(site.lan_url)
    button(game, "Play now").click()
    game.wait_for_selector("html[data-connected]")
    other = game.context.new_page()
    other.goto(f"{site.lan_url}/account/sign-up/")
    for name, typed in (("username", "ann"), ("password1", PASSWORD), ("password2", PASSWORD)):
        other.fill(f"[name={name}]", typed)
    with game.expect_navigation() as reloaded:
        other.press("[name=password2]", "Enter")
    assert reloaded.value.status == 200
    expect(game.get_by_role("group", name="Your hand")).to_be_visible()
