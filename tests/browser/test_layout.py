"""In every state of a table, on every screen, nothing covers anything else, is cut off or scrolls sideways."""

from datetime import timedelta
from random import Random

import pytest
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from games import rules
from games.models import Notice, Room, Seat
from games.room import quiz
from games.room.locking import changing_room
from games.rules import events
from games.rules.cards import DECK
from games.screens import parts
from tests.browser.driving import MOVING
from tests.browser.layout import PHONES, TVS, Screen
from tests.positions import bluff, call, chance, cheathead, jump, let_go, palace, pass_, play, position, random_game
from tests.review.test_review import DEALT, GAME
from tests.tables import act, add, arrive, fresh, member_named, rig, room_of, table_at, wait

NAMES = ("Grandmother Philippa", "Uncle Maximilian Jnr", "Great-aunt Josephine", "Christopher Robinson", "Mo")
REFUSAL = parts.note("That could not be read. Reload the page and try again.")
LAID = " / 4C 5C 6C / 4D 5D 6D"

# What the page makes of its room while everything that moves is held at that share of its way.
FITTED = """async share => {
    for (const animation of document.getAnimations()) {
        const {delay, duration} = animation.effect.getTiming();
        animation.pause();
        animation.currentTime = delay + duration * share;
    }
    const times = () => document.getAnimations().map(animation => animation.currentTime).join(), before = times();
    document.getElementById("told").append("");  // any change has the page fitted again
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    if (times() != before) throw new Error("fitting moved an animation");
    const sizes = [...document.querySelectorAll(".tv #middle, .tv .talk")].map(part => part.style.cssText);
    return [document.querySelector(".table, .tv").className, ...sizes].join();
}"""
TEXT_WIDTHS = """selectors => selectors.map(selector => {
    const text = new Range();
    text.selectNodeContents(document.querySelector(selector));
    return [...text.getClientRects()].reduce((width, line) => width + line.width, 0);
})"""
IN_ONE_FONT = pytest.mark.parametrize("font", ["wide"])


def gather(seats, host=None):
    """The host's browser, and a lobby of people with long names. Bots will fill the other seats."""
    host = host or Client()
    room = table_at(host.post("/friends/", {"name": NAMES[0], "seats": 4, "level": "normal"}).url)
    Room.objects.filter(id=room.id).update(size=seats)
    for name in NAMES[1 : max(2, seats // 2)]:
        arrive(room, name)
    return host, fresh(room)


def deal(table, *game):
    """With the helper and the tips there to be switched on."""
    table = rig(table, *game)
    Seat.objects.filter(player__isnull=False).update(helper=True, learning=True)
    Notice.objects.all().delete()
    return table


def tell(table):
    with changing_room(table.room_id) as room:
        room.tell(Notice.Kind.HOSTS, member_named(table, NAMES[0]))
    return table


def moments(game):
    """One position for each thing that the first seat can be asked, and each kind of event that it can be shown."""
    seen = set()
    for seed in range(6):
        moves = []
        for state, move, caused in random_game(Random(seed), 4, game):
            moves.append(move or state)
            kinds = rules.view(state, 0).prompt.kinds
            shown = {type(event).__name__ for event in caused if not isinstance(event, events.Drew | events.Laid)}
            if new := {*kinds, *shown} - seen:
                seen |= new
                yield " ".join(sorted(new)), moves


def extremes(seats):
    """The fullest states: a hand of 34, everyone passing, a claim of four, a big call, a wink, and table cards."""
    held, others, last = " ".join(DECK[:34]), ["2S 3S KS KH KD"] * (seats - 1), seats - 1
    pile, four = " ".join(DECK[20:45]), "2S KS KH KD"
    yield "lead", (bluff(held, *others),)
    passes = [*map(let_go, range(2, seats)), let_go(0), *map(pass_, range(2, seats))]
    yield "passed", (bluff(held, *others, turn=1, calls="sealed"), play(1, "2S", "7"), *passes)
    claimed = position(held, *others, turn=1, pile=pile, plays=11), play(1, four, "Q")
    yield "claim", claimed
    yield "called", (*claimed, call(0), *map(let_go, range(2, seats)))
    yield "wink", (position(held, *others, plays=11), play(0, DECK[0], "Q"), *map(let_go, range(1, seats)))
    laid = [f"3H 9H{LAID}"] * last
    yield "palace", (palace(" ".join(DECK[:11]) + LAID, *laid, pile="4S"),)
    yield "cheathead", (cheathead(held + LAID, *laid, pile="4S"),)
    yield "cover", (cheathead(held + LAID, *laid, pile="4S", turn=last, calls="shout"), play(last, "9H", "9"))
    yield "spoon", (palace("3S", *[""] * (seats - 2), "4S", out=tuple(range(1, last)), play_on=True), play(0, "3S"))


@pytest.mark.slow
@pytest.mark.parametrize("game", rules.GAMES)
def test_each_prompt_and_event(screen, game, font):
    host, table = gather(4)
    phone, tv = screen(host), screen(Client(), TVS)
    for name, moves in moments(game):
        table = deal(table, *moves)
        phone.check(f"{game} {name}", table, axe=font == "wide")
        tv.check(f"{game} {name}", table, axe=font == "wide" and (len(moves) % 3 == 0 or game == "cheat"))


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 10])
def test_the_fullest_states_of_the_smallest_and_biggest_tables(screen, seats):
    host, table = gather(seats)
    phone, tv = screen(host), screen(Client(), TVS)
    for one in (phone, tv):
        one.check(f"{seats} lobby", table)
    for name, game in extremes(seats):
        table = deal(table, *game)
        for one in (phone, tv):
            one.check(f"{seats} {name}", table)


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 10])
@IN_ONE_FONT
def test_a_shared_device_both_ways_up(screen, seats):
    host = Client()
    table = table_at(host.post("/friends/", {"name": NAMES[0], "seats": seats}).url)
    for name in (*NAMES[1:], *(f"Second cousin {letter}" for letter in "ABCDE"))[: seats - 1]:
        add(host, table, name)
    device, states = screen(host, [(320, 568), (568, 320), (390, 844), (820, 1180), (1180, 820)]), dict(extremes(seats))
    device.check(f"{seats} lobby", table)
    states["flip"] = (palace("/ / 3S 4S", *[f"3H 9H{LAID}"] * (seats - 1), pile="4S"),)
    for name in ("lead", "claim", "called", "cover", "flip"):
        device.check(f"{seats} {name}", deal(table, *states[name]), axe=name == "claim")
        if name in ("lead", "cover"):
            device.page.locator("[data-lifts='0']").dispatch_event("click")
            device.page.locator("[data-hides]").wait_for()
            device.measure_at_each_size(f"{seats} {name}, lifted")
            device.page.keyboard.press("Escape")
    table = deal(table, position("AS 5S", "2C", *["3D 4D"] * (seats - 2)), *uncalled(seats))
    quiz.begin(table.room_id, table)
    with changing_room(table.room_id) as room:
        room.quiz = replace(room.quiz, stage="voting")
    device.check(f"{seats} votes", table)


