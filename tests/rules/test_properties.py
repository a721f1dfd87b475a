from random import Random

import msgspec
import pytest

from games import rules
from games.rules.cards import DECK
from tests.positions import any_move, random_game

TABLES = [
    (seats, {"calls": calls, "play_on": play_on})
    for seats in range(3, 7)
    for calls in ("sealed", "shout")
    for play_on in (False, True)
]


@pytest.mark.parametrize(("seats", "options"), TABLES)
def test_cards_are_conserved_and_every_game_ends(seats, options):
    for seed in range(10):
        for state, _, _ in random_game(Random(seed), seats, **options):
            places = [*state.hands, *(play.cards for play in state.pile)]
            assert sorted(card for place in places for card in place) == sorted(DECK)
        assert 1 in rules.result(state).places


@pytest.mark.parametrize(("seats", "options"), TABLES)
def test_every_prompt_yields_a_legal_move_and_every_awaited_seat_has_one(seats, options):
    rng = Random(seats)
    for state, _, _ in random_game(rng, seats, **options):
        assert state.over or rules.awaited(state)
        for seat in range(seats):
            view = rules.view(state, seat)
            assert view.prompt.kinds or seat not in view.awaited
            if view.prompt.kinds:
                assert rules.apply(state, any_move(view, rng, 0.5))[0] != state


def test_a_state_comes_back_whole_from_json():
    for state, _, _ in random_game(Random(5), 4):
        assert msgspec.json.decode(msgspec.json.encode(state), type=rules.State) == state
