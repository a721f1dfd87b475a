import re

import pytest
from playwright.sync_api import expect

from games import rules
from tests.browser.driving import button
from tests.browser.test_tour import look  # noqa: F401
from tests.tables import table_at

pytestmark = pytest.mark.slow


def radio(page, start):
    return page.get_by_role("radio", name=re.compile(f"^{start}"))


def test_a_way_is_changed_named_and_opened_from_its_link(site, new_page, look):  # noqa: F811
    ann, bob = new_page((320, 568)), new_page()
    ann.goto(f"{site.lan_url}/new/?game=palace")
    radio(ann, "Common").check()
    ann.get_by_text("Change the rules").click()
    radio(ann, "8: Skip in order").check()
    ann.keyboard.press("ArrowRight")
    ann.get_by_role("group", name="Power of the 9").get_by_role("radio", name="Reverse").check()
    ann.get_by_role("checkbox", name="In order").check()
    expect(radio(ann, "House rules")).to_be_checked()
    look(ann)

    radio(ann, "Plain").check()
    expect(radio(ann, "9: Reverse")).to_have_count(0)
    radio(ann, "House rules").check()
    ann.goto(site.lan_url)
    ann.go_back()
    expect(radio(ann, "House rules")).to_be_checked()
    ann.get_by_text("Change the rules").click()
    expect(radio(ann, "9: Reverse in order")).to_be_visible()
    ann.get_by_role("textbox", name="Name these rules").fill("Gran’s")
    button(ann, "Remember").click()
    expect(radio(ann, "Gran’s")).to_be_checked()
    look(ann)

    look(bob, ann.get_by_role("textbox", name="Link to these rules").input_value() + ").")
    bob.get_by_role("link", name="Play with friends").click()
    bob.get_by_role("textbox", name="Your name").fill("Bob")
    bob.keyboard.press("Enter")
    expect(bob.get_by_role("heading", name="Palace Gran’s")).to_be_visible()
    common = rules.GAMES["palace"].WAYS["common"].chosen
    changes = {"powers": common["powers"] | {"9": "reverse"}, "in_order": ["7", "8", "9"]}
    assert table_at(bob.url).options == rules.options_for("palace", common | changes)

    bob.get_by_role("link", name="How to play").click()
    expect(bob.get_by_text("9: Reverse")).to_be_visible()
    look(bob)
    bob.get_by_role("link", name="Back to the table").first.click()
    expect(button(bob, "Start game")).to_be_visible()
