import msgspec
import pytest

from games import rules
from games.rules import Refused, record
from games.rules.cards import DECK, JOKERS
from tests.positions import after, call, cheathead, choose, flip, let_go, palace, peek, pick_up, play, updown

POWERS = {"2": "reset", "7": "invisible", "8": "low", "T": "burn", "K": "reverse", "X": "no_magic"}


def written(dealt, *moves):
    state, accepted = dealt, []
    for move in moves:
        accepted.append(rules.as_recorded(state, move))
        state = after(state, move)
    players = [record.Entrant("Ann", None), record.Entrant("Duke", "normal"), record.Entrant("Sal", "sharp")]
    return msgspec.json.decode(msgspec.json.encode(record.write(dealt, players[: len(dealt.hands)], accepted, state)))


def test_one_json_object_describes_a_game_with_no_moves_for_drawing_or_taking_a_called_pile():
    dealt = updown("3S", "4D", "4C", stock="9H")
    assert written(dealt, play(0, "3S", "3"), let_go(1), call(2), play(0, "9H", "9"), call(1)) == {
        "format": 1,
        "game": "updown",
        "options": {"calls": "shout", "play_on": False, "draw": True, "packs": 1, "hand": 3, "wild_jokers": False},
        "players": [{"name": "Ann", "bot": None}, {"name": "Duke", "bot": "normal"}, {"name": "Sal", "bot": "sharp"}],
        "deal": {"hands": [["3S"], ["4D"], ["4C"]], "down": [[], [], []], "stock": ["9H"]},
        "moves": [
            {"seat": 0, "move": "play", "cards": ["3S"], "claim": "3"},
            {"seat": 1, "move": "let_go"},
            {"seat": 2, "move": "call"},
            {"seat": 0, "move": "play", "cards": ["9H"], "claim": "9"},
            {"seat": 1, "move": "call"},
        ],
        "result": {"places": [1, 2, 2], "cards_left": [0, 2, 2]},
    }


def test_the_options_are_every_option_of_that_game_with_powers_by_rank():
    shared = {"play_on": False, "down": 3, "packs": 1, "powers": POWERS, "in_order": []}
    shared |= {"low_stops_burn": False, "skips_add_up": False, "fours_see_through": False}
    assert written(palace("3S", "4D"), play(0, "3S"))["options"] == shared | dict.fromkeys(
        ("pick_up_freely", "jump_in", "add_drawn", "hand_with_up", "chance_stock"), False
    )
    options = written(cheathead("/ 3S", "4D"), play(0, "3S", "3"))["options"]
    assert options == shared | {"calls": "shout", "wild_jokers": False}


def test_a_palace_play_has_no_claim_a_forced_pick_up_is_a_move_and_taking_a_failed_flip_is_not():
    dealt = palace("9S AS", "3D", "/ / QC 4C", pile="3H")
    moves = play(0, "9S"), pick_up(1), flip(2, 0), play(0, "AS")
    assert written(dealt, *moves)["moves"] == [
        {"seat": 0, "move": "play", "cards": ["9S"]},
        {"seat": 1, "move": "pick_up"},
        {"seat": 2, "move": "flip", "card": "QC"},
        {"seat": 0, "move": "play", "cards": ["AS"]},
    ]
    failed = written(palace("/ / 3S", "4D", pile="9H"), flip(0), play(1, "4D"))
    assert [move["move"] for move in failed["moves"]] == ["flip", "play"]


def test_a_peek_is_made_by_position_and_recorded_by_card():
    moves = written(cheathead("/ / 3S X2", "/ AD"), peek(0, 1), play(0, "X2", "9"), play(1, "AD", "A"))["moves"]
    assert moves[0] == {"seat": 0, "move": "peek", "card": "X2"}


@pytest.mark.parametrize("position", [-1, 2, None])
def test_a_position_must_be_one_of_the_players_face_down_cards(position):
    with pytest.raises(Refused, match="face-down"):
        after(palace("/ / 3S 4S", "4D"), flip(0, position))


def test_the_deal_is_the_position_before_face_up_cards_are_chosen():
    dealt = rules.deal("palace", DECK + JOKERS, 2, rules.options_for("palace", {"down": 1}))
    dealt = msgspec.structs.replace(dealt, plays=999)
    game = written(dealt, choose(1, "3H"), choose(0, "AC"), play(0, "3S"))
    assert game["deal"]["hands"] == [["AC", "2S", "2C", "3S"], ["AD", "2H", "2D", "3H"]]
    assert game["deal"]["down"] == [["AS"], ["AH"]]
    assert game["moves"][0] == {"seat": 1, "move": "choose", "cards": ["3H"]}
