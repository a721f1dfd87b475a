import re
from base64 import b64decode
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from games import rules
from games.models import Room
from games.room.locking import changing_room
from games.rules.cards import DECK
from games.rules.events import Called
from games.text import words
from tests.browser.driving import MOVING, PHONE, button, card, hand, held, join, open_table, play_on, result, say, until
from tests.positions import after, let_go, play, position
from tests.tables import arrive, fresh, rig, room_of, table_at, wait

pytestmark = pytest.mark.slow

TV = (1280, 720)
HANDS = position("AS 5S 7H", "2C 6C 9C", "3D 9D TD")


@pytest.fixture
def three(site, new_page):
    """Ann, Bob and Cat, each on a phone, with Ann to play."""
    ann = new_page()
    code = open_table(ann, site, "Ann", seats=3)
    bob, cat = (join(new_page(), site, code, name) for name in ("Bob", "Cat"))
    button(ann, "Start game").click()
    expect(hand(ann)).to_have_count(18)
    table = rig(table_at(ann.url), HANDS)
    for page in (ann, bob, cat):
        expect(hand(page)).to_have_count(3)
    return table, ann, bob, cat


def play_card(page, name):
    card(page, name).check()
    page.locator("#play").click()


def listen(page):
    """Everything that this browser is sent."""
    frames, responses = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    # Paused at the response, as a page that has moved on can no longer be asked for its body.
    tools = page.context.new_cdp_session(page)

    def keep(paused):
        request = {"requestId": paused["requestId"]}
        with suppress(Error):  # a redirect has no body, and a request can be dropped
            responses.append(b64decode(tools.send("Fetch.getResponseBody", request)["body"]).decode())
        with suppress(Error):
            tools.send("Fetch.continueRequest", request)

    tools.on("Fetch.requestPaused", keep)
    kinds = ("Document", "XHR")
    tools.send("Fetch.enable", {"patterns": [{"resourceType": kind, "requestStage": "Response"} for kind in kinds]})
    return frames, responses


def cards_in(texts):
    # The lesson in the TV's lobby always pictures the same cards.
    text = re.sub(r'<section class="primer">.*?</section>', "", " ".join(texts))
    named = {card for card in DECK if words.card_name(card) in text or f'"{card}"' in text}
    return named | {rank + suit for suit, rank in re.findall(r'class="card ([SHDC]) r(.)', text)}


def test_three_phones_a_bot_and_a_tv_play_a_game_and_a_rematch_and_no_card_leaks(site, new_page):
    ann, bob, cat, tv = (new_page(size, **MOVING) for size in (PHONE, PHONE, PHONE, TV))
    heard = {seat: listen(page) for seat, page in [(0, ann), (1, bob), (2, cat), (None, tv)]}
    code = open_table(ann, site, "Ann")
    Room.objects.update(options=rules.options_for("cheat", {"hand": 4}))  # a shorter game, with more cards to hide
    tv.goto(f"{site.lan_url}/tv/{code}/")
    bob.goto(site.lan_url)
    bob.get_by_role("textbox", name="Table code").fill(f" {code.lower()}")
    button(bob, "Join").click()
    bob.get_by_role("textbox", name="Your name").fill("Bob")
    button(bob, "Join").click()
    expect(tv.get_by_text("Bob")).to_be_visible()
    join(cat, site, code, "Cat")
    expect(ann.get_by_role("list").get_by_text("Cat", exact=True)).to_be_visible()
    button(ann, "Start game").click()
    play_on(ann, bob, cat)
    expect(result(tv)).to_be_visible()

    first = table_at(ann.url)
    calls = [event for move in first.moves.all() for event in move.events if isinstance(event, Called)]
    for seat, (frames, responses) in heard.items():
        may_see = {card for call in calls for card in call.cards + (call.pile if call.taker == seat else ())}
        may_see |= set() if seat is None else set(first.deal.hands[seat])
        # Home and the set-up form have pictures of cards.
        at_table = [response for response in responses if not re.search("Five Aces|Way to play", response)]
        assert at_table
        assert cards_in(frames + at_table) <= may_see
        assert seat is None or cards_in(frames) >= set(first.deal.hands[seat])

    bob.reload()
    expect(result(bob)).to_contain_text("1 win")
    button(ann, "Play again").click()
    for page in (ann, bob, cat):
        expect(result(page)).to_be_hidden()
        expect(page.get_by_role("status", name="Table code")).to_have_text(code)
    expect(say(tv)).to_contain_text("Bob plays Aces next")
    rig(table_at(ann.url), position("AS 5S", "2C 6C 9C", "3D 9D TD", "4H JH QH"))  # a short one
    expect(hand(bob)).to_have_count(2)
    expect(hand(cat)).to_have_count(3)
    play_on(ann, bob, cat)
    expect(result(tv)).to_be_visible()
    with changing_room(room_of(first).id) as room:
        room.quiz = None  # the round would take the podium's place
    cat.goto(site.lan_url + first.get_absolute_url())
    until(cat, "'connected' in document.documentElement.dataset")
    expect(cat.get_by_role("link", name="Go to the next game")).to_be_visible()
    expect(tv.locator(".podium")).to_be_visible()
    assert sum(int(text.split()[0]) for text in tv.locator(".wins").all_inner_texts()) == 2


