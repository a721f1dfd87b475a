"""What a seat remembers is never untrue, with twins, wild Jokers and cards that were not dealt."""

from collections import Counter
from itertools import chain, islice, permutations
from random import Random

import pytest

from bots.sitting import Sitting
from bots.strategies import LINEUPS
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.memory import BURNT, PILE
from games import rules
from games.rules.calling import is_lie
from games.rules.state import pile_cards
from review.coach.evidence import gather
from tests.bots.test_strategies import Table
from tests.positions import position, random_game, random_options


def watched(game, number):
    """Each state of a random game, mostly with two packs, with one seat's view and memory."""
    rng, seats = Random(f"{game}{number}"), (2, 3, 2, 4, 3, 10)[number % 6]
    options = random_options(rng, game, seats) | ({"packs": 2} if number % 4 else {})
    steps = islice(random_game(rng, seats, game, **options), 300)
    sitting = Sitting(next(steps)[0], seats=[0])
    for state, _, events in steps:
        sitting.catch_up(state, events)
        yield state, rules.view(state, 0), sitting.memories[0]


@pytest.mark.parametrize("game", rules.GAMES)
def test_each_sighting_has_a_real_card_of_its_own_in_one_of_its_places(game):
    twins = 0
    for number in range(6):
        for state, _, memory in watched(game, number):
            if state.yet_to_answer:
                continue
            places = {**dict(enumerate(state.hands)), 0: (), PILE: pile_cards(state), BURNT: state.burnt}
            real, seen = {}, {}
            for place, card in chain(*([(place, card) for card in cards] for place, cards in places.items())):
                real.setdefault(card, []).append(place)
            for sighting in memory.sightings:
                seen.setdefault(sighting.card, []).append(sighting.places)
            for card, sightings in seen.items():
                twins += len(sightings) == 2
                assert any(
                    all(map(dict.__contains__, sightings, at)) for at in permutations(real[card], len(sightings))
                )
    assert twins > 50


@pytest.mark.parametrize("game", [key for key, game in rules.GAMES.items() if game.TRAITS.has_calls])
def test_the_estimate_is_sure_exactly_when_counting_proves_a_lie(game):
    lineup, proofs = LINEUPS[game], Counter()
    for number in range(6):
        for state, view, memory in watched(game, number):
            if "call" not in view.prompt.kinds:
                continue
            for level in lineup.levels.values():
                assert (lie_chance(view, memory, level) == 1) == gather(view, memory, level.recall).is_proof
            proof = gather(view, memory).is_proof
            assert not lineup.master or (lie_chance(view, memory, lineup.master.level) == 1) == proof
            assert not proof or is_lie(state.options, state.pile[-1].cards, view.claim.claim)
            proofs[state.options.packs] += proof
    assert proofs[2] > 3


@pytest.mark.parametrize(("held", "sure"), [("AS AH AC AD", False), ("AS AS AH AH AC AC AD", True)])
def test_with_two_packs_there_are_eight_of_a_rank(held, sure):
    game = Table(position("5S 6S 7S", held, "9S", packs=2))
    game.play("5S 6S")
    assert (game.chance(1) == 1) == sure


def test_a_wild_joker_that_is_unaccounted_for_spoils_a_proof():
    game = Table(position("5S 6S", "AS AH AC AD X1", "9S", wild_jokers=True))
    game.play("5S")
    assert game.chance(1) < 1


@pytest.mark.parametrize("level", ["easy", "normal", "sharp"])
@pytest.mark.parametrize(("hand", "cards"), [("AS X1 5S", ("AS",)), ("5S X1 X2", ("X1",)), ("AS X1", ("AS", "X1"))])
def test_a_wild_joker_is_kept_until_it_saves_a_bluff_or_goes_out(level, hand, cards):
    assert Table(position(hand, "2S", "3S", wild_jokers=True)).choice(level, 0).cards == cards
