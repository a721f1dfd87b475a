from playwright.sync_api import expect

from tests.browser.driving import play_on, say
from tests.positions import position
from tests.tables import rig, room_of, table_at

DEALT = position("AS QH KD", "2C JS QS", "3D 9D KC")


def test_three_phones_in_three_languages_and_a_tv(site, new_page):
    abuela, luc, jonas = phones = [new_page(locale=locale) for locale in ("es-MX", "fr-FR", "de-DE")]
    abuela.goto(f"{site.lan_url}/friends/")
    abuela.locator("#name").fill("Abuela")
    abuela.get_by_role("radio", name="3", exact=True).check()
    abuela.locator(".button.gold").click()
    abuela.wait_for_url("**/table/**")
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
    jonas.get_by_role("button", name="English").click()
    expect(jonas.locator("#call")).to_have_text("Cheat!")
    play_on(*phones, result=lambda page: page.locator(".result"))
    headlines = [screen.locator("#result h2") for screen in (luc, jonas, tv)]
    expect(headlines[2]).to_be_visible()
    assert ["win" in headline.inner_text() for headline in headlines] == [False, True, False]