def test_no_frame_tells_what_anyone_answered(three, site, new_page):
    table, ann, bob, cat = three
    tv = new_page(TV)
    others = [listen(page)[0] for page in (ann, cat, tv)]
    tv.goto(f"{site.lan_url}/tv/{room_of(table).code}/")
    sent = []
    for answer in ("Cheat!", "Let it go"):
        rig(table, HANDS, play(0, "7H", "A"))
        wait(table, -3600)  # or a slow machine would have the host told that Cat is taking a while
        for page in (ann, bob, cat, tv):
            page.reload()
            until(page, "document.querySelectorAll('.deciding').length")
        tv.wait_for_timeout(500)
        for frames in others:
            frames.clear()
        button(bob, answer).click()
        for page, awaited in [(ann, 1), (cat, 0), (tv, 1)]:
            expect(page.get_by_role("img", name="deciding")).to_have_count(awaited)
        sent.append([re.sub('<div id="version".*?</div>|pong 4', "", "".join(frames)) for frames in others])
    assert sent[0] == sent[1]
    assert all(sent[0])


def test_ticks_and_focus_survive_other_peoples_moves(three):
    _, ann, bob, cat = three
    card(cat, "9 of diamonds").check()
    play_card(ann, "7 of hearts")
    button(bob, "Let it go").click()
    expect(cat.get_by_role("img", name="deciding")).to_have_count(0)
    expect(button(cat, "Cheat!")).to_be_visible()
    expect(card(cat, "9 of diamonds")).to_be_checked()
    expect(card(cat, "9 of diamonds")).to_be_focused()


def test_a_phone_that_loses_wifi_says_so_is_seen_away_and_catches_up(three):
    table, ann, bob, cat = three
    play_card(ann, "7 of hearts")
    expect(button(cat, "Cheat!")).to_be_visible()
    cat.context.set_offline(True)
    expect(cat.get_by_text("No connection")).to_be_visible()
    expect(button(cat, "Cheat!")).to_be_disabled()
    expect(bob.locator(".seats").get_by_text("Away")).to_be_visible(timeout=30_000)
    button(bob, "Let it go").click()
    button(ann, "Let it go for them").click()
    play_card(bob, "6 of clubs")
    expect(say(ann)).to_contain_text("Bob claimed")

    cat.context.set_offline(False)
    expect(say(cat)).to_contain_text("Bob claimed one 2")
    expect(cat.get_by_text("No connection")).to_be_hidden()
    expect(bob.locator(".seats").get_by_text("Away")).to_be_hidden()
    assert rules.awaited(fresh(table).state) == (2, 0)


def test_the_host_gives_a_seat_to_a_bot_and_its_holder_takes_it_back(three):
    table, ann, bob, cat = three
    play_card(ann, "7 of hearts")
    button(bob, "Let it go").click()
    expect(say(ann)).to_contain_text("Waiting for Cat")
    wait(table, 16)
    button(ann, "Give seat to a bot").click()
    button(cat, "Take my seat back").click()
    expect(bob.get_by_text("Cat is back.")).to_be_visible()


def test_the_old_browser_loses_the_hand_at_once(three, site, new_page):
    table, ann, bob, cat = three
    new = new_page()
    new.goto(f"{site.lan_url}/join/{room_of(table).code}/")
    if button(new, "I’m Bob").is_hidden():  # it is open already if someone is away
        new.get_by_text("Already at this table").click()
    button(new, "I’m Bob").click()
    button(bob, "Yes, move my seat").click()
    button(ann, "Approve").click()
    expect(hand(new)).to_have_count(3)
    expect(hand(bob)).to_have_count(0)
    expect(cat.get_by_text("Bob’s seat has moved")).to_be_visible()