@pytest.mark.slow
@IN_ONE_FONT
def test_pub_rules(screen):
    host, table = gather(4)
    phone, tv, pub = screen(host), screen(Client(), TVS), rules.GAMES["palace"].WAYS["pub"].chosen
    Room.objects.update(game="palace", options=rules.options_for("palace", pub))
    tv.check("lobby", table)
    dealt = palace(f"9H 9D JS{LAID}", *[f"3H KH{LAID}"] * 3, pile="9C 9S", stock="5S QS 6S", **pub)
    phone.check("jump or chance", deal(table, dealt), axe=True)
    for name, move in (("jumped", jump(0, "9H 9D")), ("no good", chance(0))):
        for one in (phone, tv):
            one.check(name, deal(table, dealt, move))


def uncalled(seats):
    for seat, cards, claim in ((0, "5S", "A"), (1, "2C", "2")):
        yield play(seat, cards, claim)
        yield from (let_go(other) for other in range(seats) if other != seat)


@pytest.mark.parametrize("seats", [3, 5, 6])
def test_the_tv_keeps_its_middle_clear_of_the_seats(screen, seats):
    (_host, table), tv, states = gather(seats), screen(Client(), TVS[:1]), dict(extremes(seats))
    for name in ("claim", "called", "cover"):
        tv.check(f"{seats} {name}", tell(deal(table, *states[name])))


@pytest.mark.slow
def test_the_tv_keeps_its_middle_clear_of_four_long_names(screen):
    _host, table = gather(4)
    for name in NAMES[2:4]:
        arrive(table, name)
    tv = screen(Client(), TVS[:1])
    for name, moves in moments("cheathead"):
        tv.check(name, deal(table, *moves))


