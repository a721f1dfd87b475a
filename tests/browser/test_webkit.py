import json
from contextlib import ExitStack
from itertools import cycle

import pytest

from games import rules
from games.models import Room
from tests.browser.driving import ANSWERED, ASKED
from tests.browser.webkit import launch, virtual_screen
from tests.servers import need
from tests.tables import latest

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]  # Selenium's own

CONNECTED = "document.readyState == 'complete' && 'connected' in document.documentElement.dataset"
HELD = "[...document.querySelectorAll('#hand input')].map(box => box.value)"
NOTE_ERRORS = """(
    window.errors = [],
    addEventListener("error", event => errors.push(event.message)),
    addEventListener("unhandledrejection", event => errors.push(String(event.reason)))
)"""


@pytest.fixture
def phones(tmp_path_factory):
    """Two browsers, each with its own cookies."""
    driver = need("WebKitWebDriver", "sudo apt install webkit2gtk-driver (Debian)")
    with ExitStack() as stack:
        display = stack.enter_context(virtual_screen(need("Xvfb", "sudo apt install xvfb (Debian)")))
        yield [stack.enter_context(launch(driver, display, tmp_path_factory.mktemp("webkit"))) for _ in range(2)]


def sit_down(phone, url, name):
    phone.driver.get(url)
    phone.evaluate(f"document.getElementById('name').value = {name!r}")
    phone.click(".button.gold")
    phone.until(CONNECTED)
    phone.evaluate(NOTE_ERRORS)


def answer(phone):
    """Makes one move if this phone is being asked for one."""
    if asked := phone.evaluate(f"({ASKED})()"):
        for picked in asked["cards"]:
            phone.click(f"#c{picked}")
        phone.click(asked["press"])
        phone.until(f"({ANSWERED})({json.dumps([asked['step'], asked['press']])})")
    return bool(asked)


def test_a_whole_family_game_in_webkit(site, phones):
    ann, bob = phones
    sit_down(ann, f"{site.url}/friends/", "Ann")
    assert ann.until("innerWidth < 600"), "a phone's layout"
    assert not ann.evaluate("matchMedia('(prefers-reduced-motion: reduce)').matches")
    Room.objects.update(options=rules.options_for("cheat", {"hand": 6}))  # a shorter game
    sit_down(bob, f"{site.url}/join/{Room.objects.get().code}/", "Bob")
    ann.until("document.querySelector('.people').textContent.includes('Bob')")
    ann.click("#start button")
    hands = [phone.until(HELD) for phone in phones]
    table = latest(Room.objects.get())
    assert list(map(sorted, hands)) == list(map(sorted, table.deal.hands[:2]))

    made = 0
    for phone in cycle(phones):
        if latest(table).state.over:
            break
        made += answer(phone)
    assert made == table.moves.filter(by_computer=False).count()
    for phone in phones:
        assert phone.until("document.querySelectorAll('.placings li').length") == 4
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert phone.evaluate("errors") == []
