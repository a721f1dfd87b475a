import pytest

from games.models import Table
from tests.browser.driving import ASKED, PHONE
from tests.browser.firefox import launch, wait_for
from tests.servers import need
from tests.tables import fresh

pytestmark = pytest.mark.slow

READY = "!document.querySelector('[aria-disabled]')"


@pytest.fixture
def firefox(tmp_path_factory):
    program = need("firefox-esr", "sudo apt install firefox-esr (Debian)")
    with launch(program, tmp_path_factory.mktemp("firefox")) as tab:
        yield tab
    assert tab.errors == []


def test_a_whole_game_in_firefox(site, firefox):
    firefox.goto(f"{site.url}/new/", PHONE)
    firefox.evaluate("document.querySelector('.button.gold.large').scrollIntoView()")
    firefox.click(".button.gold.large")
    table = wait_for(Table.objects.first)
    firefox.until("document.readyState == 'complete' && 'connected' in document.documentElement.dataset")
    assert firefox.evaluate("document.querySelectorAll('#hand input').length") == 13

    made = 0
    while (asked := firefox.until(f"document.querySelector('.result') ? 'over' : ({ASKED})()")) != "over":
        for picked in asked["cards"]:
            firefox.click(f"#c{picked}")
        firefox.until(READY)
        firefox.click(asked["press"])
        firefox.until(f"document.querySelector('[name=step]')?.value != {asked['step']}")
        made += 1

    assert fresh(table).state.over
    assert table.moves.filter(by_computer=False).count() == made
    assert firefox.evaluate("document.querySelectorAll('.placings li').length") == 4
    firefox.click("[data-opens=log]")
    assert firefox.until("document.querySelectorAll('.log li').length") == fresh(table).state.plays
