import pytest

from games import rules
from games.rules import Refused
from games.rules.cards import DECK, JOKERS
from tests.positions import after, allowed, call, cards, choose, flip, kinds, palace, pick_up, play

ONE_OF_EACH = "2C 3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC"
ANYTHING = "23456789TJQKA"


def dealt(seats, **chosen):
    options = rules.options_for("palace", chosen)
    return rules.deal("palace", rules.dealing.deck(options), seats, options)


def goes_on(pile, **options):
    return allowed(palace(ONE_OF_EACH, "3D", pile=pile, **options))


def starter(*hands, **options):
    """Who starts, once each seat has laid the first of its cards face up."""
    state = rules.State(
        "palace",
        rules.options_for("palace", {"down": 1, **options}),
        hands=tuple(map(cards, hands)),
        taken=((),) * len(hands),
        up=((),) * len(hands),
        down=((),) * len(hands),
        yet_to_choose=tuple(range(len(hands))),
    )
    return after(state, *(choose(seat, hand[:2]) for seat, hand in enumerate(hands)))


# The deal


@pytest.mark.parametrize(("options", "deck"), [({}, DECK + JOKERS), ({"powers": {"2": "reset"}}, DECK)])
def test_the_jokers_are_dealt_only_if_they_have_a_power(options, deck):
    state = dealt(2, **options)
    assert sorted(sum((*state.hands, *state.down), state.stock)) == sorted(deck)


@pytest.mark.parametrize(("options", "down", "hand", "stock"), [({}, 3, 6, 18), ({"down": 1}, 1, 4, 34)])
def test_each_gets_down_cards_face_down_and_three_more_in_hand_and_the_rest_is_stock(options, down, hand, stock):
    view = rules.view(dealt(4, **options), None)
    assert (view.down, view.counts, view.stock) == ((down,) * 4, (hand,) * 4, stock)


def test_there_is_at_least_one_face_down_card():
    with pytest.raises(Refused):
        dealt(2, down=0)


def test_a_table_that_needs_more_cards_than_the_deck_has_is_refused_with_the_reason():
    assert dealt(6).stock == ()
    with pytest.raises(Refused, match="need 54 cards, and the deck has 52"):
        dealt(6, powers={}, packs=1)


def test_all_choose_at_the_same_time_and_the_choices_show_once_all_have_chosen():
    state = dealt(2)
    first, second = (hand[:3] for hand in state.hands)
    assert rules.awaited(state) == (0, 1)
    state = after(state, choose(1, " ".join(second)))
    assert [rules.view(state, seat).up for seat in (0, None)] == [((), ())] * 2
    assert (kinds(state, 0), kinds(state, 1)) == ({"choose"}, set())
    view = rules.view(after(state, choose(0, " ".join(first))), None)
    assert (view.up, view.counts) == ((first, second), (3, 3))


@pytest.mark.parametrize("count", [2, 4])
def test_exactly_as_many_lie_face_up_as_face_down(count):
    state = dealt(2)
    with pytest.raises(Refused, match="exactly 3"):
        after(state, choose(0, " ".join(state.hands[0][:count])))


def test_face_up_cards_are_chosen_from_the_hand():
    state = dealt(2)
    with pytest.raises(Refused, match="that you hold"):
        after(state, choose(0, " ".join(state.down[0])))


# Who starts


def test_the_lowest_ordinary_rank_in_a_hand_starts_and_magic_and_face_up_cards_do_not_count():
    assert starter("3S 2S 5S AS", "AH 4H 9H 9D", "AD 2D 6D X1").turn == 1


def test_whoever_holds_most_of_that_rank_starts():
    assert starter("AS 3S 4S 4H", "AH 9H 9D 9C", "AD 3D 3C QD").turn == 2


def test_a_tie_to_start_goes_to_the_lowest_seat():
    assert starter("AS 9S 9H 9D", "AH 3H QH QD", "AD 3D 4D 4C").turn == 1


def test_seat_0_starts_if_no_hand_has_an_ordinary_card():
    assert starter("AS KS KH TS", "3H 2H 2D 7D").turn == 0


def test_the_starter_may_lead_anything_and_play_begins_clockwise():
    state = starter("AS 9S 9H 9D", "AH 3H QH TD", "AD 5D 4D 4C")
    assert allowed(state) == "3TQ"
    assert rules.awaited(after(state, play(1, "QH"))) == (2,)


# A turn


def test_a_play_is_one_or_more_cards_of_one_rank():
    state = palace("5S 5H 5D 6S", "3D")
    assert after(state, play(0, "5S 5D")).hands[0] == cards("5H 6S")
    with pytest.raises(Refused, match="one rank"):
        after(state, play(0, "5S 6S"))


def test_a_play_is_open_and_cannot_be_called():
    state = after(palace("5S 6S", "3D"), play(0, "5S"))
    assert rules.view(state, None).pile[-1].cards == ("5S",)
    with pytest.raises(Refused):
        after(state, call(1))


