import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.driving import button, open_table, play_on, say
from tests.positions import position
from tests.tables import rig, room_of, table_at

pytestmark = pytest.mark.slow

DEALT = position("AS QH KD", "2C JS QS", "3D 9D KC")


def test_three_phones_in_three_languages_and_a_tv(site, new_page):
    abuela, luc, jonas = phones = [new_page(locale=locale) for locale in ("es-MX", "fr-FR", "de-DE")]
    abuela.goto(f"{site.lan_url}/friends/")
    abuela.locator("#name").fill("Abuela")
    abuela.locator(".button.gold").click()
    abuela.wait_for_url("**/table/**")
    abuela.locator("#size-3").click()
    code = room_of(table_at(abuela.url)).code
    for phone, name in [(luc, "Luc"), (jonas, "Jonas")]:
        phone.goto(f"{site.lan_url}/join/{code}/")
        phone.locator("#name").fill(name)
        phone.locator("#name").press("Enter")
        phone.wait_for_url("**/table/**")
    tv = new_page((1280, 720))
    tv.goto(f"{site.lan_url}/tv/{code}/")
    expect(tv.locator("html")).to_have_attribute("lang", "es")
    tv.keyboard.press("ArrowDown")
    while not tv.evaluate("document.activeElement.id == 'language'"):
        tv.keyboard.press("ArrowDown")
    tv.keyboard.press("Enter")
    expect(tv.locator("html")).to_have_attribute("lang", "fr")

    rig(table_at(abuela.url), DEALT)
    expect(luc.locator("#hand .card b")).to_have_text(["2", "V", "D"])
    expect(jonas.locator("#hand .card b")).to_have_text(["3", "9", "K"])
    luc.keyboard.press("d")
    expect(luc.get_by_role("checkbox", name="Dame de pique")).to_be_checked()
    luc.keyboard.press("d")
    play_on(abuela, moves=1)
    expect(luc.locator("#call")).to_have_text("Menteur\u00a0!")
    expect(jonas.locator("#call")).to_have_text("Gelogen!")
    expect(say(abuela)).to_contain_text("un as")

    jonas.locator("[data-opens=menu]").click()
    jonas.locator("[data-opens=settings]").click()
    jonas.get_by_role("button", name="English").click()
    expect(jonas.locator("#call")).to_have_text("Cheat!")
    play_on(*phones, result=lambda page: page.locator(".result"))
    headlines = [screen.locator("#result h2") for screen in (luc, jonas, tv)]
    expect(headlines[2]).to_be_visible()
    assert ["win" in headline.inner_text() for headline in headlines] == [False, True, False]


def choose(page, language):
    page.locator(".language-choice summary").click()
    button(page, language).click()


def test_a_guest_chooses_a_language_at_the_door_and_keeps_the_key_and_what_they_typed(site, new_page):
    host, guest = new_page(), new_page()
    open_table(host, site, "Ann")
    link = host.get_by_role("textbox", name="Invite link").input_value()
    link = site.lan_url + link[link.index("/join/") :]
    guest.goto(link)
    expect(button(guest, "Español")).to_be_hidden()
    guest.locator("#name").fill("Inés")
    face = guest.locator("[type=radio]:not(:checked)").last.get_attribute("value")
    guest.locator(f"[value={face}]").check()
    choose(guest, "Español")
    expect(guest.get_by_role("textbox", name="Tu nombre")).to_have_value("Inés")
    expect(guest.locator(f"[value={face}]")).to_be_checked()
    assert guest.url == link
    button(guest, "Unirse").click()
    expect(host.get_by_text("Inés").first).to_be_visible()


def test_a_form_keeps_its_choices_but_never_stores_a_password(site, phone):
    phone.goto(f"{site.lan_url}/new/")
    phone.locator("[name=game][value=palace]").check()
    choose(phone, "Deutsch")
    expect(phone.locator("html")).to_have_attribute("lang", "de")
    expect(phone.locator("[name=game][value=palace]")).to_be_checked()
    expect(phone.locator("[data-game=palace]").first).to_be_visible()

    phone.goto(site.lan_url + reverse("sign_in"))
    phone.locator("[name=username]").fill("ann")
    phone.locator("[type=password]").fill("a secret")
    choose(phone, "English")
    expect(phone.get_by_label("Username")).to_have_value("ann")
    expect(phone.locator("[type=password]")).to_have_value("")
