"""Every page: axe-core finds nothing, nothing is logged, and nothing scrolls sideways."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.auth.models import User

from circles import membership
from circles.models import Circle
from daily import days
from daily.models import Attempt, Deal
from games import rules
from games.models import Player
from tests.browser.driving import button, join, open_table, start_solo, until
from tests.browser.layout import HOLD_REMARKS
from tests.deals import make_deal, scored
from tests.review.test_review import DEALT, GAME
from tests.tables import act, arrive, rig, table_at

pytestmark = pytest.mark.slow

AXE = Axe()


@pytest.fixture
def site(start_site):
    return start_site(TABLE_PACE=100)


@pytest.fixture
def look():
    faults, watched = [], set()

    def check(page, url=None, refusal=False):
        if page not in watched:
            watched.add(page)
            page.on("console", lambda line: line.type == "error" and faults.append(f"{page.url}: {line.text}"))
        before = len(faults)
        if url:
            page.goto(url)
        page.wait_for_load_state()
        if refusal:  # Chromium logs the status of the page itself
            del faults[before:]
        page.evaluate(HOLD_REMARKS)
        for found in AXE.run(page, options={"rules": {"target-size": {"enabled": True}}}).response["violations"]:
            faults.append(f"{page.url}: {found['id']}: {[node['html'][:120] for node in found['nodes'][:3]]}")
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{page.url}: scrolls sideways")

    yield check
    assert not faults, "\n".join(faults)


def test_the_pages(site, new_page, look):
    page = new_page((320, 568))
    finished = rig(start_solo(page, site), DEALT, *GAME)
    start_solo(page, site)
    paths = [
        "/",
        "/new/",
        "/friends/",
        "/join/",
        "/daily/",
        "/rivals/",
        "/venues/",
        "/venues/1/notebook/",
        "/games/",
        "/record/",
        "/account/",
        "/privacy/",
    ]
    paths += [f"/account/{form}/" for form in ("sign-up", "sign-in", "delete")]
    paths += [f"/how-to-play/{game}/" for game in rules.GAMES]
    for path in (*paths, finished.get_absolute_url(), f"{finished.get_absolute_url()}review/?at=3"):
        look(page, site.lan_url + path)
    for path in ("/nowhere/", "/join/AAAA/"):
        look(page, site.lan_url + path, refusal=True)
    page.goto(f"{site.lan_url}/new/?game=cheathead")
    page.get_by_text("Change the rules").click()
    page.locator(".against summary").click()
    page.get_by_role("radio", name="One by one").check()
    look(page)


def test_the_daily_and_its_dashboard(site, new_page, look):
    page, deal = new_page(), Deal.objects.last()
    scored(deal, 9, name="Ann")
    page.goto(f"{site.lan_url}/daily/")
    button(page, "Play today's deal").click()
    button(page, "Play").wait_for()
    rig(table_at(page.url), DEALT, *GAME)
    page.get_by_role("timer").wait_for()
    look(page)
    look(page, f"{site.lan_url}/daily/")

    User.objects.create_superuser("boss", password="the right password")
    page.set_viewport_size({"width": 1440, "height": 900})
    look(page, f"{site.lan_url}/admin/")
    page.get_by_label("Username").fill("boss")
    page.get_by_label("Password").fill("the right password")
    button(page, "Log in").click()
    page.wait_for_url("**/admin/")
    look(page, f"{site.lan_url}/admin/status/")
    for path in (
        "",
        "daily/deal/",
        f"daily/deal/{deal.id}/change/?cards",
        "daily/attempt/",
        "games/table/",
        "games/move/",
    ):
        look(page, f"{site.lan_url}/admin/{path}")


def test_a_family_table_from_lobby_to_latecomer(site, phone, new_page, look):
    code, tv, late = open_table(phone, site, "Ann"), new_page((1280, 720)), new_page()
    bob = arrive(table_at(phone.url), "Bob")
    look(phone, phone.url)
    look(late, f"{phone.url}")
    for path in ("/tv/", f"/tv/{code}/"):
        look(tv, site.lan_url + path)
    button(phone, "Start game").click()
    button(phone, "Play").wait_for()
    look(late, late.url)
    look(join(late, site, code, "Cat", "Ask for Duke’s seat"))
    act(bob, table_at(phone.url), "leave")
    button(phone, "Approve").wait_for()
    for dialog in ("Menu", "Log", "React"):
        button(phone, dialog).click()
        if dialog == "Menu":
            button(phone, "On").click()
            until(phone, "document.querySelector('.helper')")
        look(phone)
        button(phone, "Close").click()
    look(phone)


def test_a_circle_and_a_returning_players_home(site, new_page, look):
    page, last_week = new_page((320, 568)), days.today() - 7 * days.DAY
    page.goto(f"{site.lan_url}/circles/")
    page.get_by_role("textbox", name="Circle name").fill("W" * 40)
    page.get_by_role("textbox", name="Your name").fill("Ann")
    button(page, "Create circle").click()
    page.get_by_role("heading", name="Now invite someone").wait_for()
    look(page)
    circle = Circle.objects.get()
    look(new_page((320, 568)), site.lan_url + circle.invite_path)

    for name in ("W" * 20, "محمد 🎉"):
        membership.join(circle.invite_key, Player.objects.create(), name)
    circle.memberships.update(joined_on=last_week)
    members = list(circle.memberships.all())
    for deal, played in ((make_deal(last_week), members), (Deal.objects.get(day=days.today()), members[1:])):
        for score, member in enumerate(played, start=9):
            Attempt.objects.filter(id=scored(deal, score).id).update(player=member.player)
    own = circle.get_absolute_url()
    for path in ("/", "/circles/", own, f"{own}?week={last_week}", f"{own}settings/"):
        look(page, site.lan_url + path)
