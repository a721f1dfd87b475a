import json
import re
from datetime import date

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from circles import weeks
from circles.models import Circle, Membership
from daily import days
from daily.models import Attempt
from daily.scores import LOST
from tests.circles.circling import change, create, give_score, join, names, page, points
from tests.deals import HOPELESS, make_deal, play_out, start
from tests.forms import fill_in
from tests.tables import open_solo

MONDAY = date(2027, 5, 3)
LAST_WEEK = f"?week={MONDAY}"


@pytest.fixture
def go_to(db, time_machine):
    def move(day, hours=12):
        time_machine.move_to((days.start_of(MONDAY + day * days.DAY) + hours * days.GRACE).timestamp())

    move(0)
    return move


@pytest.fixture
def aces(go_to, client):
    """Ann's circle. Bob beat her on Monday."""
    circle, deal = create(client), make_deal(cards=HOPELESS)
    circle.bob = join(circle, "Bob")
    give_score(client, deal, LOST + 3)
    circle.bobs_try = give_score(circle.bob, deal, 9)
    return circle


def champions(client, circle):
    return [[row.member.face.name for row in week.leaders] for week in page(client, circle).context["past"]]


def as_admin():
    boss = Client()
    User.objects.create_superuser("boss", password="a password")
    boss.post("/admin/login/", {"username": "boss", "password": "a password"})
    return boss


def test_the_page_states_the_points_that_are_given(aces, client):
    assert points(client, aces) == {"Bob": 4, "Ann": 2}
    html = page(client, aces).text
    assert f"<b>{weeks.FOR_PLAYING}</b>for playing" in html
    assert f"<b>+{weeks.FOR_GOING_OUT}</b>for going out" in html
    assert f"<b>+{weeks.FOR_THE_BEST}</b>for the circle’s best" in html


def test_practice_and_a_try_in_play_score_nothing(aces, client, go_to):
    go_to(1)
    deal = make_deal(cards=HOPELESS)
    give_score(client, deal, 1, counted=False)
    start(aces.bob)
    assert points(client, aces) == {"Bob": 4, "Ann": 2}
    assert "Not finished yet" in page(client, aces).text
    go_to(2, hours=1)
    assert points(client, aces) == {"Bob": 6, "Ann": 2}, "an unfinished try is never the day's best"


def test_a_struck_result_and_a_hidden_name_are_so_here_too(aces, client):
    boss = as_admin()
    assert "Active circles</dt><dd>1<" in boss.get("/admin/daily/deal/").text
    for action in ("strike", "hide_names"):
        boss.post("/admin/daily/attempt/", {"action": action, "_selected_action": aces.bobs_try.id})
    assert points(client, aces) == {"Ann": 3, "A player": 0}
    assert "Still to play" not in page(client, aces).text
    for path in (aces.get_absolute_url(), f"{aces.get_absolute_url()}settings/", "/circles/", "/daily/"):
        assert ">Bob<" not in client.get(path).text
    assert "Active circles</dt><dd>0<" in boss.get("/admin/daily/deal/").text
    bob = aces.memberships.get(name="Bob")
    boss.post("/admin/circles/membership/", {"action": "show_names", "_selected_action": bob.id})
    assert "Bob" in points(client, aces)


def test_a_name_in_a_circle_is_not_public(aces):
    assert ">Bob<" not in Client().get("/daily/").text


def test_the_champion_heads_the_page_for_two_days_and_that_weeks_page_for_good(aces, client, go_to):
    def crowned(query=""):
        html = client.get(aces.get_absolute_url() + query).text.partition('id="crowned"')[2].partition("</section>")[0]
        return re.findall(r"<bdi[^>]*>(\w+)", html)

    by_day = {}
    for day in (1, 7, 8, 9):
        go_to(day)
        by_day[day] = crowned()
    assert by_day == {1: [], 7: ["Bob"], 8: ["Bob"], 9: []}
    assert crowned(f"?week={aces.bobs_try.deal.day}") == ["Bob"]


