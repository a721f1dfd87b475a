import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, hand, play_on, result
from tests.positions import position
from tests.tables import rig, table_at

pytestmark = pytest.mark.slow

CARD_BACK = "getComputedStyle(document.querySelector('.card.back'), '::before').backgroundImage"


def test_win_a_duel_and_go_on_to_the_next(site, phone):
    phone.goto(site.lan_url)
    phone.get_by_role("link", name="The road").click()
    phone.get_by_role("link", name="A duel with Duke").click()
    button(phone, "Duel Duke").click()
    expect(hand(phone).first).to_be_visible()
    expect(button(phone, "Hint")).to_have_count(0)

    # The truth takes these three cards out, whatever Duke does.
    rig(table_at(phone.url), position("AS 3S 5S", "2C 4C 6C 7C 8C 9C TC JC QC KC 7D 8D 9D"))
    phone.reload()
    play_on(phone)
    expect(result(phone)).to_contain_text("Duke’s card back is yours")

    button(phone, "Duel Trixie next").click()
    expect(phone.get_by_role("group", name="Other players")).to_contain_text("Trixie")
    rig(table_at(phone.url), position("AS 3S", "2C 4C", pile="9H 9S"))
    phone.reload()
    assert "backs/duke" in phone.evaluate(CARD_BACK)
    phone.get_by_role("link", name="Home").click()
    phone.get_by_role("link", name="The road").click()
    phone.get_by_role("link", name="A duel with Duke").click()
    expect(button(phone, "Duke’s card back")).to_have_attribute("aria-pressed", "true")
    expect(button(phone, "Trixie’s card back")).to_be_disabled()
    phone.get_by_role("link", name="Resume the duel").click()
    expect(hand(phone)).to_have_count(2)
