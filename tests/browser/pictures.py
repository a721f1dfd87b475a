"""Makes the README's pictures, the link preview and the home-screen icons, from the real site. Run bin/pictures."""

from datetime import timedelta
from io import BytesIO
from random import Random

import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from msgspec.structs import replace
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from benchmarks.servers import ROOT
from bots.strategies.venues import tells
from daily import days, scores
from daily.models import Deal
from games.models import Seat
from games.rules.cards import DECK
from games.text.portraits import PORTRAITS
from tests.browser.driving import button, card, open_table, result, say, start_solo
from tests.deals import make_deal, scored
from tests.positions import call, let_go, play, position
from tests.tables import arrive, rig, room_of, table_at, wait
from tests.venues.playing import DUKES_DECOY

PICTURES = ROOT / "docs" / "pictures"
MINE = "AS 3H 3C 5D 7S 7H 9C TD JS QH KC"
FAMILY = ("Grandma", "Leo", "Mia")
FRAME_MS = 70

# Stops the page's timers, and gives it a clock that moves only when told, so that a slow machine drops no frames.
TAKE_THE_CLOCK = """() => {
    const timers = new Set(), began = new Map();
    let now = 0;
    window.setTimeout = (job, ms) => void timers.add({job, due: now + Number(ms ?? 0)});
    const hold = () => document.getAnimations().forEach(animation => {
        if (!began.has(animation)) began.set(animation, now);
        animation.pause();
        animation.currentTime = now - began.get(animation);
    });
    document.addEventListener("showdown", hold);
    window.stepTo = async (ms) => {
        now = ms;
        for (const timer of timers) if (timer.due <= now && timers.delete(timer)) await timer.job();
        hold();
    };
}"""


@pytest.fixture
def site(start_site):
    return start_site(TABLE_PACE=100)


def midgame(seats=4, turn=0, plays=6, liar=1):
    rest = [card for card in DECK if card not in MINE.split() and card not in ("7D", "QS")]
    hands = [" ".join(rest[12 + seat :: seats - 1]) for seat in range(seats - 1)]
    hands[liar - 1] += " 7D QS"
    return position(MINE, *hands, pile=" ".join(rest[:12]), plays=plays, turn=turn)


def uncalled(seat, cards, claim):
    return play(seat, cards, claim), *(let_go(other) for other in range(4) if other != seat)


def save(page, name, folder=PICTURES, animations="disabled"):
    page.wait_for_load_state("networkidle")
    page.screenshot(path=folder / f"{name}.jpg", quality=80, animations=animations)


def family_table(site, phone):
    """Four people and two bots. Returns the table and its TV's address."""
    code = open_table(phone, site, "Dad", seats=6)
    for name in FAMILY:
        arrive(table_at(phone.url), name)
    button(phone, "Start game").click()
    button(phone, "Play").wait_for()
    Seat.objects.update(learning=False)
    room_of(table_at(phone.url)).members.update(here_until=timezone.now() + timedelta(hours=1))
    return table_at(phone.url), f"{site.lan_url}/tv/{code}/"


def test_phone(site, new_page):
    phone = new_page((390, 760), device_scale_factor=1.5)
    table = start_solo(phone, site)
    Seat.objects.update(learning=False)
    Seat.objects.exclude(character="").update(level="venue-1")
    dealt = midgame(turn=3, plays=5)
    rig(table, dealt, *uncalled(3, dealt.hands[3][0], "6"))
    phone.reload()
    card(phone, "7 of spades").check()
    card(phone, "7 of hearts").check()
    save(phone, "turn")
    asked = midgame(turn=1), replace(play(1, "7D QS", "7"), gesture=DUKES_DECOY), let_go(2)
    rig(table, *asked)
    phone.reload()
    save(phone, "question")
    rig(table, *asked, call(0), let_go(3))
    expect(phone.locator(".showdown")).to_be_visible()
    expect(phone.locator("body.in-suspense")).to_have_count(0)
    phone.wait_for_timeout(900)  # for the verdict and the pile to land
    save(phone, "reveal", animations="allow")  # run to its end, a showdown is gone
    ending = position("7S 3H JS", "QS 2D 5C", "9D 4C 4D 6H KD", "2C 8H 8S 3D 3S 6C KH", plays=6)
    lies = *uncalled(0, "7S 3H", "7"), *uncalled(1, "QS", "8"), *uncalled(2, "9D", "9"), *uncalled(3, "2C", "T")
    rig(table, ending, *lies, play(0, "JS", "J"), let_go(1), let_go(2), call(3))
    phone.reload()
    expect(result(phone)).to_be_visible()
    save(phone, "podium")


def test_tv(site, phone, new_page):
    tv, (table, address) = new_page((1280, 720)), family_table(site, phone)
    rig(table, midgame(6, turn=1), play(1, "7D QS", "7"))
    tv.goto(address)
    save(tv, "tv")