def test_joining_and_leaving_never_change_a_past_week(aces, client, go_to):
    cat = Client()
    open_solo(cat)
    give_score(cat, aces.bobs_try.deal, 5)
    go_to(7)
    join(aces, "Cat", cat)
    assert champions(client, aces) == [["Bob"]]
    change(aces.bob, aces, "leave")
    assert points(client, aces, LAST_WEEK) == {"A former member": 4, "Ann": 2}
    assert points(client, aces) == {"Ann": 0, "Cat": 0}
    for odd in ("?week=0001-01-01", "?week=9999-12-31", "?week=soon"):
        assert page(client, aces, odd).status_code == 200


def test_an_old_deal_shows_only_those_who_were_in_the_circle_that_week(aces, client, go_to):
    cat, deal = Client(), aces.bobs_try.deal
    open_solo(cat)
    give_score(cat, deal, 5)
    go_to(7)
    join(aces, "Cat", cat)
    html = client.get(deal.get_absolute_url()).text
    assert ("You came 2nd." in html, "2 of 2 played." in html) == (True, True)
    assert "The Aces" not in cat.get(deal.get_absolute_url()).text


def test_the_page_points_only_to_reviews_and_weeks_that_are_there(aces, client, go_to):
    assert "underlined number" not in page(client, aces).text
    go_to(7 * 8)
    assert "underlined number" in page(client, aces, LAST_WEEK).text
    assert "Earlier weeks" not in page(client, aces).text
    go_to(7 * 9)
    assert f'?week={MONDAY + weeks.WEEK}">Earlier weeks' in page(client, aces).text


def test_a_review_opens_to_the_circle_only_once_its_deal_has_closed(aces, client, go_to):
    go_to(1)
    deal = make_deal(cards=HOPELESS)
    table, bob = play_out(aces.bob, start(aces.bob)), aces.memberships.get(name="Bob")
    review = f"review/{deal.number}/{bob.id}/"

    def is_open(reader=client):
        answer = page(reader, aces, review + "?at=1")
        assert table.id not in answer.text
        assert ("7 of hearts" in answer.text) == (review in page(reader, aces).text) == (answer.status_code == 200)
        return answer.status_code == 200

    go_to(2, hours=0.99)
    assert not is_open()
    assert "🟩" not in page(client, aces).text
    go_to(2, hours=1)
    assert (is_open(), is_open(Client())) == (True, False)
    assert "Bob claimed one Ace" in page(client, aces, review + "?at=1").text
    for model, shut, opened in [
        (Membership, {"told": False}, {"told": True}),
        (Attempt, {"struck": True}, {"struck": False}),
    ]:
        model.objects.update(**shut)
        assert not is_open()
        model.objects.update(**opened)
    go_to(7)
    Membership.objects.filter(id=bob.id).update(joined_on=days.today())
    assert not is_open(), "it is from before the week in which he joined"


def test_circles_merge_on_signing_in_and_are_in_the_download(aces, client):
    password, laptop = "seven of hearts", join(aces, "Annie")
    fill_in(laptop, "/account/sign-up/", username="ann", password1=password, password2=password)
    create(client, "Work")
    fill_in(client, "/account/sign-in/", username="ann", password=password)
    assert points(laptop, aces) == {"Bob": 4, "Ann": 2}
    assert page(laptop, aces, "settings/").context["organises"]
    stamp = laptop.get("/account/").context["player_stamp"]()
    download = json.loads(laptop.get(f"/account/data.json?player={stamp}").content)
    assert [(one["circle"], one["name"]) for one in download["circles"]] == [("The Aces", "Ann"), ("Work", "Ann")]


def test_a_circle_loses_a_deleted_player_without_breaking(aces, client, go_to):
    cat = join(aces, "Cat")
    create(client, "Only me")
    go_to(7)
    fill_in(client, "/account/delete/")
    assert (names(aces), Circle.objects.count()) == (["Bob", "Cat"], 1)
    assert champions(cat, aces) == [["Bob"]]
    assert page(aces.bob, aces, "settings/").context["organises"]


def test_more_people_and_more_weeks_take_no_more_queries(aces, client, go_to):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page(client, aces)
        return len(made)

    before, others = queries(), [join(aces, f"Player {number}") for number in range(4)]
    for day in (7, 8, 15, 16):
        go_to(day)
        deal = make_deal(cards=HOPELESS)
        for other in others:
            give_score(other, deal, 9)
    assert queries() == before