@pytest.mark.parametrize(
    ("seat", "move"),
    [
        ("5S / 5H / 5D", play(0, "5H")),
        ("5S / 5H / 5D", play(0, "5S 5H")),
        ("5S / / 5D", flip(0)),
        ("/ 5H / 5D", flip(0)),
        ("/ 5H / 5D", play(0, "5H 5D")),
        ("/ / 5D", play(0, "5D")),
    ],
)
def test_the_hand_goes_first_then_face_up_then_face_down_and_a_play_never_mixes_them(seat, move):
    with pytest.raises(Refused):
        after(palace(seat, "3D"), move)


def test_with_an_empty_hand_play_face_up_cards():
    assert after(palace("/ 5H 5S 9S / 5D", "3D"), play(0, "5H 5S")).up[0] == ("9S",)


def test_with_those_gone_flip_one_face_down_card():
    state = after(palace("/ / 3S QD 4S", "3D", pile="9H"), flip(0, 1))
    assert (state.pile[-1].cards, state.down[0], state.turn) == (("QD",), cards("3S 4S"), 1)


@pytest.mark.parametrize(
    ("hand", "stock", "then"),
    [("5S 5H 6S", "QS JS 9S", "6S JS QS"), ("5S 5H 6S", "QS", "6S QS"), ("5S 5H 6S 6H 6D", "QS", "6S 6H 6D")],
)
def test_then_draw_back_up_to_three_while_the_stock_lasts(hand, stock, then):
    assert after(palace(hand, "3D", stock=stock), play(0, "5S 5H")).hands[0] == cards(then)


def test_ranks_run_from_2_up_to_ace_and_an_ordinary_card_must_be_equal_or_higher():
    assert [goes_on(top, powers={}) for top in ("2H", "9H", "AH")] == [ANYTHING, "9TJQKA", "A"]
    with pytest.raises(Refused, match="cannot go on"):
        after(palace("5S QS", "3D", pile="9H"), play(0, "5S"))


def test_a_magic_card_goes_on_anything():
    assert allowed(palace(ONE_OF_EACH + " X1", "3D", pile="AH")) == "278TKAX"


def test_with_no_legal_play_take_the_pile_and_the_next_player_leads():
    state = palace("3S / AS", "4D", "4C", pile="5H 9H")
    assert kinds(state, 0) == {"pick_up"}
    state = after(state, pick_up(0))
    assert (state.hands[0], state.pile, state.turn) == (cards("3S 5H 9H"), (), 1)


def test_face_up_cards_that_cannot_be_played_stay_where_they_are():
    state = after(palace("/ 3S 4S / AS", "4D", pile="9H"), pick_up(0))
    assert (state.hands[0], state.up[0]) == (("9H",), cards("3S 4S"))


def test_picking_up_by_choice_needs_the_option_and_a_pile():
    assert kinds(palace("AS", "4D", pile="9H"), 0) == {"play"}
    assert kinds(palace("AS", "4D", pile="9H", pick_up_freely=True), 0) == {"play", "pick_up"}
    assert kinds(palace("AS", "4D", pick_up_freely=True), 0) == {"play"}


def test_a_player_on_face_down_cards_always_flips():
    assert kinds(palace("/ / 3S", "4D", pile="9H", pick_up_freely=True), 0) == {"flip"}


def test_a_flip_that_is_not_legal_is_shown_and_taken_with_the_pile_and_the_next_player_leads():
    state = after(palace("/ / 3S", "4D", "4C", pile="9H"), flip(0))
    assert (state.hands[0], state.pile, rules.awaited(state)) == (cards("3S 9H"), (), (1,))
    assert rules.view(state, None).recent[-1].flipped == "3S"


# The demand and the powers


@pytest.mark.parametrize("pile", ["", "7H", "7H 7S", "AH 2H", "AH 2H 7H"])
def test_anything_goes_on_nothing_or_a_reset_looking_past_see_through_cards(pile):
    assert goes_on(pile) == ANYTHING


def test_the_demand_beneath_an_invisible_card_stays():
    assert goes_on("QH 7H 7S") == "278TQKA"


def test_after_a_low_card_the_next_must_be_lower_than_it():
    assert goes_on("4H 8H") == "2345678TK"
    assert goes_on("4H 9H", powers={"9": "low"}) == "23456789"


def test_play_low_shows_through_an_invisible_card():
    assert goes_on("4H 8H 7H") == "2345678TK"


def test_play_low_lasts_for_one_card():
    assert goes_on("8H 5H") == "256789TJQKA"


def test_a_burn_takes_the_pile_out_of_the_game_and_the_same_player_goes_again():
    state = after(palace("TS 3S", "4D", pile="AH"), play(0, "TS"))
    assert (state.pile, set(state.burnt), state.turn, allowed(state)) == ((), {"AH", "TS"}, 0, "3")


@pytest.mark.parametrize("kings", ["KS", "KS KH", "KS KH KD"])
@pytest.mark.parametrize(("direction", "turn"), [(1, 2), (-1, 1)])
def test_a_reverse_changes_direction_once_however_many_are_played(kings, direction, turn):
    state = after(palace("KS KH KD 3S", "4D", "4C", direction=direction), play(0, kings))
    assert (state.direction, state.turn) == (-direction, turn)


