"""On a phone, in every language, each first screen holds what it is for and little else."""

from functools import partial
from random import Random

import pytest
from django.conf import settings
from django.test import Client

from games import rules
from tests.browser.test_layout import IN_ONE_FONT, gather
from tests.tables import finish, open_solo, rig, table_at

PHONE = (390, 844)
BOTTOM = "button => button.getBoundingClientRect().bottom"
LANGUAGES = [pytest.param(code, marks=() if code == "de" else pytest.mark.slow) for code, _name in settings.LANGUAGES]


def speaking(language):
    client = Client()
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    return client


@pytest.mark.parametrize("language", LANGUAGES)
@IN_ONE_FONT
def test_home_the_forms_and_the_menu(screen, language):
    phone = screen(client := speaking(language), [PHONE])
    page = phone.page
    phone.go("/")
    assert page.evaluate("document.documentElement.scrollHeight") < 1.5 * PHONE[1]
    assert page.locator(".button.gold").count() == 1
    for path in ("/friends/", "/new/", "/new/?game=palace"):
        phone.go(path)
        assert page.locator(".button.gold").evaluate(BOTTOM) <= PHONE[1], path
    assert page.locator(".games").evaluate(BOTTOM) < page.locator(".starting").bounding_box()["y"]
    palace = rules.deal_at_random("palace", 4, rules.options_for("palace", {}), Random(1))
    for table in (table_at(client.post("/play/").url), rig(gather(4, client)[1], palace)):
        phone.show(table)
        page.locator("[data-opens=menu]").click()
        assert page.locator("#menu .stack").evaluate("menu => menu.scrollHeight - menu.clientHeight") <= 0


@IN_ONE_FONT
def test_a_result_has_one_next_step_and_two_others_at_most(screen, client):
    def at_the_venue(winner):
        return finish(table_at(client.post("/play/").url), winner)

    phone = screen(client, [PHONE])
    duel = table_at(client.post("/rivals/duke/").url)
    for end in (
        *[partial(at_the_venue, 1)] * 3,
        partial(at_the_venue, 0),
        partial(finish, open_solo(client)),
        partial(finish, duel, 1),
    ):
        phone.show(end())
        assert phone.page.locator(".result .gold").count() == 1
        assert phone.page.locator(".result :is(a, button, summary):visible").count() <= 3
