"""In a made-up language with longer words, no player's page or table shows English, and everything still fits."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone, translation
from msgspec.structs import replace

from daily import days
from games import rules
from games.models import Room
from games.room import quiz
from games.room.locking import changing_room
from tests import deals
from tests.browser import pseudo
from tests.browser.driving import MOVING
from tests.browser.layout import ORIGIN, TVS, Screen
from tests.browser.test_layout import NAMES, deal, extremes, gather, moments, tell
from tests.circles import circling
from tests.duels import duelling
from tests.review.test_review import DEALT, GAME
from tests.tables import act, arrive, finish, open_solo, rig, room_of, table_at, wait
from tests.venues import playing

pytestmark = pytest.mark.slow

SMALL, SIDEWAYS = (320, 568), (568, 320)
CHARACTERS = ("Duke", "Trixie", "Monty", "Goldie", "Sal")
LANGUAGES = ("English", "Español", "Français", "Deutsch", "Português")
TYPED = (*NAMES, "Dot", "The Aces", "philippa")
NOT_TRANSLATED = ("Cheat Table", *CHARACTERS, *LANGUAGES, *TYPED)
PASSWORD = "seven of hearts"
# The daily's result is meant to scroll, under its buttons.
UNFOLD = """() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    for (const buttons of document.querySelectorAll(".result:has(.daily) .onward")) buttons.style.position = "static";
}"""

# Its steps take turns in one place, so each is measured against the panel alone.
OUTSIDE_THE_LESSON = """() => {
    const panel = document.querySelector(".primer").getBoundingClientRect();
    return [...document.querySelectorAll(".primer p, .sketch > b")].filter(words => {
        const box = words.getBoundingClientRect();
        return box.left < panel.left || box.right > panel.right || box.bottom > panel.bottom;
    }).map(words => words.textContent);
}"""


class Reader(Screen):
    """A screen that also looks for English."""

    def check(self, state, table, extra=""):
        super().check(state, table, extra)
        self.read(state)

    def visit(self, path):
        self.go(path)
        self.look(path)

    def look(self, state):
        """At the page as it is, with everything unfolded."""
        self.page.evaluate(UNFOLD)
        self.measure_at_each_size(state)
        self.read(state)

    def open(self, *dialogs):
        for dialog in dialogs:
            self.page.locator(f"[data-opens={dialog}]").dispatch_event("click")
            self.settle()
            self.look(dialog)
            self.page.keyboard.press("Escape")

    def receive(self, state, html):
        """A page that no plain link leads to."""
        self.page.route(f"{ORIGIN}/sent/", lambda route: route.fulfill(body=html, content_type="text/html"), times=1)
        self.go("/sent/")
        self.look(state)

    def read(self, state):
        names = (*NOT_TRANSLATED, *Room.objects.values_list("code", flat=True))
        self.faults += [f"{state} | English | {text}" for text in pseudo.english_on(self.page, filter(None, names))]


def browser():
    return Client(headers={"Accept-Language": pseudo.CODE})


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    pseudo.write_catalog(folder)
    return folder


@pytest.fixture
def reader(db, new_page, settings, catalog, time_machine, monkeypatch, request):
    chance = Random(request.node.name)  # codes, match words and the quiz's questions all differ in width
    monkeypatch.setattr("secrets.choice", chance.choice)
    monkeypatch.setattr("secrets.token_hex", lambda size: chance.randbytes(size).hex())
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, pseudo.translated("Pseudo"))]
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, catalog]
    time_machine.move_to(datetime(2027, 9, 22, 12, tzinfo=UTC), tick=False)  # the day and month with the longest names
    readers = []

    def open_reader(client, *sizes, **options):
        readers.append(Reader(new_page(sizes[0], **options), client, sizes))
        return readers[-1]

    yield open_reader
    faults = [fault for one in readers for fault in one.faults]
    assert not faults, "\n".join(faults)


@pytest.fixture
def family(reader):
    def seat(seats):
        host, table = gather(seats, browser())
        return host, table, reader(host, SMALL, SIDEWAYS), reader(browser(), TVS[0])

    return seat


def test_the_check_sees_english_and_a_word_that_does_not_fit(reader):
    assert pseudo.translated('<a href="/">Play</a> %(name)s, 5%%') == '<a href="/">Þļáýý</a> %(name)s, 5%%'
    phone = reader(browser(), SMALL)
    phone.visit("/join/")
    assert phone.faults == []
    phone.page.locator("h1").evaluate("""heading => {
        heading.textContent = "Duke is out.";
        heading.title = "Go on";
        heading.style.cssText = "width: 2em; overflow: hidden; white-space: nowrap";
    }""")
    phone.look("spoilt")
    cut, *english = (fault.split(" | ")[-1] for fault in phone.faults)
    assert "h1 text is cut" in cut
    assert english == ["Duke is out.", "Go on"]
    phone.faults.clear()


def test_a_newcomers_pages(reader):
    phone = reader(browser(), SMALL)
    deals.make_deal()
    paths = ["/", "/friends/", "/join/", "/daily/", "/circles/", "/rivals/", "/games/", "/record/", "/privacy/"]
    paths += ["/account/", "/account/sign-up/", "/account/sign-in/", "/new/?game=cheathead", "/rules/damaged"]
    for path in (*paths, *(f"/how-to-play/{game}/" for game in rules.GAMES), "/nowhere/", "/join/1/", "/play/"):
        phone.visit(path)
    for error in ("400", "403", "403_csrf", "409", "429", "500", "503", "crowded"):
        with translation.override(pseudo.CODE):
            phone.receive(error, render_to_string(f"{error}.html"))
    weak = {"username": "philippa", "password1": "1234", "password2": "1234"}
    phone.receive("weak password", phone.client.post("/account/sign-up/", weak).text)
    reader(browser(), TVS[0]).visit("/tv/")


def test_a_regulars_pages(reader):
    client, last_week = browser(), days.today() - 7 * days.DAY
    phone, earlier, today = reader(client, SMALL), deals.make_deal(last_week), deals.make_deal()
    circle = circling.create(client, name=NAMES[0])
    own = circle.get_absolute_url()
    phone.visit(own)
    reader(browser(), SMALL).visit(circle.invite_path)
    friend = circling.join(circle, NAMES[1])
    circle.memberships.update(joined_on=last_week)
    for who, day, score in [(client, earlier, 9), (friend, earlier, 12), (friend, today, 12)]:
        circling.give_score(who, day, score)
    daily = rig(deals.start(client), DEALT, *GAME).get_absolute_url()
    client.post("/account/sign-up/", {"username": "philippa", "password1": PASSWORD, "password2": PASSWORD})
    rig(open_solo(client), DEALT)
    duel = duelling.beat(client, "duke").get_absolute_url()
    paths = ["/", "/daily/", "/circles/", own, f"{own}?week={last_week}", f"{own}settings/", "/rivals/", "/games/"]
    rig(playing.start(client), *playing.lost())
    finish(playing.start(client))
    paths += ["/venues/", "/venues/1/notebook/", "/venues/2/notebook/"]
    paths += ["/record/", "/account/", "/account/password/", "/account/delete/", f"{daily}review/?at=3"]
    for path in (*paths, f"{duel}review/"):
        phone.visit(path)
    table = reader(client, SMALL, SIDEWAYS)
    for path in (daily, duel):
        table.visit(path)
    tablet = browser()
    deals.start(tablet)
    asked = tablet.post("/account/sign-in/", {"username": "philippa", "password": PASSWORD}).text
    assert 'name="asked"' in asked
    phone.receive("confirm signing in", asked)


def test_a_solo_game_its_hint_and_a_retry(reader):
    client = browser()
    phone, solo = reader(client, SMALL, SIDEWAYS), open_solo(client)
    table = deal(solo, *dict(extremes(4))["claim"])
    phone.check("hint", table, client.get(f"{table.get_absolute_url()}hint/").text)
    phone.open("menu")
    phone.check("result", deal(solo, DEALT, *GAME))
    phone.check("retry", table_at(client.post(f"{table.get_absolute_url()}retry/", {"kept": 0}).url))


@pytest.mark.parametrize("game", rules.GAMES)
def test_each_prompt_and_event(family, game):
    _host, table, *screens = family(4)
    for name, moves in moments(game):
        table = deal(table, *moves)
        for screen in screens:
            screen.check(f"{game} {name}", table)


def test_a_full_table(family):
    _host, table, *screens = family(10)
    for screen in screens:
        screen.check("lobby", table)
    for name, game in extremes(10):
        table = deal(table, *game)
        for screen in screens:
            screen.check(name, table)


def test_the_tvs_moving_lesson_of_each_game(reader):
    _host, table = gather(4, browser())
    tv = reader(browser(), TVS[0], **MOVING)
    for game in rules.GAMES:
        Room.objects.filter(id=table.id).update(game=game, options=rules.options_for(game, {}))
        tv.show(table)
        tv.read(game)
        assert tv.page.locator(".sketch:visible").count() == 4
        assert tv.page.evaluate(OUTSIDE_THE_LESSON) == []


def test_a_watcher_and_a_tv_at_a_locked_table(reader):
    host, table = gather(4, browser())
    table = deal(table, *dict(extremes(4))["claim"])
    watcher = reader(arrive(table, "Dot", "watch", browser()), SMALL, SIDEWAYS)
    watcher.check("watcher", table)
    watcher.open("menu")
    assert act(host, table, "lock:on") == ""
    tv, door = reader(browser(), TVS[0]), f"/tv/{room_of(table).code}/"
    tv.receive("locked", tv.client.get(door).text)
    tv.receive("asking", tv.client.post(door, follow=True).text)
    assert tv.page.locator(".locked [role=status]").is_visible()


def test_a_family_evening(family, reader):
    host, table, phone, tv = family(4)
    late, invite = reader(browser(), SMALL), f"/join/{room_of(table).code}/"
    late.visit(invite)
    phone.check("lobby", table)
    reader(host, SMALL).visit(f"{table.get_absolute_url()}rules/")

    table = tell(deal(table, *dict(extremes(4))["claim"]))
    act(host, table, "react:nice")
    for screen in (phone, tv):
        screen.check("notice", table)
    late.visit(invite)
    arrive(table, "Dot", "next", late.client)
    late.visit(invite)
    wait(table, 120)
    phone.check("requests", table)
    phone.open("menu", "company", "settings", "log", "reactions")

    table = deal(table, DEALT, *GAME)
    quiz.begin(table.room_id, table)
    theirs = [one.play.seat for one in room_of(table).quiz.questions].index(1)
    for stage in ("voting", "answer", "awards", "over"):
        with changing_room(table.room_id) as room:
            room.quiz = replace(room.quiz, stage=stage, number=theirs, until=timezone.now() + timedelta(seconds=9))
        for screen in (phone, tv):
            screen.check(f"quiz {stage}", table)
