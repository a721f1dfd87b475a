"""The comparison's sentences, against what happened, with the reader in each role."""

from itertools import islice
from random import Random

import pytest

from challenges.comparison import Game, first_parting
from games import rules
from games.rules.cards import in_order
from tests.positions import any_move, call, flip, let_go, palace, play, position, random_game
from tests.tables import open_solo, rig

DEALT = position("AS AH 9H", "2C 9C 9D", "3D 4D 5D")
OPENING = play(0, "AS", "A"), let_go(1), let_go(2), play(1, "9C 9D", "2")


@pytest.fixture
def compare(db, client):
    """What each of two players is told, as (the moment, their own side, the other's side)."""
    tables = [open_solo(client, opponents=["duke", "trixie"]) for _player in range(2)]

    def both_ways(dealt, one, other):
        games = [rig(table, dealt, *moves) for table, moves in zip(tables, (one, other), strict=True)]
        partings = [first_parting(Game(own, 0, ""), Game(theirs, 0, "Sam")) for own, theirs in (games, games[::-1])]
        both_ways.partings = partings
        return [(one.before, one.yours and one.yours.said, one.theirs and one.theirs.said) for one in partings]

    return both_ways


def test_one_called_and_the_other_let_it_go(compare):
    caller, doubter = compare(DEALT, (*OPENING, call(0), let_go(2)), (*OPENING, let_go(0), let_go(2)))
    assert caller == (
        "Duke claimed two 2s.",
        "You called Cheat! Duke lied and takes 3 cards.",
        "Sam let it go. Nobody called. It was a lie.",
    )
    assert doubter[1:] == (
        "You let it go. Nobody called. It was a lie.",
        "Sam called Cheat! Duke lied and takes 3 cards.",
    )


def test_a_call_that_did_not_count(compare):
    told = compare(DEALT, (*OPENING, call(0), call(2)), (*OPENING, let_go(0), call(2)))
    after = "Trixie called Cheat! Duke lied and takes 3 cards."
    assert told[0][1:] == (f"You called, but another call counted. {after}", f"Sam let it go. {after}")
    assert told[1][2] == f"Sam called, but another call counted. {after}"


def test_one_bluffed_and_the_other_told_the_truth(compare):
    liar, honest = compare(
        DEALT, (play(0, "9H", "A"), call(1), let_go(2)), (play(0, "AS AH", "A"), let_go(1), let_go(2))
    )
    assert liar[1:] == (
        "You claimed one Ace. Duke called Cheat! You lied and take 1 card.",
        "Sam claimed two Aces. Nobody called. It was true.",
    )
    assert honest[2] == "Sam claimed one Ace. Duke called Cheat! Sam lied and takes 1 card."
    assert (compare.partings[0].yours.cards, compare.partings[0].theirs.cards) == (("9H",), ("AS", "AH"))


def test_a_suit_is_no_difference_while_a_real_one_follows(compare):
    by_heart = play(0, "AH", "A"), *OPENING[1:]
    assert compare(DEALT, (*OPENING, call(0), let_go(2)), (*by_heart, let_go(0), let_go(2)))[0][0].startswith("Duke")


def test_different_flips(compare):
    told = compare(palace("/ / 3S QD", "4D", "5D", pile="9H"), [flip(0, 0)], [flip(0, 1)])
    assert told[0][1:] == (
        "You flipped the 3 of spades, and picked up 2 cards.",
        "Sam flipped the Queen of diamonds, and it goes.",
    )


def test_no_choice_is_blamed_when_there_was_none(compare):
    assert compare(DEALT, OPENING, OPENING)[0] == ("You both made the same choices, all the way through.", None, None)
    assert "different ways" in compare(DEALT, OPENING, (*OPENING[:3], play(1, "2C", "2")))[0][0]


@pytest.mark.parametrize("game", rules.GAMES)
def test_the_moment_is_the_one_at_which_a_game_was_changed(compare, game):
    rng, found = Random(game), 0
    steps = list(islice(random_game(rng, 3, game), 60))
    own = [at for at, (_state, move, _events) in enumerate(steps) if move and move.seat == 0 and move.kind == "play"]
    for at in own[:6]:
        state, moves = steps[at - 1][0], [move for _state, move, _events in steps[1 : at + 1]]
        other = any_move(rules.view(state, 0), rng)
        if other.kind == "play" and sorted(card[0] for card in other.cards) != sorted(
            card[0] for card in moves[-1].cards
        ):
            compare(steps[0][0], moves, [*moves[:-1], other])
            for parting, chosen in zip(compare.partings, ((moves[-1], other), (other, moves[-1])), strict=True):
                assert (parting.yours.cards, parting.theirs.cards) == tuple(in_order(move.cards) for move in chosen)
                assert (parting.yours.said[:4], parting.theirs.said[:4]) == ("You ", "Sam ")
            found += 1
    assert found