def test_someone_removed_is_told_at_once(three):
    table, ann, bob, _ = three
    button(ann, "Menu").click()
    button(ann, "People and table").click()
    button(ann, "Remove Bob").dblclick()
    expect(button(ann, "Remove Bob")).to_be_enabled()
    assert len(room_of(table).players) == 3, "a double tap is not a confirmation"
    button(ann, "Remove Bob").click()
    expect(bob.get_by_text("The host has removed you")).to_be_visible()


def test_two_tabs_on_one_seat_agree(three):
    _, ann, _, _ = three
    tab = ann.context.new_page()
    tab.goto(ann.url)
    play_card(tab, "7 of hearts")
    expect(hand(ann)).to_have_count(2)
    expect(hand(tab)).to_have_count(2)
    assert held(ann) == held(tab)


def test_answers_given_before_a_restart_stand(site, new_page):
    ann = new_page()
    code = open_table(ann, site, "Ann")
    bob, cat, dan = (join(new_page(), site, code, name) for name in ("Bob", "Cat", "Dan"))
    rig(table_at(ann.url), position("AS 7H", "2C", "3C", "4C"), play(0, "7H", "A"))
    button(bob, "Let it go").click()
    button(cat, "Cheat!").click()
    expect(say(ann)).to_contain_text("Waiting for Dan.")
    site.kill()
    site.start()
    button(dan, "Let it go").click()
    expect(say(ann)).to_contain_text("Cat called Cheat!")


def test_the_invite_link_is_copied_on_plain_http(site, phone):
    code = open_table(phone, site, "Ann")
    link = phone.get_by_role("textbox", name="Invite link").input_value()
    assert link.startswith(f"{site.lan_url}/join/{code}/")
    phone.wait_for_load_state()  # the button does nothing until its script has come
    button(phone, "Copy link").click()
    expect(button(phone, "Copied ✓")).to_be_visible()
    phone.goto(f"{site.lan_url}/join/")
    phone.get_by_role("textbox", name="Table code").press("ControlOrMeta+v")
    expect(phone.get_by_role("textbox", name="Table code")).to_have_value(link)


def test_the_tv_code_is_typed_with_arrows_and_ok(site, phone, new_page):
    code, tv = open_table(phone, site, "Ann"), new_page(TV)
    tv.goto(f"{site.lan_url}/tv/")
    for letter in code:
        target = button(tv, letter).bounding_box()
        while (at := tv.locator(":focus").bounding_box()) != target:
            across = "ArrowRight" if target["x"] > at["x"] else "ArrowLeft"
            tv.keyboard.press(across if target["y"] == at["y"] else "ArrowDown" if target["y"] > at["y"] else "ArrowUp")
            assert tv.locator(":focus").bounding_box() != at
        tv.keyboard.press("Enter")
    expect(tv.get_by_role("status", name="Table code")).to_have_text(code)


@pytest.mark.parametrize("size", [TV, (3840, 2160)])
def test_the_tv_fits_six_long_names_without_scrolling(site, new_page, size):
    ann, tv = new_page(), new_page(size)
    code = open_table(ann, site, "W" * 20, seats=6)
    for number in range(5):
        arrive(table_at(ann.url), f"{'W' * 19}{number}")
    asked = after(position("AS 7H", "2C", "3C", "4C", "5C", "6C"), play(0, "AS 7H", "A"))
    spilling = """things => things.filter(thing => {
        const box = thing.getBoundingClientRect();
        return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    }).map(thing => thing.outerHTML)"""
    for state in (None, asked, after(asked, *map(let_go, range(1, 6)))):
        if state:
            rig(table_at(ann.url), state)
        tv.goto(f"{site.lan_url}/tv/{code}/")
        assert tv.locator(".name, .say, .qr, output, .standings").evaluate_all(spilling) == []
        assert tv.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == list(
            size
        )


def test_notices_and_requests_never_push_the_buttons_off_a_small_screen(three):
    table, ann, _, _ = three
    ann.set_viewport_size({"width": 320, "height": 568})
    for name in ("Dan", "Eve", "Flo"):
        arrive(table, name, "next")
    with changing_room(table.room_id) as room:
        for member in room.players:
            room.tell("timed_out", member)
    rig(table, position(" ".join(DECK[:48]), "KS", "KH KC KD", turn=1), play(1, "KS", "A"))
    expect(hand(ann)).to_have_count(48)
    expect(button(ann, "Let it go")).to_be_in_viewport(ratio=1)
