import pytest
from msgspec.structs import replace

from games import rules
from games.rules import Refused
from games.rules.cards import DECK, JOKERS
from tests.positions import after, allowed, call, cards, cheathead, choose, kinds, let_go, peek, pick_up, play, stands


def test_the_deal_is_palaces():
    ours, theirs = (rules.deal(game, DECK + JOKERS, 3, rules.options_for(game, {})) for game in ("cheathead", "palace"))
    assert (ours.hands, ours.down, ours.stock) == (theirs.hands, theirs.down, theirs.stock)
    assert kinds(ours, 2) == {"choose"}


def test_picking_up_freely_is_not_an_option():
    with pytest.raises(Refused, match="no option"):
        rules.options_for("cheathead", {"pick_up_freely": True})


def test_cards_from_the_hand_go_face_down_and_can_be_anything():
    view = rules.view(after(cheathead("3S 4H 5D", "4D", pile="9H"), play(0, "3S 4H", "Q")), 1)
    assert (view.pile[-1].cards, view.pile[-1].claim, view.claim.cards) == (("??", "??"), "Q", ())


def test_the_claim_must_be_a_rank_that_palace_would_allow():
    state = cheathead("3S 4H", "4D", pile="QH")
    assert allowed(state) == "278TQKAX"
    with pytest.raises(Refused, match="cannot be claimed"):
        after(state, play(0, "3S", "3"))


def test_jokers_can_be_claimed_only_if_they_have_a_power():
    assert allowed(cheathead("3S", "4D", pile="AH", powers={"2": "reset"})) == "2A"


def test_jokers_are_claimed_as_one_or_two_cards_and_other_ranks_as_up_to_four():
    state = cheathead("3S 4S 5S 6S 9S", "4D")
    assert after(state, play(0, "3S 4S", "X")).pile[-1].claim == "X"
    for move in (play(0, "3S 4S 5S", "X"), play(0, "3S 4S 5S 6S 9S", "9")):
        with pytest.raises(Refused, match="at most"):
            after(state, move)


def test_the_demand_goes_by_what_was_claimed():
    assert allowed(stands(cheathead("2S 3S", "4D"), play(0, "2S", "A"))) == "278TKAX"


def test_powers_go_by_what_was_claimed():
    state = cheathead("TS 3S", "4D")
    assert stands(state, play(0, "3S", "T")).burnt == ("3S",)
    assert stands(state, play(0, "TS", "3")).burnt == ()


def test_fours_go_by_what_was_claimed():
    assert len(stands(cheathead("3S 4S 9S", "4D", pile="JH=5 QH=5"), play(0, "3S 4S", "5")).burnt) == 4
    assert stands(cheathead("5S 5C 9S", "4D", pile="5H 5D"), play(0, "5S 5C", "6")).burnt == ()


def test_jokers_never_make_a_four():
    state = cheathead("3S 4S 9S", "4D", pile="JH=X QH=X", powers={"X": "invisible"})
    assert stands(state, play(0, "3S 4S", "X")).burnt == ()


def test_the_player_draws_at_once_but_a_burn_waits_until_the_play_stands():
    state = after(cheathead("3S 4S 5S", "4D", "4C", pile="AH", stock="9D 9C"), play(0, "3S", "T"), let_go(1))
    assert (state.hands[0], state.burnt) == (cards("4S 5S 9D"), ())
    state = after(state, let_go(2))
    assert (len(state.burnt), rules.awaited(state)) == (2, (0,))


def test_a_reverse_waits_until_the_play_stands():
    state = after(cheathead("3S 4S", "4D", "4C"), play(0, "3S", "K"), let_go(1))
    assert (state.direction, after(state, let_go(2)).direction) == (1, -1)


@pytest.mark.parametrize(("claim", "taker", "winner"), [("Q", 2, 0), ("A", 0, 2)])
def test_after_a_call_the_pile_is_gone_and_the_winner_leads(claim, taker, winner):
    state = after(cheathead("QS 4S", "4D", "4C", pile="9H"), play(0, "QS", claim), call(2))
    assert (state.pile, state.hands[taker][1:], rules.awaited(state)) == ((), cards("9H QS"), (winner,))


@pytest.mark.parametrize(("direction", "turn"), [(1, 1), (-1, 3)])
def test_if_the_winner_has_just_gone_out_the_next_in_the_direction_of_play_leads(direction, turn):
    state = cheathead("QS", "4D", "4C", "4H", direction=direction, play_on=True)
    assert rules.awaited(after(state, play(0, "QS", "Q"), call(2))) == (turn,)


@pytest.mark.parametrize("pile", ["", "KH KD KC"])
def test_a_true_reverse_that_is_called_still_changes_direction_first_even_as_a_fourth_card(pile):
    state = after(cheathead("KS", "4D", "4C", "4H", pile=pile, play_on=True), play(0, "KS", "K"), call(2))
    assert (state.direction, rules.awaited(state), state.burnt) == (-1, (3,), ())


def test_a_false_reverse_that_is_called_changes_nothing():
    assert after(cheathead("3S 4S", "4D", "4C"), play(0, "3S", "K"), call(1)).direction == 1


