from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from benchmarks.servers import ROOT
from daily import days
from daily.models import Deal
from tests import clock
from tests.browser.driving import button, hand, play_on, result
from tests.deals import make_deal
from tests.positions import position

pytestmark = pytest.mark.slow

MONDAY = date(2027, 3, 22)  # the clocks go forward on the Sunday
ACES = position("AS AH AC", "2C", "3C 4C 7C", "5C 6C 8C")  # Duke is out next, unless all three Aces go at once

# The cards that Ann, Bob and Cat are left with on each day.
LEFT = [(0, 1, None), (1, 0, 2), (2, None, 1), (0, 0, None), (1, 1, None), (1, 2, 0), (0, 0, None)]
# By hand: 2 for playing, 1 for going out and 1 for the day's best. Ann's seventh day does not count.
TABLE = [
    ["1 Ann", "4", "2", "2", "4", "3", "2", "4", "19"],
    ["1 Bob", "2", "4", "", "4", "3", "2", "4", "19"],
    ["3 Cat", "", "2", "3", "", "", "4", "", "9"],
]
CELLS = """rows => rows.slice(1)
    .map(row => [...row.cells].map(cell => cell.textContent.trim().split(/\\s+/).join(' ')))"""


def at(day, hour, minute=0):
    return datetime(2027, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/London"))


def play_the_daily(page, site, left):
    page.goto(f"{site.lan_url}/daily/")
    button(page, "Play today's deal").click()
    for ace in range(3 - left):
        hand(page).nth(ace).check()
    page.locator("#play").click()
    expect(hand(page)).to_have_count(left)
    play_on(page)
    expect(result(page).locator(".score-card")).to_contain_text(f"{left} card" if left else "Out in 1 play")


def join(page, link, name):
    page.goto(link)
    expect(page.get_by_text("members can open each other’s review")).to_be_visible()
    page.get_by_role("textbox", name="Your name").fill(name)
    button(page, "Join").click()
    expect(page.get_by_role("heading", name="This week")).to_be_visible()


def test_three_people_through_eight_days(start_site, new_page, time_machine):
    time_machine.move_to(at(22, 9).timestamp())
    Deal.objects.all().delete()
    for ahead in range(16):
        make_deal(MONDAY + ahead * days.DAY, ACES)
    site = start_site(*clock.PROGRAM, CLOCK=at(22, 9).timestamp(), PYTHONPATH=ROOT)
    people = ann, bob, cat = new_page(), new_page(), new_page()
    ann.goto(f"{site.lan_url}/circles/")
    ann.get_by_role("textbox", name="Circle name").fill("The Aces")
    ann.get_by_role("textbox", name="Your name").fill("Ann")
    button(ann, "Create circle").click()
    link, circle = ann.get_by_role("textbox", name="Invite link").input_value(), ann.url
    join(bob, link, "Bob")

    for number, cards_left in enumerate(LEFT):
        clock.set_clock(at(22 + number, 23, 30) if number else at(22, 10))
        if number == 3:
            assert cat.goto(circle).status == 403
            assert not any(secret in cat.content() for secret in ("The Aces", "Ann", "Bob"))
            join(cat, link, "Cat")
        for page, left in zip(people, cards_left, strict=True):
            if left is not None:
                play_the_daily(page, site, left)
    expect(result(bob)).to_contain_text("You are joint 1st. 2 of 3 have played.")
    expect(button(bob, "Play again")).to_be_enabled()  # the result ignores the second tap of a double tap
    button(bob, "Share").click()
    expect(button(bob, "Copied ✓")).to_be_visible()
    cat.goto(circle)
    assert cat.get_by_role("row").evaluate_all(CELLS) == TABLE

    # It is still Sunday in UTC, and Sunday's deal has half an hour to run.
    clock.set_clock(at(29, 0, 30))
    play_the_daily(cat, site, 2)
    cat.goto(circle)
    assert [(row[0], row[-1]) for row in cat.get_by_role("row").evaluate_all(CELLS)] == [
        ("1 Cat", "3"),
        ("Ann", "0"),
        ("Bob", "0"),
    ]
    champions = cat.get_by_role("region", name="Past champions")
    expect(champions).to_contain_text("Not settled yet")

    clock.set_clock(at(29, 1, 1))
    cat.reload()
    expect(champions.get_by_role("listitem")).to_have_text("22 Mar – 28 Mar Ann Bob 19 points", use_inner_text=True)
    champions.get_by_role("link").click()
    expect(cat.get_by_role("link", name="Back to this week")).to_be_visible()
    assert cat.get_by_role("row").evaluate_all(CELLS) == TABLE
    cat.get_by_role("row").filter(has_text="Bob").get_by_role("link").last.click()
    button(cat, "Next play").click()
    expect(cat.locator("#turn")).to_contain_text("Bob claimed three Aces")

    ann.goto(site.lan_url)
    expect(ann.locator(".for-you")).to_contain_text("Your streak is 7 days. The Aces 1 of 3 has played.")