def test_call(start_site, new_page):
    site = start_site(TABLE_PACE=1)
    phone = new_page((360, 680), device_scale_factor=0.6, reduced_motion="no-preference")
    tv = new_page((1280, 720), device_scale_factor=0.567, reduced_motion="no-preference")
    table, address = family_table(site, phone)
    Seat.objects.exclude(character="").update(level="venue-5")  # so as not to spoil the first
    claimed = midgame(6, turn=4, liar=4), replace(play(4, "7D QS", "7"), gesture=tells.tell(5, "duke")), let_go(5)
    rig(table, *claimed)
    phone.reload()
    tv.goto(address)
    for page in (tv, phone):
        expect(say(page)).to_contain_text("7s")
        page.wait_for_load_state("networkidle")
    frames = [side_by_side(tv, phone, animations="disabled")]
    for page in (tv, phone):
        page.evaluate(TAKE_THE_CLOCK)
    rig(table, *claimed, call(0), let_go(1), let_go(2), let_go(3))
    wait(table, -3600)  # so that nobody is reminded
    for page in (tv, phone):
        page.locator(".showdown").wait_for()
    length = int(tv.locator(".showdown").get_attribute("data-length"))
    for now in range(FRAME_MS, length - 200, FRAME_MS):
        for page in (tv, phone):
            page.evaluate("now => stepTo(now)", now)
        frames.append(side_by_side(tv, phone))
    times = [2500, *[FRAME_MS] * (len(frames) - 2), 1500]
    frames[0].save(PICTURES / "call.webp", save_all=True, append_images=frames[1:], duration=times, quality=66, kmax=0)


def side_by_side(*pages, **options):
    """Each screen in a dark frame, on a clear ground."""
    edge, gap = 8, 18
    shots = [Image.open(BytesIO(page.screenshot(type="jpeg", quality=95, **options))) for page in pages]
    width = sum(shot.width + 2 * edge + gap for shot in shots) - gap
    picture, left = Image.new("RGBA", (width, max(shot.height for shot in shots) + 2 * edge)), 0
    for shot in shots:
        right = left + shot.width + 2 * edge
        ImageDraw.Draw(picture).rounded_rectangle((left, 0, right - 1, picture.height - 1), 12, "#23272b")
        picture.paste(shot, (left + edge, edge))
        left = right + gap
    return picture


def test_dashboard(site, new_page):
    rng, page = Random(1), new_page((1280, 720))
    for deal in [
        Deal.objects.get(day=days.today()),
        *(make_deal(days.today() - ago * days.DAY) for ago in range(1, 30)),
    ]:
        for _ in range(rng.randint(25, 70)):
            scored(deal, rng.choice([rng.randint(8, 15), scores.LOST + rng.randint(1, 20)]))
    User.objects.create_superuser("admin", password="for the picture")
    page.goto(f"{site.lan_url}/admin/daily/deal/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("for the picture")
    button(page, "Log in").click()
    save(page, "dashboard")


def test_preview_and_icons(site, new_page):
    page = new_page((600, 315), device_scale_factor=2)
    page.goto(site.lan_url)
    page.add_style_tag(
        content=".choices, .relatives, .footer, .languages, .hero form, .hero h1 + p { display: none }"
        ".home { padding-top: 2rem }"
        ".hero .fan { display: flex; font-size: 14px } .hero .cast { display: flex; font-size: 17px }"
    )
    save(page, "preview", ROOT / "static/img")
    for size in (192, 512):
        icon = new_page((size, size))
        icon.set_content(f'<body style="margin:0;background:#14603f">{(ROOT / "static/img/icon.svg").read_text()}')
        # A small palette makes it a third of the size, and every page links to it.
        picture = Image.open(BytesIO(icon.screenshot())).convert("RGB").quantize(32)
        picture.save(ROOT / f"static/img/icon-{size}.png", optimize=True)


def test_pieces_of_a_challenges_preview(site, new_page):
    page, folder = new_page((1200, 630)), ROOT / "static/img/challenge"
    page.goto(f"{site.lan_url}/how-to-play/cheat/")
    folder.mkdir(exist_ok=True)

    def draw(name, html, width, height=None, backdrop="none"):
        page.evaluate("html => document.body.innerHTML = html", html)
        page.add_style_tag(content=f"html, body, body::before {{ background: {backdrop} !important }}")
        page.wait_for_timeout(300)
        clip = {"x": 0, "y": 0, "width": width, "height": height or width}
        piece = Image.open(BytesIO(page.screenshot(clip=clip, omit_background=True)))
        piece.quantize(128, Image.Quantize.FASTOCTREE).save(folder / f"{name}.png", optimize=True)

    def icon(name, size, style):
        use = f'<use href="/static/img/icons.svg#{name}"/>'
        return f'<svg class="icon" style="display:block;width:{size}px;height:{size}px;{style}">{use}</svg>'

    frame = "position:fixed;inset:24px;border:18px solid #3b2316;border-radius:120px;box-shadow:inset 0 0 0 4px #b9862a"
    title = "margin-top:30px;font:700 64px var(--display);text-align:center"
    draw("table", f'<div style="{frame}"><p style="{title}">Cheat Table</p></div>', 1200, 630, "#14603f")
    for key in PORTRAITS:
        style = "display:block;width:350px;height:350px;border:10px solid #f6c85f;border-radius:50%"
        draw(key, f'<img src="/static/img/faces/{key}.svg" style="{style}">', 350)
    draw("out", icon("trophy", 190, "color:#fffaf0"), 190)
    backs = '<span class="card back"></span>' * 3
    draw("left", f'<p class="fan" style="width:200px;padding-top:26px;font-size:20px">{backs}</p>', 200)
    draw("help", icon("bulb", 110, "padding:14px;border-radius:50%;color:#22271f;background:#fffaf0"), 110)
