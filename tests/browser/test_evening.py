import pytest
from playwright.sync_api import expect

from tests.browser.driving import button, hand, join, open_table, play_on, result
from tests.positions import cheathead, palace, position
from tests.tables import fresh, rig, room_of, table_at

TV = (1280, 720)
PLAIN = {"2": "reset", "T": "burn"}


def change_game(host, name, way=None):
    host.get_by_role("link", name="Change the game or rules").click()
    host.get_by_role("radio", name=name).first.check()
    if way:
        host.get_by_role("radio", name=way).check()
    button(host, "Save").click()


@pytest.mark.slow
def test_three_phones_and_a_tv_play_three_games_on_one_code_and_one_score(site, new_page):
    ann, tv = new_page(), new_page(TV)
    code = open_table(ann, site, "Ann", seats=3)
    tv.goto(f"{site.lan_url}/tv/{code}/")
    bob, cat = (join(new_page(), site, code, name) for name in ("Bob", "Cat"))
    phones = ann, bob, cat

    def play(ending):
        """The real deal reaches every phone, and then a short ending is played out."""
        button(ann, "Start game").click()
        for phone in phones:
            expect(hand(phone).first).to_be_visible()
        table = table_at(ann.url)
        assert (table.game, table.options) == (ending.game, ending.options)
        rig(table, ending)
        for phone in phones:
            expect(hand(phone)).to_have_count(1)
        play_on(*phones)
        expect(result(tv)).to_be_visible()
        return fresh(table)

    play(position("AS", "2C", "3D"))
    expect(result(tv)).to_contain_text("Ann wins!")

    bob.wait_for_selector("#result button:not([aria-disabled])")
    bob.get_by_role("link", name="What really happened").click()
    button(ann, "Next game").click()
    expect(bob.get_by_text("The next game is starting.")).to_be_visible()
    bob.get_by_role("link", name="Back to the table").click()
    for screen in (*phones, tv):
        expect(screen.get_by_role("status", name="Table code")).to_have_text(code)
        expect(screen.get_by_role("region", name="Score")).to_contain_text("Ann 1")

    change_game(ann, "Palace", "Plain")
    expect(tv.get_by_role("heading", level=1)).to_have_text("Palace")
    play(palace("9S", "4D", "5H", powers=PLAIN))
    expect(result(tv)).to_contain_text("Bob wins!")

    button(ann, "Next game").click()
    change_game(ann, "Cheathead")
    last = play(cheathead("9S", "4D", "5H", turn=1))
    for screen in (*phones, tv):
        expect(result(screen).get_by_role("listitem").filter(has_text="Ann")).to_contain_text("2 wins")
        expect(result(screen).get_by_role("listitem").filter(has_text="Bob")).to_contain_text("1 win")
    assert (room_of(last).code, room_of(last).tables.count()) == (code, 3)


def test_a_stranger_and_a_new_tv_wait_at_a_locked_table_until_the_host_says_yes(site, new_page):
    ann, eve, tv = new_page(), new_page(), new_page(TV)
    code = open_table(ann, site, "Ann")
    button(ann, "Locked").click()
    expect(ann.get_by_text("(locked)")).to_be_visible()
    eve.goto(f"{site.lan_url}/join/{code}/")
    eve.get_by_role("textbox", name="Your name").fill("Eve")
    button(eve, "Ask to join").click()
    expect(ann.locator(".ask")).to_contain_text(eve.locator(".match-word").inner_text())
    button(ann, "Approve").click()
    expect(eve.get_by_text("Waiting for Ann to start.")).to_be_visible()

    tv.goto(f"{site.lan_url}/tv/{code}/")
    button(tv, "Ask the host").click()
    button(ann, "Approve").click()
    expect(tv.get_by_text("Eve", exact=True)).to_be_visible()