@pytest.mark.parametrize(("card", "pile"), [("TS", "AH"), ("5S", "AH"), ("9S", "9H 9D 9C")])
def test_no_other_power_of_a_called_play_has_any_effect(card, pile):
    state = cheathead(f"{card} 3S", "4D", "4C", pile=pile, powers={"T": "burn", "5": "skip"})
    state = after(state, play(0, card, card[0]), call(1))
    assert (state.burnt, set(state.hands[1]), state.turn) == ((), {"4D", card, *cards(pile)}, 0)


@pytest.mark.parametrize("seat", ["AS", "/ AS", "/ / AS"])
def test_you_may_always_take_the_pile_whatever_you_hold_and_the_next_player_leads(seat):
    state = after(cheathead(seat, "4D", "4C", pile="3H"), pick_up(0))
    assert ("3H" in state.hands[0], state.pile, rules.awaited(state)) == (True, (), (1,))


@pytest.mark.parametrize("seat", ["AS", "/ AS", "/ / AS"])
def test_an_empty_pile_cannot_be_taken(seat):
    assert "pick_up" not in kinds(cheathead(seat, "4D"), 0)


def test_only_the_taker_sees_a_pile_that_is_picked_up():
    state = after(cheathead("AS", "4D", pile="3H=9"), pick_up(0))
    assert [rules.view(state, seat).recent[-1].pile for seat in (0, 1, None)] == [("3H",), (), ()]


def test_face_up_cards_are_played_openly_with_no_call():
    state = after(cheathead("/ 9S 9H 3S", "4D"), play(0, "9S 9H", "9"))
    assert (rules.view(state, None).pile[-1].cards, kinds(state, 1)) == (cards("9S 9H"), {"play", "pick_up"})


def test_face_up_cards_must_be_true_to_their_claim():
    with pytest.raises(Refused):
        after(cheathead("/ 9S 3S", "4D"), play(0, "3S", "9"))
    assert kinds(cheathead("/ 9S 3S", "4D", pile="QH"), 0) == {"pick_up"}


def test_a_face_up_cards_power_works_at_once():
    assert len(after(cheathead("/ TS 3S", "4D", pile="QH"), play(0, "TS", "T")).burnt) == 2


def test_at_most_four_face_up_cards_go_at_once():
    with pytest.raises(Refused, match="at most 4"):
        after(cheathead("/ 9S 9H 9D 9C X1", "4D", wild_jokers=True), play(0, "9S 9H 9D 9C X1", "9"))


def test_on_face_down_cards_you_peek_or_take_the_pile():
    assert kinds(cheathead("/ / 3S 4S", "4D", pile="QH"), 0) == {"peek", "pick_up"}


def test_a_peek_takes_one_card_into_the_hand_unseen_by_the_others():
    state = after(cheathead("/ / 3S 4S", "4D"), peek(0, 1))
    assert (state.hands[0], state.down[0]) == (("4S",), ("3S",))
    assert [rules.view(state, seat).recent[-1].card for seat in (0, 1, None)] == ["4S", None, None]


def test_after_a_peek_it_is_still_your_turn_to_play_it_with_any_legal_claim_or_take_the_pile():
    state = after(cheathead("/ / 3S 4S", "4D", pile="QH"), peek(0))
    assert (kinds(state, 0), allowed(state)) == ({"play", "pick_up"}, "278TQKAX")
    assert "call" in kinds(after(state, play(0, "3S", "A")), 1)


def test_burnt_cards_stay_hidden():
    view = rules.view(stands(cheathead("3S 4S", "4D", pile="JH=9"), play(0, "3S", "T")), 1)
    assert view.burnt == 2
    assert "3S" not in repr(view)
    assert "JH" not in repr(view)


def test_wild_jokers_are_both_in_the_deck_whatever_the_powers():
    options = rules.options_for("cheathead", {"wild_jokers": True, "powers": {}})
    assert sorted(rules.dealing.deck(options)) == sorted(DECK + JOKERS)


@pytest.mark.parametrize("seat", ["X1", "/ X1"])
def test_wild_jokers_cannot_be_claimed(seat):
    assert allowed(cheathead(seat, "4D", pile="AH", wild_jokers=True)) == "278TKA"


def test_wild_jokers_have_no_power_whatever_the_powers_say():
    state = after(cheathead("/ X1 3S", "4D", wild_jokers=True, powers={"X": "burn"}), play(0, "X1", "Q"))
    assert (state.burnt, allowed(state)) == ((), "QKA")


def test_wild_jokers_do_not_count_for_who_starts():
    state = replace(cheathead("AS 2S KS TS", "AH X1 X2 2H", down=1, wild_jokers=True), yet_to_choose=(0, 1))
    assert after(state, choose(1, "AH"), choose(0, "AS")).turn == 0


@pytest.mark.parametrize(("wild", "lie"), [(True, False), (False, True)])
def test_only_wild_jokers_are_true_to_any_claim(wild, lie):
    state = after(cheathead("X1 9S 3S", "4D", wild_jokers=wild), play(0, "X1 9S", "9"), call(1))
    assert state.recent[-1].lie is lie


def test_wild_jokers_are_true_face_up_too():
    assert after(cheathead("/ X1 9S 3S", "4D", wild_jokers=True), play(0, "X1 9S", "9")).up[0] == ("3S",)
