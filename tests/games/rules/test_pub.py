"""Palace's four pub rules."""

import pytest

from games import rules
from games.rules import Refused
from games.rules.events import Burnt, Jumped
from tests.games.rules.test_record import written
from tests.positions import add, after, chance, jump, kinds, palace, pick_up, play

PLAIN = {"powers": {"2": "reset", "3": "invisible", "7": "low", "8": "skip", "T": "burn"}}


def out_of_turn(state, seat):
    return {(one.kind, " ".join(one.cards), one.least) for one in rules.view(state, seat).prompt.out_of_turn}


def test_all_four_are_off_unless_asked_for_and_only_palace_has_them():
    state = after(palace("9S 4C 4D", "5D", "9H 9D", pile="9C", stock="QS JS"), play(0, "9S"))
    assert (out_of_turn(state, 2), kinds(state, 1)) == (set(), {"pick_up"})
    with pytest.raises(Refused):
        after(state, jump(2, "9H 9D"))
    with pytest.raises(Refused, match="no option"):
        rules.options_for("cheathead", {"jump_in": True})


def test_a_jump_burns_the_pile_draws_and_takes_the_turn():
    dealt = palace("4S", "5D", "9H 9D KS", pile="5C 9C 9S", stock="QS JS 6S", jump_in=True)
    assert (out_of_turn(dealt, 2), rules.awaited(dealt)) == ({("jump", "9H 9D", 2)}, (0,))
    state, events = rules.apply(dealt, jump(2, "9H 9D"))
    assert (state.pile, state.turn, state.hands[2], state.plays) == ((), 2, ("JS", "QS", "KS"), 1)
    assert {Jumped(2, ("9C", "9S", "9H", "9D"), robbed=0), Burnt(2, 5, four=True)} <= set(events)


@pytest.mark.parametrize(
    ("seat", "pile", "cards"),
    [
        ("9H 9D", "9C 9S", "9H"),
        ("9H", "9C 9S", "9H"),
        ("KS / 9H", "9C 9S 9D", "9H"),
        ("/ 9H", "9C 9S 9D", "9H"),
        ("9H", "9C 9S 9D JS", "9H"),
        ("9H", "9C 5S 9S 9D", "9H"),
        ("9H 9D 9C 9S", "", "9H 9D 9C 9S"),
        ("X1 X2", "X1 X2", "X1 X2"),
    ],
    ids=["too few played", "too few held", "beside a hand", "face up", "covered", "broken", "no pile", "Jokers"],
)
def test_what_is_no_jump(seat, pile, cards):
    with pytest.raises(Refused):
        after(palace("4S", seat, pile=pile, jump_in=True), jump(1, cards))


def test_a_jump_goes_whatever_the_demand_and_may_count_through_a_see_through_card():
    assert after(palace("4S", "7H 7D KS", pile="7C 7S", jump_in=True, **PLAIN), jump(1, "7H 7D")).turn == 1
    through = {"pile": "9C 9S 3D 9D", "jump_in": True, **PLAIN}
    assert out_of_turn(palace("4S", "9H", **through), 1) == set()
    assert out_of_turn(palace("4S", "9H", fours_see_through=True, **through), 1) == {("jump", "9H", 1)}


def test_going_out_on_a_jump_gives_the_next_player_the_lead():
    state = after(palace("4S", "9H", "5D", pile="9C 9S 9D", jump_in=True, play_on=True), jump(1, "9H"))
    assert (state.out, state.turn) == ((1,), 2)


def test_a_late_jump_counts_only_on_the_pile_that_was_seen():
    dealt = palace("9S JS 4D", "5D 9D", "9H 9H 9C", "6S 6D", pile="9C", jump_in=True, packs=2)
    grown, covered = after(dealt, play(0, "9S")), after(dealt, play(0, "JS"))
    begun_again = after(covered, pick_up(1), play(2, "9C"))
    assert [rules.is_in_time(state, 0, "jump") for state in (grown, covered, begun_again)] == [True, False, False]
    assert not any([rules.is_in_time(grown, 0, "play"), rules.is_in_time(grown, 2, "jump")])


