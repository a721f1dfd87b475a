"""A challenge is sent, answered in another language, compared and sent back."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Table
from tests.browser.driving import MOVING, button, card, play_on, start_solo
from tests.positions import position
from tests.tables import rig, table_at


@pytest.mark.slow
def test_a_challenge_there_and_back(site, new_page):
    def spanish_result(page):
        return page.get_by_role("region", name="Resultado")

    sam, eva = new_page(**MOVING), new_page(locale="es")
    hands = "AS AH 5D", "2C 6C TC 9S 9H", "3C 7C JC 9D 9C", "4C 8C QC KS KH"
    table = start_solo(sam, site)
    Table.objects.filter(id=table.id).update(seed="fixed")
    rig(table, position(*hands))
    expect(card(sam, "Ace of hearts")).to_be_visible()
    expect(sam.locator("#hand input")).to_have_count(3)
    play_on(sam)
    button(sam, "Challenge a friend").click()
    sam.get_by_role("textbox", name="Your name").fill("Sam")
    button(sam, "Save").click()
    link = sam.get_by_role("textbox", name="Challenge link").input_value()

    eva.goto(site.lan_url + re.search("/challenge/.*", link)[0])
    expect(eva.get_by_role("heading", level=1)).to_contain_text("Sam te desafía")
    button(eva, "Jugar este reparto").click()
    eva.wait_for_url("**/table/**")
    eva.locator("#cAS").check()
    eva.locator("#play").click()
    expect(eva.locator("#cAS:checked")).to_have_count(0)
    play_on(eva, result=spanish_result)
    eva.get_by_role("link", name="Ver los resultados").click()
    expect(eva.locator(".sides > div").first.locator(".card")).to_have_count(1)
    expect(eva.locator(".sides > div").last).to_contain_text("Sam")
    eva.get_by_role("link", name="Repasar su partida").click()
    expect(eva.locator("#at")).to_have_value("1")
    eva.go_back()
    button(eva, "Devolver el desafío").click()
    eva.wait_for_url("**/table/**")
    rig(table_at(eva.url), position("AS", *hands[1:]))
    expect(eva.locator("#hand input")).to_have_count(1)
    play_on(eva, result=spanish_result)
    eva.get_by_role("link", name="Ver los resultados").click()
    expect(eva.get_by_role("heading", level=1)).to_have_text("Tu desafío está listo")

    sam.goto(site.lan_url)
    expect(sam.get_by_role("link", name="answered your challenge")).to_be_visible()
    sam.get_by_role("link", name="sent one back").click()
    expect(sam.locator(".to-beat")).to_contain_text("Out in 1 play")
    expect(button(sam, "Play this deal")).to_be_visible()
