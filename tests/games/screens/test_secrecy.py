"""Swap the cards a seat has not seen, or change another seat's sealed choices, and its HTML stays the same."""

import re
from datetime import UTC, datetime
from itertools import chain, islice
from random import Random
from uuid import uuid4

import pytest
from msgspec.structs import replace

from games import rules
from games.models import Table
from games.room import scene
from games.rules.cards import in_order
from games.rules.events import Called, Drew, Laid, Peeked, Played, TookPile
from games.screens import curtain, parts, phone, tv
from tests.positions import (
    TABLES,
    after,
    call,
    cheathead,
    flip,
    let_go,
    palace,
    peek,
    play,
    position,
    random_game,
    random_options,
)
from tests.tables import rig

EVERYDAY_SEATS = (2, 4, 10)
ORIGIN = "http://lan.test"
LONG_AGO = datetime(2020, 1, 1, tzinfo=UTC)  # so that a play can be covered, with no countdown in the HTML


def seen_cards(dealt, events, seat):
    """Worked out from the rules as written, not from the code under test."""
    seen = set() if seat is None else set(dealt.hands[seat])
    for event in events:
        match event:
            case Called():
                seen.update(event.cards, event.pile if event.taker == seat else ())
            case Laid():
                seen.update(*event.up)
            case Played() if dealt.game == "palace" or event.source == "up":
                seen.update(event.cards)
            case TookPile():
                seen.update(event.pile if event.seat == seat else (), [event.flipped])
            case Drew() if event.seat == seat:
                seen.update(event.cards)
            case Peeked() if event.seat == seat:
                seen.add(event.card)
    return seen


def twin_game(game, seat, rng):
    """The same game as `seat` knows it, with every unseen card swapped and the others' sealed choices changed."""
    dealt, last = game[0][0], game[-1][0]
    seen = seen_cards(dealt, [event for _, _, events in game for event in events], seat)
    unseen = sorted(set(chain(*dealt.hands, *dealt.down, dealt.stock)) - seen)  # twins are swapped together
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hands = tuple(in_order(swapped(hand)) for hand in dealt.hands)
    state = replace(dealt, hands=hands, down=tuple(map(swapped, dealt.down)), stock=swapped(dealt.stock))
    twin = [(state, None, ())]
    for reached, move, _ in game[1:]:
        move = replace(move, cards=swapped(move.cards), card=swap.get(move.card, move.card))
        if move.seat != seat and reached.step == last.step:
            if move.kind == "choose" and last.yet_to_choose:
                move = replace(move, cards=tuple(rng.sample(state.hands[move.seat], len(move.cards))))
            if move.kind in ("call", "let_go") and last.yet_to_answer and last.options.calls == "sealed":
                move = replace(move, kind="call" if move.kind == "let_go" else "let_go")
        state, events = twin_move(state, move, reached)
        twin.append((state, move, events))
    return twin


def twin_move(state, move, reached):
    """Unseen cards decide two things that are public, so the twin is held to both: who starts, and who is stuck."""
    lenient = replace(state, options=replace(state.options, pick_up_freely=True))
    moved, events = rules.apply(lenient if move.kind == "pick_up" else state, move)
    if events and move.kind == "choose":
        events = (replace(events[0], starter=reached.turn),)
        moved = replace(moved, turn=reached.turn, recent=events)
    return replace(moved, options=state.options), events


@pytest.fixture
def html(family):
    """All that is sent to a seat in a room, with its tips and helper on. With no seat, to a watcher and the TV."""
    scene_now = scene.load(family.table.id)
    ann = scene_now.room.members[0]
    members = [replace(ann, id=ann.id + number, player=uuid4(), name=f"Player {number}") for number in range(11)]
    watcher = members[-1] = replace(members[-1], plays=False)
    seats = tuple(
        replace(scene_now.table.seats[0], player=one.player, member=one.id, name=one.name, helper=True, learning=True)
        for one in members
    )

    def draw_shared(state, seat):
        """One device has every seat. With no seat, all that it has while the curtain is down."""
        device, count = members[0].player, len(state.hands)
        people = (members[0], *(replace(one, player=device, added=True) for one in members[1:count]))
        held = (seats[0], *(replace(one, player=None) for one in seats[1:count]))
        phase = "over" if state.over else "playing"
        table = replace(scene_now.table, state=state, seats=held, cover_at=LONG_AGO, stalled=True, phase=phase)
        now = replace(scene_now, table=table, room=replace(scene_now.room, members=people))
        viewer = now.viewer(device)
        is_lifted = seat is not None and curtain.can_lift(now, viewer, seat)
        lifted = phone.lifted(now, viewer, seat, ORIGIN) if is_lifted else {}
        return parts.frame(phone.draw(now, viewer, ORIGIN), {}) + parts.frame(lifted, {})

    def draw(state, seat, is_shared=False):
        if is_shared:
            return draw_shared(state, seat)
        count = len(state.hands)
        table = replace(scene_now.table, state=state, seats=seats[:count], cover_at=LONG_AGO, stalled=True)
        table = replace(table, phase="over" if state.over else "playing")
        now = replace(scene_now, table=table, room=replace(scene_now.room, members=(*members[:count], watcher)))
        if seat is not None:
            return parts.frame(phone.draw(now, now.viewer(seats[seat].player), ORIGIN), {})
        return parts.frame(phone.draw(now, now.viewer(watcher.player), ORIGIN), {}) + parts.frame(
            tv.draw(now, ORIGIN), {}
        )

    return draw


