import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from daily.models import Deal
from tests.browser.driving import button, hand, held, play_on, result
from tests.positions import position

pytestmark = pytest.mark.slow


def test_play_the_daily_and_then_use_the_dashboard(site, phone):
    Deal.objects.update(cards=position("AS 5S 9S", "2C 6C TC", "3D 7D JD", "4H 8H QH"))
    User.objects.create_superuser("boss", password="the right password")
    phone.goto(site.lan_url)
    phone.get_by_role("link", name="Daily Deal").click()
    button(phone, "Play today's deal").click()
    expect(hand(phone)).to_have_count(3)
    dealt = held(phone)
    play_on(phone)
    expect(result(phone)).to_contain_text("Nobody else has finished yet")
    expect(phone.get_by_role("timer")).to_contain_text(":")
    phone.get_by_role("textbox", name="Your name").fill("Ann")
    expect(button(phone, "Play again")).to_be_enabled()
    button(phone, "Save").click()
    expect(phone.get_by_text("Saved. Everyone can see it")).to_be_visible()

    phone.set_viewport_size({"width": 1280, "height": 800})
    phone.goto(f"{site.lan_url}/admin/daily/deal/")
    phone.get_by_label("Username").fill("boss")
    phone.get_by_label("Password").fill("the right password")
    button(phone, "Log in").click()
    expect(phone.locator(".glance dd").first).to_have_text("1")
    phone.get_by_role("link", name="Daily Deal #100").first.click()
    phone.get_by_role("link", name="Show cards").click()
    expect(phone.locator(".dealt .card")).to_have_count(12)
    phone.get_by_role("link", name="All attempts").click()
    phone.locator("[name=_selected_action]").check()
    phone.get_by_role("combobox").select_option("hide_names")
    button(phone, "Go").click()
    button(phone, "Log out").click()

    phone.goto(f"{site.lan_url}/daily/")
    expect(phone.get_by_text("An admin has hidden your name.")).to_be_visible()
    button(phone, "Practise this deal").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Practice")
    assert held(phone) == dealt