@pytest.mark.parametrize("power", ["reverse", "skip"])
def test_a_reverse_or_a_skip_keeps_its_own_ranks_value(power):
    assert goes_on("AH 9H", powers={"9": power}) == "9TJQKA"


def test_no_magic_is_see_through_and_no_magic_card_goes_directly_on_it():
    assert allowed(palace(ONE_OF_EACH + " X2", "3D", pile="9H X1")) == "9JQA"
    assert goes_on("X1") == "34569JQA"
    assert goes_on("8H X1") == "3456"
    assert goes_on("4H QH", powers={"Q": "no_magic", "2": "reset"}) == "456789TJKA"


def test_no_magic_lasts_only_while_it_is_on_top():
    assert goes_on("9H X1 AH") == "278TKA"


def test_a_magic_card_flipped_onto_no_magic_is_not_legal():
    assert after(palace("/ / TS", "3D", pile="X1"), flip(0)).hands[0] == cards("TS X1")


@pytest.mark.parametrize("fives", ["5S", "5S 5H"])
@pytest.mark.parametrize(("direction", "turn"), [(1, 2), (-1, 3)])
def test_a_skip_makes_the_next_player_miss_a_turn_once_however_many_are_played(fives, direction, turn):
    state = palace("5S 5H 3S", "4D", "4C", "4H", "4S", direction=direction, powers={"5": "skip"})
    assert after(state, play(0, fives)).turn == turn


@pytest.mark.parametrize("pile", ["6H JH", "6H QH JH", "6H JH JS", "6H JH QH", "6H JH QH JS"])
def test_under_means_lower_than_the_first_card_beneath_that_is_neither_see_through_nor_under(pile):
    assert goes_on(pile, powers={"J": "low_beneath", "Q": "invisible"}) == "2345JQ"


@pytest.mark.parametrize("pile", ["JH", "QH JH JS", "6H 3H JH"])
def test_under_on_nothing_or_on_a_reset_lets_anything_go(pile):
    assert goes_on(pile, powers={"J": "low_beneath", "Q": "invisible", "3": "reset"}) == ANYTHING


def test_chosen_powers_replace_the_usual_ones_and_may_repeat():
    powers = {"3": "burn", "4": "burn"}
    assert goes_on("AH", powers=powers) == "34A"
    state = palace("3S 4S TS", "4D", powers=powers)
    assert [len(after(state, play(0, card)).burnt) for card in ("3S", "4S", "TS")] == [1, 1, 0]


@pytest.mark.parametrize("power", ["low", "low_beneath"])
def test_a_joker_has_no_value_to_be_lower_than(power):
    with pytest.raises(Refused, match="no value"):
        dealt(2, powers={"X": power})


@pytest.mark.parametrize(
    ("power", "ranks"), [("reverse", "QKA"), ("skip", "QKA"), ("invisible", "QKA"), ("reset", ANYTHING)]
)
def test_a_joker_is_see_through_whatever_its_power_unless_a_reset(power, ranks):
    assert goes_on("QH X1", powers={"X": power}) == ranks


# Four of a kind


@pytest.mark.parametrize(("pile", "fives"), [("3H", "5S 5H 5D 5C"), ("3H 5S 5H", "5D 5C"), ("3H 5S 5H 5D", "5C")])
def test_four_of_a_rank_on_top_burn_whoever_played_them_and_the_player_goes_again(pile, fives):
    state = after(palace(f"{fives} 9S", "4D", pile=pile), play(0, fives))
    assert (len(state.burnt), state.turn) == (5, 0)


@pytest.mark.parametrize("power", ["reverse", "skip"])
def test_a_four_burns_in_place_of_its_ranks_power(power):
    state = after(palace("KS 9S", "4D", "4C", pile="KH KD KC", powers={"K": power}), play(0, "KS"))
    assert (state.pile, state.direction, state.turn) == ((), 1, 0)


def test_any_other_card_between_breaks_the_run_even_a_see_through_one():
    assert after(palace("5S 5C 9S", "4D", pile="5H 5D 7H"), play(0, "5S 5C")).burnt == ()


def test_four_see_through_cards_burn_too():
    assert len(after(palace("7S 7C 9S", "4D", pile="7H 7D"), play(0, "7S 7C")).burnt) == 4


@pytest.mark.parametrize("card", ["3S", "2S", "7S", "8S", "TS", "KS", "X1"])
def test_any_card_may_be_a_players_last(card):
    assert rules.result(after(palace(f"/ / {card}", "4D"), flip(0))).places == (1, 2)


@pytest.mark.parametrize(("direction", "turn"), [(1, 1), (-1, 2)])
def test_after_going_out_on_a_burn_the_next_player_in_the_direction_of_play_leads(direction, turn):
    state = after(palace("TS", "4D", "4C", pile="AH", direction=direction, play_on=True), play(0, "TS"))
    assert (state.pile, rules.awaited(state)) == ((), (turn,))