def test_the_suite_notices_hands_leaked_through_the_helper(html, monkeypatch):
    honest_game = phone._game

    def leaky_game(now, table, viewer):
        has_helper = viewer.seat is not None and table.seats[viewer.seat].helper
        return honest_game(now, table, viewer) | ({"helper": parts.text(str(table.state.hands))} if has_helper else {})

    monkeypatch.setattr(phone, "_game", leaky_game)
    with pytest.raises(AssertionError):
        test_every_part_of_every_screen(html, "cheat", 4)


@pytest.mark.parametrize(
    ("key", "seats"),
    [pytest.param(key, seats, marks=() if seats in EVERYDAY_SEATS else pytest.mark.slow) for key, seats in TABLES],
)
def test_every_part_of_every_screen(html, key, seats):
    rng, differed = Random(f"{key} {seats}"), 0
    pub = [rules.GAMES[key].WAYS["pub"].chosen] if key == "palace" else []
    for options in ({}, random_options(rng, key, seats), random_options(rng, key, seats), *pub):
        game = list(islice(random_game(rng, seats, key, **options), 1500 if seats < 5 else 500))
        for length in sorted({2, seats, *rng.choices(range(1, len(game)), k=4), len(game)}):
            for seat in (*rng.sample(range(seats), 2), None):
                real, twin = game[length - 1][0], twin_game(game[:length], seat, rng)[-1][0]
                assert html(real, seat) == html(twin, seat)
                differed += real != twin
    assert differed > 25


@pytest.mark.parametrize("seats", [3, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("key", rules.GAMES)
def test_a_shared_device_behind_its_curtain_and_with_each_hand_lifted(html, key, seats):
    rng, differed = Random(f"shared {key} {seats}"), 0
    for options in ({}, random_options(rng, key, seats)):
        game = list(islice(random_game(rng, seats, key, **options), 700))
        no_hand = [at + 1 for at, (state, _, _) in enumerate(game) if at and not state.hands[state.turn]]
        for length in {2, *rng.choices(range(1, len(game)), k=3), *no_hand[::10][:4], len(game)}:
            for seat in (*range(seats), None):
                real, twin = game[length - 1][0], twin_game(game[:length], seat, rng)[-1][0]
                assert html(real, seat, is_shared=True) == html(twin, seat, is_shared=True)
                differed += real != twin
    assert differed > 15


def test_the_suite_notices_a_hand_behind_the_curtain(html, monkeypatch):
    monkeypatch.setattr(curtain, "_has_nothing_secret", lambda view, seat: True)
    with pytest.raises(AssertionError):
        test_a_shared_device_behind_its_curtain_and_with_each_hand_lifted(html, "palace", 3)


def test_face_up_cards_and_a_flip_need_no_curtain_but_a_peek_does(html):
    def public(game, cards):
        return html(game(cards, "4D", pile="5H"), None, is_shared=True)

    assert 'value="6S"' in public(palace, "/ 6S / 3S")
    assert 'value="6S"' in public(cheathead, "/ 6S / 3S")
    assert 'value="flip:0"' in public(palace, "/ / 3S")
    assert 'value="peek:0"' not in public(cheathead, "/ / 3S")
    assert "Show Player 0’s cards" in public(cheathead, "/ / 3S")


def test_a_gesture_is_all_that_shows_of_a_lie(html):
    def shown(seat, cards, gesture):
        dealt = position("9S 9H", "2C 2D 3C 4C 5C", "3D", "4H", turn=1, plays=1)
        return html(after(dealt, replace(play(1, cards, "2"), gesture=gesture)), seat)

    for seat in (0, None):
        assert shown(seat, "2C 2D", "hat") == shown(seat, "3C 4C", "hat")
        assert shown(seat, "2C 2D", "hat") != shown(seat, "2C 2D", "")


@pytest.mark.parametrize(("game", "turn_over"), [(palace, flip), (cheathead, peek)], ids=["palace", "cheathead"])
def test_an_owner_never_receives_their_own_face_down_cards(html, game, turn_over):
    def shown(seat, *moves):
        return html(after(game(seat, "4D", pile="9H"), *moves), 0)

    for above in ("5S / 6S /", "/ 6S /", "/ /"):
        assert shown(f"{above} 3S QD") == shown(f"{above} TC X1")
    assert shown("/ / 3S QD", turn_over(0, 1)) == shown("/ / TC QD", turn_over(0, 1))
    assert shown("/ / 3S QD", turn_over(0, 0)) != shown("/ / 4S QD", turn_over(0, 0))


@pytest.mark.parametrize("key", rules.GAMES)
def test_whole_pages_and_the_log(solo, client, key):
    def pages(game):
        rig(solo, game[0][0])
        solo.moves.bulk_create(
            solo.moves.model(table=solo, number=number, move=move, events=events, by_computer=False)
            for number, (_, move, events) in enumerate(game[1:], start=1)
        )
        state = game[-1][0]
        Table.objects.update(
            game=key, options=state.options, state=state, move_count=len(game) - 1, version=0, asked_at=LONG_AGO
        )
        responses = [client.get(solo.get_absolute_url() + path) for path in ("", "poll/", "log/")]
        assert [response.status_code for response in responses] == [200] * 3
        return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text) for response in responses]

    rng, logs = Random(8), set()
    game = list(random_game(rng, 4, key))
    for length in (3, *rng.sample(range(6, min(len(game), 200)), 4)):
        real = pages(game[:length])
        assert real == pages(twin_game(game[:length], 0, rng))
        logs.add(real[2])
    assert len(logs) > 2


