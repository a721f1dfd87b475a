import pytest
from playwright.sync_api import expect

from tests.browser.driving import button
from tests.review.test_review import DEALT, GAME
from tests.tables import rig, table_at

pytestmark = pytest.mark.slow


def test_a_refused_name_shows_its_error_on_screen(start_site, new_page):
    site, page = start_site(TABLE_PACE=100), new_page((320, 568))
    page.goto(f"{site.lan_url}/daily/")
    button(page, "Play today's deal").click()
    button(page, "Play").wait_for()
    rig(table_at(page.url), DEALT, *GAME)
    page.get_by_role("textbox", name="Your name").fill("x" * 21)
    expect(button(page, "Play again")).to_be_enabled()
    button(page, "Save").click()
    expect(page.get_by_text("up to 20 characters")).to_be_in_viewport(ratio=1)
