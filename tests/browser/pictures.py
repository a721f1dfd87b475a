"""Makes the README's pictures from the real site. Run it with bin/pictures."""

from benchmarks.servers import ROOT
from games.rules.cards import DECK
from tests.browser.driving import card, play_now
from tests.positions import after, call, let_go, play, position
from tests.tables import rig

PICTURES = ROOT / "docs" / "pictures"
MINE = "AS 3H 3C 5D 7S 7H 9C TD JS QH KC"


def midgame(seats=4, turn=0):
    rest = [card for card in DECK if card not in MINE.split() and card not in ("7D", "QS")]
    hands = [" ".join(rest[12 + seat :: seats - 1]) for seat in range(seats - 1)]
    return position(MINE, hands[0] + " 7D QS", *hands[1:], pile=" ".join(rest[:12]), plays=6, turn=turn)


def save(page, name):
    page.screenshot(path=PICTURES / f"{name}.jpg", quality=82, animations="disabled")


def test_phone(start_site, new_page):
    phone = new_page((390, 760), device_scale_factor=1.5)
    table = play_now(phone, start_site(TABLE_PACE=100))
    asked = after(midgame(turn=1), play(1, "7D QS", "7"), let_go(2))
    for name, state in [("turn", midgame()), ("question", asked), ("reveal", after(asked, call(0), let_go(3)))]:
        rig(table, state)
        phone.reload()
        if name == "turn":
            card(phone, "7 of spades").check()
            card(phone, "7 of hearts").check()
        save(phone, name)
