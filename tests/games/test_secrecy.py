"""Swap the cards a seat has not seen, or change another seat's sealed answer, and its HTML stays the same."""

import re
from random import Random
from uuid import uuid4

import pytest
from msgspec.structs import replace

from games import rules
from games.cast import CHARACTERS
from games.models import Table
from games.rules.cards import DECK, in_order
from games.rules.events import Called
from games.screens import phone, tv
from games.snapshot import snapshot_of
from tests.positions import random_game
from tests.tables import rig


def seen_cards(dealt, events, seat):
    """Worked out from the rules as written, not from the code under test."""
    seen = set() if seat is None else set(dealt.hands[seat])
    for call in (event for event in events if isinstance(event, Called)):
        seen |= set(call.cards) | (set(call.pile) if call.taker == seat else set())
    return seen


def twin_game(game, seat, rng):
    """The same game as `seat` knows it, with every unseen card swapped and the others' sealed answers reversed."""
    dealt, last = game[0][0], game[-1][0]
    seen = seen_cards(dealt, [event for _, _, events in game for event in events], seat)
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    state = replace(dealt, hands=tuple(in_order(swap.get(card, card) for card in hand) for hand in dealt.hands))
    twin = [(state, None, ())]
    for reached, move, _ in game[1:]:
        move = replace(move, cards=tuple(swap.get(card, card) for card in move.cards))
        if move.kind != "play" and move.seat != seat and reached.step == last.step and last.yet_to_answer:
            move = replace(move, kind="call" if move.kind == "let_go" else "let_go")
        state, events = rules.apply(state, move)
        twin.append((state, move, events))
    return twin


@pytest.mark.parametrize("seats", range(3, 7))
def test_every_part_of_every_screen(solo, seats):
    rng, table = Random(seats), snapshot_of(solo)
    sitters = tuple(replace(table.seats[0], player=uuid4(), name=name) for name in ["Ann", *CHARACTERS][:seats])
    game, differed = list(random_game(rng, seats)), 0
    for length in sorted({*rng.sample(range(1, len(game)), 25), len(game)}):
        for seat in (*range(seats), None):
            states = game[length - 1][0], twin_game(game[:length], seat, rng)[-1][0]
            player = None if seat is None else sitters[seat].player
            real, twin = (replace(table, seats=sitters, state=state, family=True, stalled=True) for state in states)
            assert phone.draw(real, player, "http://lan.test") == phone.draw(twin, player, "http://lan.test")
            if seat is None:
                assert tv.draw(real, sitters[0].player, "http://lan.test") == tv.draw(twin, None, "http://lan.test")
            differed += states[0] != states[1]
    assert differed > 50


def test_whole_pages_and_the_log(solo, client):
    def pages(game):
        rig(solo, game[0][0], *(move for _, move, _ in game[1:]))
        Table.objects.update(version=0)
        html = [client.get(solo.get_absolute_url() + path).text for path in ("", "poll/", "log/")]
        return [re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page) for page in html]

    rng = Random(8)
    game = list(random_game(rng, 4))
    for length in rng.sample(range(2, len(game)), 8):
        real = pages(game[:length])
        assert "claimed" in real[2]
        assert real == pages(twin_game(game[:length], 0, rng))