@pytest.mark.parametrize("key", rules.GAMES)
def test_the_review_and_the_hint_of_a_deal_that_others_are_still_playing(solo, client, key):
    """The review of such a deal may show only what the reader's seat saw."""

    def pages(game, paths):
        rig(solo, game[0][0])
        solo.moves.bulk_create(
            solo.moves.model(table=solo, number=number, move=move, events=events, by_computer=move.seat != 0)
            for number, (_, move, events) in enumerate(game[1:], start=1)
        )
        state, secret_until = game[-1][0], datetime(2999, 1, 1, tzinfo=UTC)
        phase = "over" if state.over else "playing"
        Table.objects.update(state=state, move_count=len(game) - 1, phase=phase, secret_until=secret_until)
        responses = [client.get(solo.get_absolute_url() + path) for path in paths]
        assert {response.status_code for response in responses} == {200}
        return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text) for response in responses]

    rng = Random(3)
    # Who starts and who is stuck depend on unseen cards, so only some twins are games that the coach can replay.
    games = (list(random_game(Random(seed), 4, key)) for seed in range(200))
    game, twin = next(
        (game, twin)
        for game in games
        if len(game) < 700 and (twin := twin_game(game, 0, rng))[0] != game[0] and is_legal(twin)
    )
    steps = [f"review/?at={at}" for at in (0, 1, 5, 20, 999)]
    assert pages(game, steps) == pages(twin, steps)
    asked = next(at for at in range(8, len(game)) if rules.view(game[at][0], 0).prompt.kinds) + 1
    assert pages(game[:asked], ["hint/"]) == pages(twin[:asked], ["hint/"])


def is_legal(game):
    try:
        return after(game[0][0], *(move for _, move, _ in game[1:])) == game[-1][0]
    except rules.Refused:
        return False


def test_only_a_liar_is_winked_at_until_the_next_play_is_settled(html):
    def stands(state, seat, cards, claim):
        return after(state, play(seat, cards, claim), let_go(1 - seat))

    dealt = position("AS 3S 7H 8H 9H", "2C 4C 6C 9C")
    honest, first = stands(dealt, 0, "AS", "A"), stands(dealt, 0, "7H", "A")
    assert "Your bluff got through!" in html(first, 0)
    assert "Your bluff got through!" in html(after(first, play(1, "2C", "2")), 0)
    assert "😉" not in html(honest, 0) + html(stands(first, 1, "2C", "2"), 0)
    assert [html(first, other) for other in (1, None)] == [html(honest, other) for other in (1, None)]
    assert "That’s 2 bluffs through!" in html(stands(stands(first, 1, "9C", "2"), 0, "8H", "3"), 0)


def test_faces_wince_and_gloat_at_a_call_but_never_at_a_bluff_that_got_through(html):
    def moods(state):
        return [set(re.findall(r"faces/\w+\.svg#(\w+)", html(state, seat))) for seat in (0, 1, None)]

    lied = after(position("AS 3S 7H 8H 9H", "2C 4C 6C 9C"), play(0, "7H 8H 9H", "A"))
    assert moods(lied) == moods(after(lied, let_go(1))) == [set()] * 3
    assert moods(after(lied, call(1)))[-1] == {"pleased", "upset"}
