import pytest

from games import rules
from games.rules import Refused
from games.rules.cards import DECK
from tests.positions import after, allowed, call, cards, kinds, let_go, play, stands, updown

USUAL = rules.options_for("updown", {})


def test_three_cards_each_from_52_and_the_rest_is_the_stock():
    state = rules.deal("updown", DECK, 4, USUAL)
    assert state.hands == tuple(DECK[seat:12:4] for seat in range(4))
    assert state.stock == DECK[12:]
    assert len(rules.dealing.deck(USUAL)) == 52


def test_seat_0_starts_and_play_goes_clockwise():
    state, turns = rules.deal("updown", DECK, 3, USUAL), []
    for _ in range(4):
        turns += rules.awaited(state)
        state = stands(state, play(turns[-1], state.hands[turns[-1]][0], "5"))
    assert turns == [0, 1, 2, 0]


def test_claim_the_same_rank_as_the_previous_claim_or_one_above_or_below():
    state = updown("3S 4S", "2C", "TD", pile="QH=8")
    assert allowed(state) == "789"
    with pytest.raises(Refused, match="cannot be claimed"):
        after(state, play(0, "3S", "T"))


@pytest.mark.parametrize(("top", "claims"), [("KH", "QKA"), ("AH", "2KA"), ("2H", "23A")])
def test_kings_and_2s_are_both_neighbours_of_aces(top, claims):
    assert allowed(updown("3S", "2C", "TD", pile=top)) == claims


def test_any_rank_goes_on_an_empty_pile():
    assert allowed(updown("3S", "2C", "TD")) == "23456789TJQKA"


def test_there_is_no_passing_and_no_picking_up():
    assert kinds(updown("3S", "2C", "TD", pile="9H"), 0) == {"play"}


def test_a_play_is_at_most_four_cards():
    state = updown("3S 4S 5S 6S 7S", "2C", "TD")
    assert after(state, play(0, "3S 4S 5S 6S", "9")).hands[0] == ("7S",)
    with pytest.raises(Refused, match="at most 4"):
        after(state, play(0, "3S 4S 5S 6S 7S", "9"))


def test_the_player_draws_back_up_to_three_from_the_front_of_the_stock_before_any_call():
    state = after(updown("3S 4S 5S", "2C", "TD", stock="9H 8H 7H"), play(0, "3S 4S", "3"))
    assert (state.hands[0], state.stock) == (cards("5S 8H 9H"), ("7H",))
    assert after(state, call(1)).hands[0] == cards("3S 4S 5S 8H 9H")


def test_a_player_who_still_holds_three_draws_nothing():
    assert after(updown("3S 4S 5S 6S", "2C", "TD", stock="9H"), play(0, "3S", "3")).stock == ("9H",)


def test_drawing_stops_when_the_stock_runs_out():
    assert after(updown("3S 4S 5S", "2C", "TD", stock="9H"), play(0, "3S 4S 5S", "3")).hands[0] == ("9H",)


def test_with_drawing_off_nobody_draws_and_an_empty_hand_wins():
    state = stands(updown("3S 4S 5S", "2C", "TD", stock="9H", draw=False), play(0, "3S 4S 5S", "3"))
    assert (state.stock, rules.result(state).places) == (("9H",), (1, 2, 2))


@pytest.mark.parametrize(("claim", "winner"), [("3", 0), ("4", 2)])
def test_the_winner_of_a_call_leads_anything(claim, winner):
    state = after(updown("3S 4S", "2C", "TD"), play(0, "3S", claim), call(2))
    assert (rules.awaited(state), len(allowed(state))) == ((winner,), 13)


def test_if_the_winner_has_just_gone_out_the_next_player_still_in_leads():
    state = updown("3S", "", "TD", "2C", out=(1,), play_on=True)
    assert rules.awaited(after(state, play(0, "3S", "3"), call(3))) == (2,)


def test_under_sealed_calls_the_winner_is_the_caller_nearest_the_players_left():
    state = after(updown("3S 4S", "2C", "TD", "9D", calls="sealed"), play(0, "3S", "9"), call(3), call(2), let_go(1))
    assert rules.awaited(state) == (2,)
