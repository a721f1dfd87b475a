"""Chromium, with what iOS 15.0 lacks taken away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, card, hand, open_table, result, say
from tests.positions import call, let_go, play, position
from tests.tables import rig, table_at

pytestmark = pytest.mark.slow

CSS_IT_LACKS = r":has\(|:focus-visible|@container|contain(er-type)?:|(?<=\d)(dvh|cq[wh])|(?<!-)appearance|anywhere"
SCRIPT_IT_LACKS = """
    delete SubmitEvent.prototype.submitter; delete Array.prototype.at; delete String.prototype.at;
    delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
    delete HTMLFormElement.prototype.requestSubmit; delete HTMLElement.prototype.inert; delete Object.hasOwn;
    delete Array.prototype.findLast; delete Document.parseHTMLUnsafe; delete Navigator.prototype.userActivation;
    delete window.structuredClone; delete window.CloseWatcher;
"""


def without_css(page, site, lacking):
    """Misspells these in every style sheet, so that Chromium does not know them either."""

    def misspell(route):
        sheet = route.fetch(url=route.request.url.replace(site.lan_url, site.url)).text()
        route.fulfill(
            content_type="text/css", body=re.sub(lacking, lambda word: f"{word[0][:2]}zz{word[0][2:]}", sheet)
        )

    page.route("**/*.css*", misspell)
    return page


def old_iphone(new_page, site):
    page = new_page((375, 548))
    page.add_init_script(SCRIPT_IT_LACKS)
    return without_css(page, site, CSS_IT_LACKS)


def test_a_family_game_from_the_lobby_to_the_result(start_site, new_page):
    site = start_site(TABLE_PACE=100)
    page = old_iphone(new_page, site)
    assert len(open_table(page, site, "Ann")) == 4
    expect(page.get_by_role("textbox", name="Invite link")).to_be_visible()
    expect(page.get_by_text("too old")).to_be_hidden()
    button(page, "Start game").click()
    expect(page.get_by_role("textbox", name="Invite link")).to_be_hidden()
    table, dealt = table_at(page.url), position("AS 5S", "2C 6C", "3D 9D", "4H JH")
    rig(table, dealt)
    page.reload()

    button(page, "Menu").click()
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    page.keyboard.press("Escape")
    expect(button(page, "Menu")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(card(page, "Ace of spades")).to_be_focused()
    card(page, "Ace of spades").check()
    button(page, "Play one Ace").click()
    expect(say(page)).to_contain_text("You claimed")

    rig(table, dealt, play(0, "5S", "A"), call(1), let_go(2), let_go(3))
    expect(page.locator(".reveal")).to_be_visible()
    room = page.locator("#middle").bounding_box()
    for line in page.locator(".shout, .shown, .verdict").all():
        box = line.bounding_box()
        assert room["y"] - 1 <= box["y"] <= box["y"] + box["height"] <= room["y"] + room["height"] + 1

    rig(table, position("AS", "2C", "3D", "4H"), play(0, "AS", "A"), *map(let_go, (1, 2, 3)))
    expect(result(page)).to_be_visible()
    expect(hand(page)).to_have_count(0)
    expect(button(page, "Play again")).to_be_in_viewport(ratio=1)


def test_the_form_shows_the_choices_that_go_with_the_game(site, new_page):
    page = old_iphone(new_page, site)
    page.goto(f"{site.lan_url}/new/")
    page.get_by_text("Change the rules").click()
    page.locator(".against summary").click()
    master, magic = page.get_by_role("radio", name="Master"), page.get_by_role("group", name="Magic cards")
    expect(master).to_have_count(1)
    expect(magic).to_have_count(0)
    page.get_by_role("radio", name="One by one").check()
    expect(master).to_have_count(4)
    page.get_by_role("radio", name=re.compile("^Palace")).check()
    expect(master).to_have_count(0)
    magic.get_by_role("radio", name="Joker").check()
    expect(page.get_by_role("group", name="Power of the Joker")).to_be_visible()


def test_an_older_browser_is_told_so_except_on_the_tv(site, phone):
    without_css(phone, site, "aspect-ratio")
    message = phone.get_by_text("This browser is too old")
    phone.goto(site.lan_url)
    expect(message).to_be_in_viewport()
    code = open_table(phone, site, "Ann")
    expect(message).to_be_in_viewport()
    for path in ("/tv/", f"/tv/{code}/"):
        phone.goto(site.lan_url + path)
        expect(message).to_have_count(0)
