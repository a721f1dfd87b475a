"""How the bots use Palace's pub rules."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bots.arena import Arena
from bots.strategies import Memory, choose, pub
from games import rules
from tests.positions import palace

PUB = rules.GAMES["palace"].WAYS["pub"].chosen


def sharps_move(state):
    view = rules.view(state, 0)
    return choose("sharp", view, Memory(view), Random(1))


@pytest.mark.parametrize("level", ["easy", "normal", "sharp"])
def test_every_level_uses_all_four(level):
    used = Counter()
    for game in Arena("palace", [level] * 4, rules.options_for("palace", PUB), "s").play(25):
        state = Arena("palace", [level] * 4, rules.options_for("palace", PUB), "s")._deal(used["games"])
        used["games"] += 1
        for move in game.record.moves:
            state, events = rules.apply(state, move)
            used.update([move.kind, *("with up" for event in events if getattr(event, "from_up", ()))])
        assert not game.stalemate
    assert all(used[kind] for kind in ("jump", "add", "chance", "with up")), used


def test_easy_often_misses_a_jump_and_sharp_rarely():
    view = rules.view(palace("4S", "9H 9D", pile="9C 9S", **PUB), 1)
    jumps = [
        sum(bool(pub.react(level, view, Random(seed))) for seed in range(200)) for level in ("easy", "normal", "sharp")
    ]
    assert 0 < jumps[0] < 50 < jumps[1] < 185 < jumps[2]


def test_sharp_chances_the_stock_only_when_it_is_stuck_and_the_pile_is_worth_avoiding():
    def kind(hand, pile):
        return sharps_move(palace(hand, "KD", pile=pile, stock="5C 6C", **PUB)).kind

    assert kind("4S 4D 5S", "6S 6D 9C 9D") == "chance"
    assert [kind("4S 4D 5S", pile) for pile in ("AS", "2S 2D 3C 9D")] == ["pick_up"] * 2
    assert kind("4S 4D JS", "6S 6D 9C 9D") == "play"


def test_sharp_saves_a_pair_when_another_player_is_known_to_hold_the_rest():
    dealt = palace("5S 5D 9S", "5H 5C KD", pile="4C", stock="6C 6D QS", **PUB)
    assert sharps_move(dealt).cards == ("5S", "5D")
    assert sharps_move(replace(dealt, picked_up=((), ("5H", "5C")))).cards == ("9S",)
