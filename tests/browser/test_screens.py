"""Whatever a screen is set to: High Contrast, a forced dark theme, large text or a translator."""

import re

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from daily.models import Deal
from tests.browser.driving import button, open_table, start_solo, until
from tests.browser.layout import Screen
from tests.deals import scored
from tests.review.test_review import DEALT, GAME
from tests.tables import rig, table_at

pytestmark = pytest.mark.slow

DOUBLE_THE_TEXT = "addEventListener('DOMContentLoaded', () => document.documentElement.style.fontSize = '200%')"
OFF_SCREEN = """() => {
    const off = [...document.querySelectorAll('a, button, input, select, output, h1, h2, p')].filter(each => {
        const box = each.getBoundingClientRect();
        return box.width > 1 && box.right > innerWidth + 1;
    }).map(each => each.outerHTML.slice(0, 80));
    return document.documentElement.scrollWidth > innerWidth ? [...off, 'the page'] : off;
}"""


@pytest.fixture
def site(start_site):
    return start_site(TABLE_PACE=100)


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_high_contrast_shows_what_is_chosen_and_the_edges_of_cards(site, new_page, scheme):
    page = new_page(forced_colors="active", color_scheme=scheme)

    def looks_different_once_chosen(control, choose):
        drawn = control.locator("xpath=ancestor-or-self::*[self::label or self::button]")
        before = drawn.screenshot()
        control.evaluate(choose)
        assert drawn.screenshot() != before

    page.goto(f"{site.lan_url}/new/")
    page.locator(".against summary").click()
    for role, name in [("radio", "Sharp"), ("radio", "Palace"), ("checkbox", "Sal")]:
        looks_different_once_chosen(page.get_by_role(role, name=name).first, "box => box.checked = true")
    start_solo(page, site)
    assert style(page.locator("#hand .card").first, "outlineStyle") == "solid"
    assert style(page.locator("#hand .card").first, "backgroundColor") != style(page.locator("html"), "backgroundColor")
    looks_different_once_chosen(page.locator("#hand input").first, "box => box.checked = true")
    button(page, "Menu").click()
    looks_different_once_chosen(button(page, "Fast"), "button => button.ariaPressed = true")
    button(page, "Settings").click()
    looks_different_once_chosen(page.get_by_role("switch", name="Larger cards"), "box => box.checked = true")


def test_a_forced_dark_theme_changes_nothing(db, client, new_page):
    page = new_page(color_scheme="dark")
    Screen(page, client).go("/")
    before = button(page, "Play now").screenshot()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert button(page, "Play now").screenshot() == before


@pytest.mark.parametrize("media_queries_know", [True, False])
def test_everything_fits_a_phone_at_twice_the_text_size(site, phone, media_queries_know):
    if media_queries_know:
        phone.context.new_cdp_session(phone).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    else:
        phone.add_init_script(DOUBLE_THE_TEXT)
    finished = rig(start_solo(phone, site), DEALT, *GAME).get_absolute_url()
    expect(phone.locator("html")).to_have_css("font-size", "32px")
    paths = ["/", "/friends/", "/join/", "/daily/", "/games/", "/record/", "/account/", "/account/sign-up/"]
    paths += ["/rivals/", "/venues/", "/venues/1/notebook/"]
    for path in (*paths, "/how-to-play/cheathead/", finished, f"{finished}review/?at=3", "/new/?game=cheathead"):
        phone.goto(site.lan_url + path)
        assert phone.evaluate(OFF_SCREEN) == [], path
    phone.get_by_text("Change the rules").click()
    phone.locator(".against summary").click()
    phone.get_by_role("radio", name="One by one").check()
    assert phone.evaluate(OFF_SCREEN) == []

    button(phone, "Start game").click()
    expect(button(phone, "Lay 3 cards face up")).to_be_in_viewport(ratio=1)
    phone.set_viewport_size({"width": 390, "height": 664})
    phone.reload()
    until(phone, "hand.getBoundingClientRect().bottom <= controls.getBoundingClientRect().top + 1")
    assert phone.evaluate(OFF_SCREEN) == []

    open_table(phone, site, "Ann")
    assert phone.evaluate(OFF_SCREEN) == []
    button(phone, "Start game").click()
    expect(button(phone, "Play")).to_be_in_viewport(ratio=1)
    button(phone, "Menu").click()
    assert phone.evaluate(OFF_SCREEN) == []


def test_a_translator_is_kept_off_cards_codes_and_names(site, phone, new_page):
    def open_to_it(page, *texts):
        found = page.locator(".card b").or_(page.get_by_text(re.compile(f"^({'|'.join(texts)})$")))
        assert found.count() >= len(texts)
        return found.evaluate_all("all => all.filter(each => each.translate).map(each => each.outerHTML)")

    code, tv = open_table(phone, site, "Rose"), new_page((1280, 720))
    tv.goto(f"{site.lan_url}/tv/{code}/")
    for page in (phone, tv):
        assert open_to_it(page, code, "Rose") == []
    button(phone, "Start game").click()
    for page in (phone, tv):
        expect(page.locator(".seat").first).to_be_visible()
        assert open_to_it(page, code, "Rose", "Duke") == []
    rig(table_at(phone.url), DEALT, *GAME)
    for page in (phone, tv):
        expect(page.get_by_role("region", name="Result")).to_be_visible()
        assert open_to_it(page, code, "Rose", "Duke") == []
    tv.goto(f"{site.lan_url}/tv/")
    assert open_to_it(tv, "B", "K") == []


def test_a_long_username_or_name_wraps(site, phone):
    boss = User.objects.create_superuser("W" * 150, password="the right password")
    deal = Deal.objects.last()
    scored(deal, 9, name="W" * 20)
    phone.goto(f"{site.lan_url}/admin/")
    phone.get_by_label("Username").fill(boss.username)
    phone.get_by_label("Password").fill("the right password")
    button(phone, "Log in").click()
    phone.wait_for_url("**/admin/")
    open_table(phone, site, "W" * 20)
    admin = ["", "auth/user/", f"auth/user/{boss.id}/change/", f"auth/user/{boss.id}/delete/", "daily/attempt/"]
    admin += ["daily/deal/", f"daily/deal/{deal.id}/change/", f"games/table/{table_at(phone.url).id}/change/"]
    for width in (390, 1024):
        phone.set_viewport_size({"width": width, "height": 844})
        for path in ("/account/", "/daily/", *(f"/admin/{path}" for path in admin)):
            assert phone.goto(site.lan_url + path).ok
            assert phone.evaluate("document.documentElement.scrollWidth") == width, path


def test_a_translator_is_kept_off_a_name_inside_a_sentence(site, phone):
    rig(start_solo(phone, site), DEALT, *GAME[:5])
    expect(phone.locator("#told")).to_have_text("Duke claimed one 2.")
    expect(phone.locator("#told [translate=no]")).to_have_text("Duke")


@pytest.mark.parametrize("path", ["/", "/join/", "/tv/"])
def test_a_code_can_be_typed_on_a_russian_keyboard(db, phone, client, path):
    Screen(phone, client).go(path)
    field = phone.get_by_role("textbox", name="Table code")
    field.dispatch_event("keydown", {"key": "и", "code": "KeyB"})
    expect(field).to_have_value("B")
