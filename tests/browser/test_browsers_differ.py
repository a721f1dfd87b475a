"""Other keyboards, input methods, share sheets, voices and directions of writing."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from tests import deals
from tests.browser.driving import button, card, until
from tests.browser.layout import TVS, Screen
from tests.positions import play, position
from tests.review.test_review import DEALT, GAME
from tests.tables import arrive, rig, table_at

pytestmark = pytest.mark.django_db

ARABIC, HEBREW = "عبدالرحمن بن عبدالله", "אלכסנדרה בת שבע כהנא"

# Each of these names is made too long for its box. Its first letter must still be inside.
BEGINNINGS_CUT = """names => [...document.querySelectorAll(".name, .leaders bdi, .coming span")]
    .filter(box => names.includes(box.textContent) && box.offsetWidth && !box.querySelector("bdi")).map(box => {
        box.style.cssText = "max-width: 4em; white-space: nowrap";
        const first = new Range(), letter = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
        while (letter.nextNode() && !letter.currentNode.data);
        first.setStart(letter.currentNode, 0);
        first.setEnd(letter.currentNode, 1);
        return first.getBoundingClientRect().right > box.getBoundingClientRect().right + 1 && box.outerHTML;
    })"""

# As on iOS, it drops all speech until some is asked for during a tap.
SHY_VOICE = """
    window.spoken = [];
    speechSynthesis.speak = ({text}) => {
        window.allowed ||= ["click", "change"].includes(window.event?.type);
        if (allowed && text) spoken.push(text);
    };
"""


def opened(page, path, client=None):
    screen = Screen(page, client or Client())
    screen.go(path)
    return screen


def press(devtools, key, code, key_code):
    devtools.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": code, "windowsVirtualKeyCode": key_code}
    )


def test_the_top_row_picks_cards_on_azerty(phone, client, solo):
    opened(phone, rig(solo, position("2S 7H TD", "2C", "3C", "4C")).get_absolute_url(), client)
    devtools = phone.context.new_cdp_session(phone)
    for key, digit, name in [("é", "2", "2 of spades"), ("è", "7", "7 of hearts"), ("à", "0", "10 of diamonds")]:
        press(devtools, key, f"Digit{digit}", ord(digit))
        assert card(phone, name).is_checked()


@pytest.mark.parametrize("path", ["/", "/tv/"])
def test_a_code_typed_through_an_input_method_has_four_letters(phone, path):
    opened(phone, path)
    field, devtools = phone.get_by_role("textbox", name="Table code"), phone.context.new_cdp_session(phone)
    # Pinyin, Japanese and Korean, and then a phone's keyboard, which names no keys.
    for shown, has_keys in [("bkrt", True), ("ｂｋｒｔ", True), ("ㅠㅏㄱㅅ", True), ("bkrt", False)]:
        field.fill("")
        for count, letter in enumerate("bkrt", 1):
            press(devtools, letter if has_keys else "Unidentified", f"Key{letter.upper()}" if has_keys else "", 229)
            devtools.send(
                "Input.imeSetComposition", {"text": shown[:count], "selectionStart": count, "selectionEnd": count}
            )
        devtools.send("Input.insertText", {"text": shown})
        assert field.input_value().upper() == "BKRT", shown


@pytest.mark.parametrize("error", ["NotAllowedError", "AbortError"])
def test_share_copies_when_the_sheet_is_refused(new_page, lobby, error):
    phone = new_page(permissions=["clipboard-read"])
    phone.add_init_script(f"navigator.share = async () => {{ throw new DOMException('', '{error}'); }}")
    screen = Screen(phone, lobby.ann)
    screen.show(lobby.table)
    button(phone, "Share").click()
    expect(button(phone, "Copied ✓")).to_be_visible()
    assert f"/join/{lobby.code}/" in phone.evaluate("navigator.clipboard.readText()")
    arrive(lobby.table, "Dot")
    screen.show(lobby.table)
    assert button(phone, "Copied ✓").is_visible()


def test_a_share_that_is_cancelled_copies_nothing(phone, lobby):
    phone.clock.install()
    phone.add_init_script("navigator.share = () => new Promise((_shared, fail) => window.cancel = fail)")
    opened(phone, lobby.table.get_absolute_url(), lobby.ann)
    button(phone, "Share").click()
    phone.clock.fast_forward(2000)
    phone.evaluate("cancel(new DOMException('', 'AbortError'))")
    assert button(phone, "Share").is_visible()


def test_a_right_to_left_name_is_cut_at_its_end(new_page, client):
    table = table_at(client.post("/friends/", {"name": ARABIC, "seats": 4, "level": "normal"}).url)
    arrive(table, HEBREW)
    phone, tv = Screen(new_page(), client), Screen(new_page(TVS[0]), Client(), TVS)

    def check(screen):
        found = screen.page.evaluate(BEGINNINGS_CUT, [ARABIC, HEBREW])
        assert found
        assert not any(found)

    for game in [(), (DEALT,), (DEALT, *GAME)]:
        table = rig(table, *game) if game else table
        for screen in (phone, tv):
            screen.show(table)
            check(screen)
    phone.go(f"{table.get_absolute_url()}review/")
    check(phone)
    deals.scored(deals.make_deal(), 9, name=ARABIC)
    phone.go("/daily/")
    check(phone)


def test_the_tv_speaks_where_speech_must_begin_in_a_tap(new_page, family):
    page = new_page(TVS[0])
    page.add_init_script(SHY_VOICE)
    tv = Screen(page, Client(), TVS)
    tv.show(family.table)
    page.get_by_label("Speech").check()
    tv.show(rig(family.table, position("AS 5S", "2C", "3D", "4H"), play(0, "AS", "A")))
    until(page, "spoken.includes('Ann claimed one Ace.')", seconds=5)