@pytest.mark.slow
@pytest.mark.parametrize("seats", [4, 10])
@IN_ONE_FONT
def test_a_refusal_a_notice_a_request_and_a_watcher(screen, seats):
    host, table = gather(seats)
    phone, tv, states = screen(host), screen(Client(), TVS), dict(extremes(seats))
    table = deal(table, *states["cheathead"])
    phone.check(f"{seats} refusal", table, REFUSAL)
    screen(arrive(table, "Dot", "watch")).check(f"{seats} watcher", table)
    table = deal(table, *states["claim"])
    act(host, table, "react:nice")
    tell(table)
    for one in (phone, tv):
        one.check(f"{seats} notice", table)
    arrive(table, "Wilhelmina Wordsmith", "next")
    wait(table, 120)
    phone.check(f"{seats} requests", table)
    assert phone.page.locator(".ask").count()


def test_a_solo_game_with_a_hint_and_a_huge_hand(screen, client, solo):
    phone, states = screen(client), dict(extremes(4))
    for name in ("claim", "cheathead"):
        table = deal(solo, *states[name])
        phone.check(f"hint {name}", table, client.get(f"{table.get_absolute_url()}hint/").text)
        assert phone.page.locator("#advice p").is_visible()
    for held in (DECK[3:], DECK[4:] + DECK):
        phone.check(f"hand of {len(held)}", deal(solo, bluff(" ".join(held), "AS", "AH", "AC", packs=2)))
    phone.check("solo result", deal(solo, DEALT, *GAME))


def test_the_ending_keeps_its_faces_seats_and_pile_while_it_moves(screen, client, solo):
    phone = screen(client, [(390, 720)], **MOVING)
    phone.show(rig(solo, DEALT, *GAME))
    phone.page.locator(".result").evaluate("result => result.replaceWith(result.cloneNode(true))")  # it rises again
    assert "squeeze-hand" not in phone.page.evaluate(FITTED, 0)
    for shown in (".step-1 .figure", ".seats", ".centre"):
        assert phone.page.locator(shown).is_visible()


@pytest.mark.parametrize(
    ("size", "selector", "start"),
    [((390, 720), "#controls .controls", "translateY(100vh)"), (TVS[0], ".bubble", "scale(3)")],
    ids=["phone", "tv"],
)
@IN_ONE_FONT
def test_nothing_gives_way_to_an_animation_in_flight(screen, size, selector, start):
    host, table = gather(4)
    one = screen(host, [size], **MOVING)
    one.show(rig(table, DEALT, *GAME[:5]))
    at_rest = one.page.evaluate(FITTED, 1)
    one.page.locator(selector).evaluate("(part, transform) => { part.animate([{transform, offset: 0}], 9000) }", start)
    assert [one.page.evaluate(FITTED, share) for share in (0, 0.5)] == [at_rest] * 2


@pytest.mark.slow
def test_true_or_lie(screen):
    host, table = gather(4)
    phone, tv, table = screen(host), screen(Client(), TVS), deal(table, DEALT, *GAME)
    quiz.begin(table.room_id, table)
    questions = room_of(table).quiz.questions
    mine, theirs = ([one.play.seat for one in questions].index(seat) for seat in (0, 1))
    for stage, number in [("voting", mine), ("voting", theirs), ("answer", mine), ("awards", 0), ("over", 0)]:
        with changing_room(table.room_id) as room:
            room.quiz = replace(room.quiz, stage=stage, number=number, until=timezone.now() + timedelta(seconds=9))
        for one in (phone, tv):
            one.check(f"quiz {stage}", table, axe=number == theirs)
            assert one.page.locator(".quiz").count() == (stage != "over")


@IN_ONE_FONT
def test_the_check_sees_a_broken_style_sheet(screen, client, solo):
    phone = screen(client)
    phone.show(rig(solo, DEALT))
    assert phone.measure() == []
    for selector, css, fault in [
        (".message", "translate: 0 4rem", ".message overlaps .card"),
        ("#heading", "flex: 0 0 1rem; min-width: 0; overflow: hidden; white-space: nowrap", "text is cut by #heading"),
        (".table", "min-width: 150vw", "the page scrolls sideways"),
        ("#play", "pointer-events: none", "#play cannot be pressed"),
    ]:
        phone.page.locator(selector).evaluate("(element, css) => element.style.cssText = css", css)
        assert any(fault in found for _how, found in phone.measure()), fault
        phone.page.locator(selector).evaluate("element => element.style.cssText = ''")


@pytest.mark.slow
def test_the_two_fonts_are_installed_and_reach_the_page(new_page, client, solo):
    widths = []
    for font in ("narrow", "wide"):
        phone = Screen(new_page(PHONES[-1]), client, font=font)
        phone.show(rig(solo, DEALT))
        widths.append(phone.page.evaluate(TEXT_WIDTHS, ["h1", "#say", "#hand .card b"]))
    assert all(wide > narrow * 1.05 for narrow, wide in zip(*widths, strict=True)), "Debian's are in fonts-dejavu"
