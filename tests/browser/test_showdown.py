import pytest
from playwright.sync_api import expect

from games.room.locking import changing_room
from tests.browser.driving import MOVING, button, card, hand, open_table, say, until
from tests.positions import call, let_go, play, position
from tests.tables import finish, rig, room_of, table_at

pytestmark = pytest.mark.slow

# What the page says from the moment that the showdown starts.
WATCH = """() => document.addEventListener("showdown", () => setTimeout(() => window.seen = {
    told: document.getElementById("told").textContent,
    cards: document.querySelectorAll("#hand input").length,
    counts: [...document.querySelectorAll(".count")].map(count => parseInt(count.textContent)),
}))"""

LISTEN = """() => {
    const make = AudioContext.prototype.createOscillator;
    window.waves = [];
    document.documentElement.classList.add("family-sound");
    Object.defineProperty(AudioContext.prototype, "state", { value: "running" });  // even with no loudspeaker
    AudioContext.prototype.createOscillator = function () { return waves[waves.push(make.call(this)) - 1]; };
}"""


def test_no_screen_spoils_a_call_and_the_next_player_need_not_wait(start_site, new_page):
    site = start_site(TABLE_PACE=100)
    ann, tv = new_page(**MOVING, has_touch=True), new_page((640, 360))  # with reduced motion
    code = open_table(ann, site, "Ann", 3)
    table, dealt = table_at(ann.url), position("AS 5S 6S", "2C 6C", "3D 9D", pile="KS KH")
    rig(table, dealt, play(0, "5S AS", "A"))
    tv.goto(f"{site.lan_url}/tv/{code}/")
    for page in (ann, tv):
        expect(say(page)).to_contain_text("claimed two Aces")
        page.evaluate(WATCH)

    rig(table, dealt, play(0, "5S AS", "A"), call(1), let_go(2))
    for page in (ann, tv):
        expect(say(page)).to_contain_text("lied and take")
    assert ann.evaluate("seen") == {"told": "You claimed two Aces.", "cards": 1, "counts": [2, 2]}
    assert tv.evaluate("seen") == {"told": "Ann claimed two Aces.", "cards": 0, "counts": [1, 2, 2]}
    expect(hand(ann)).to_have_count(5)
    expect(tv.locator(".exhibit b")).to_have_text(["A", "5"])
    expect(tv.locator(".seat.active")).to_have_count(2)

    dealt = position("2S 5S", "2C 6C", "3D 9D", turn=2, plays=13)
    rig(table, dealt, play(2, "3D", "A"))
    expect(hand(ann)).to_have_count(2)
    ann.evaluate("() => { window.setTimeout = () => 0; }")  # this showdown would never end by itself
    ann.get_by_role("heading", level=1).click()  # sound needs a tap
    ann.evaluate(LISTEN)
    rig(table, dealt, play(2, "3D", "A"), let_go(0), call(1))
    expect(ann.locator(".showdown")).to_be_visible()
    card(ann, "2 of spades").click(force=True)
    expect(button(ann, "Play one 2")).to_be_visible()
    expect(ann.locator(".showdown")).to_be_hidden()
    heard = ann.evaluate("waves.map(wave => wave.type)")
    assert "square" in heard  # the shout
    assert "sawtooth" not in heard  # the tune for a lie would tell the room

    expect(ann.locator(".for-keyboards")).to_have_css("display", "none")  # this is a touch screen

    tv.emulate_media(**MOVING)
    finish(table)
    with changing_room(room_of(table).id) as room:
        room.quiz = None  # the awards would take the podium's place
    expect(tv.locator(".podium")).to_be_visible()
    tv.reload()
    # It does not start again. The seventh piece has no delay of its own.
    until(tv, "parseFloat(document.querySelector('.confetti i:nth-child(7)').style.animationDelay) < 0")