def test_a_drawn_card_can_be_added_and_so_can_the_next_with_no_power_and_no_change_of_turn():
    dealt = palace("8S 4C 4D", "KD", "KH", "KS", stock="8H 8D 5C 6C", add_drawn=True, **PLAIN)
    played = after(dealt, play(0, "8S"))
    assert (played.turn, [out_of_turn(played, seat) for seat in (0, 2)]) == (2, [{("add", "8H", 1)}, set()])
    state = after(played, add(0, "8H"), add(0, "8D"))
    assert (state.turn, state.hands[0], state.plays, out_of_turn(state, 0)) == (2, ("4C", "4D", "5C"), 3, set())


def test_only_what_was_drawn_can_be_added_and_only_until_someone_moves():
    played = after(palace("9S 9C 4D", "9D KD", "KH", stock="9H 5C 6C", add_drawn=True), play(0, "9S"))
    for state, cards in ((played, "9C"), (after(played, play(1, "9D")), "9H")):
        with pytest.raises(Refused):
            after(state, add(0, cards))


def test_an_add_that_makes_four_burns_and_goes_again():
    state = after(palace("9S 4C 4D", "KD", pile="9C 9D", stock="9H 5C", add_drawn=True), play(0, "9S"), add(0, "9H"))
    assert (state.pile, state.turn) == ((), 0)


def test_face_up_cards_go_with_the_whole_hand_once_the_stock_is_empty():
    dealt = palace("9S 9C / 9H KD / 3S", "KH", hand_with_up=True)
    state = after(dealt, play(0, "9S 9C 9H"))
    assert (state.hands[0], state.up[0], after(dealt, play(0, "9S")).up[0]) == ((), ("KD",), ("9H", "KD"))
    refused = [
        (dealt, "9S 9H"),
        (dealt, "9H"),
        (palace("9S / 9H", "KH", stock="4C", hand_with_up=True), "9S 9H"),
        (palace("9S 4C / 9H", "KH", hand_with_up=True), "9S 9H"),
        (palace("9S / 9H", "KH"), "9S 9H"),
    ]
    for state, cards in refused:
        with pytest.raises(Refused):
            after(state, play(0, cards))


def test_a_chanced_card_is_played_or_taken_with_the_pile():
    def chanced(stock):
        return after(palace("KS 4C 4D", "KH", pile="9C", stock=stock, chance_stock=True, **PLAIN), chance(0))

    hit, burn, miss = chanced("JS 5C"), chanced("TS 5C"), chanced("5C JS")
    assert (hit.pile[-1].cards, len(hit.hands[0]), hit.stock, hit.turn, burn.turn) == (("JS",), 3, ("5C",), 1, 0)
    assert (miss.pile, set(miss.hands[0]), miss.turn, miss.plays) == ((), {"KS", "4C", "4D", "5C", "9C"}, 1, 1)
    with pytest.raises(Refused):
        chanced("")


def test_the_record_names_each_new_move():
    pub = dict.fromkeys(("jump_in", "add_drawn", "chance_stock"), True)
    dealt = palace("KS KC KD", "9D", stock="5C 9H", **pub)
    moves = chance(0), play(1, "9D"), add(1, "9H")
    assert written(dealt, *moves)["moves"] == [
        {"seat": 0, "move": "chance", "card": "5C"},
        {"seat": 1, "move": "play", "cards": ["9D"]},
        {"seat": 1, "move": "add", "cards": ["9H"]},
    ]
    jumped = written(palace("4S", "9H", pile="9C 9S 9D", **pub), jump(1, "9H"))
    assert jumped["moves"] == [{"seat": 1, "move": "jump", "cards": ["9H"]}]
