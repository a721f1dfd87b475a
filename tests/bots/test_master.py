from copy import deepcopy
from math import isfinite

import pytest

from bots.arena import Arena, play_game
from bots.strategies import PLAYERS, choose, decision_of, decision_rng
from bots.strategies.master import features, network, reading
from bots.strategies.master.plan import Planner
from games import rules
from games.rules import Options
from tests.bots.test_strategies import Table, dealt, table


def seen(game, seat=0):
    return rules.view(game.state, seat), game.memories[seat]


def routes(hand):
    """As (turns, bluffs, pads). Seat 0 of four claims A, 5, 9, K, 4, 8 and so on."""
    planner = Planner(*seen(table(hand, "", "", "", exact=0)))
    found = planner.routes(planner.hand(card[0] for card in hand.split()))
    return [(route.turns, route.bluffs, route.pads) for route in found]


def test_master_plays_only_cheat():
    assert [game for game, players in PLAYERS.items() if "master" in players] == ["cheat"]


def test_coming_ranks_pass_over_a_player_who_is_out():
    assert seen(table("", "", "", ""))[0].coming_ranks(2)[:3] == "37J"
    assert seen(table("", "", "", "", exact=1, out=(1,)))[0].coming_ranks(2)[:3] == "258"


def test_a_late_card_can_go_as_the_bluff_on_an_empty_turn():
    assert routes("AS 9S 8S") == [(2, 1, 0)]


def test_a_shorter_route_needs_padding():
    assert routes("AS 5S 9S") == [(1, 0, 1), (2, 0, 0)]


def test_a_hand_that_runs_out_before_its_rank_comes_has_no_route():
    assert routes("KS KH") == []


def test_master_bluffs_with_the_card_that_leaves_a_true_finish():
    assert table("5S 8S", "", "", "", exact=0).choice("master", 0).cards == ("8S",)


def test_master_goes_out_when_it_can():
    assert table("AS AH", "", "", "", exact=0).choice("master", 0).cards == ("AS", "AH")


def test_master_calls_a_sure_lie_and_a_last_play():
    sure = table("2S", "AS AH AC AD", "", "")
    sure.play("2S")
    last = table("AS", "", "", "", exact=0)
    last.play("AS")
    assert sure.call_rate("master", 1) == last.call_rate("master", 1) == 1


def test_master_does_not_call_a_likely_truth_when_it_is_about_to_win():
    game = table("AS", "2S", "", "", exact=1)
    game.play("AS")
    assert game.call_rate("master", 1) == 0


def test_claims_in_a_pile_are_credited_to_whoever_took_it():
    game = table("AS AH", "2S", "", "")
    game.turn("AS AH")
    game.turn("2S", caller=2)
    known = reading.known_hands(*seen(game, 3))
    assert (known[2]["A"], known[2]["2"], known[0]["A"]) == (2 * reading.CLAIM_WAS_TRUE, 1, 0)


def test_lies_look_more_dangerous_at_a_table_that_calls_wrongly():
    dangers = []
    for caller in (None, 2):
        game = table("AS AH", "", "", "")
        game.turn("AS AH", caller)
        planner = Planner(*seen(game))
        dangers.append(planner.danger(0, true=1, size=2, cards_left=9))
    assert dangers[1] > 5 * dangers[0]


def test_weights_refuse_features_that_are_reordered_or_renamed():
    game = table("AS", "", "", "")
    game.play("AS")
    call, calls = features.of_call(*seen(game, 1), 0.5), network.shipped("calls")
    assert isfinite(calls.score(call))
    for changed in (dict(reversed(call.items())), {name.upper(): value for name, value in call.items()}):
        with pytest.raises(ValueError, match="fitted to other features"):
            calls.score(changed)


@pytest.mark.parametrize(("seats", "options"), [(3, {}), (6, {"calls": "shout", "play_on": True})])
def test_masters_finish_and_only_read_their_memory(seats, options):
    game = Table(dealt(7, seats, **options))
    played = play_game(game.state, ["master"] * seats, "secret")
    assert not played.stalemate
    for move in played.record.moves[:60]:
        view, memory = seen(game, move.seat)
        before = deepcopy(vars(memory))
        assert choose("master", view, memory, decision_rng("secret", move.seat, decision_of(view))) == move
        assert vars(memory) == before
        game.move(move)


@pytest.mark.slow
def test_master_beats_three_sharp():
    arena = Arena("cheat", ["master", "sharp", "sharp", "sharp"], Options(), "test")
    list(arena.play(80))
    assert arena.win_rates()[0] > 0.38
