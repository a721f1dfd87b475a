"""What the coach says, in positions small enough to check by eye, and that it has something to say in any game."""

from random import Random

import pytest

from bots.arena import play_game
from bots.sitting import Sitting
from games import rules
from review.coach import Moment, explain_call, hint, moments
from review.coach.replay import Replay
from review.coach.review import moment
from tests.positions import bluff, call, cheathead, let_go, pass_, pick_up, play, position, random_game, random_options

NAMES = ("Ann", "Monty", "Sal", "Duke", "Pip", "Bea", "Gus", "Hal", "Ivy", "Jon")
NINES_DUE = 8


def verdicts(dealt, moves, seat=0):
    return {moment.move: moment for moment in moments(dealt, moves, seat, NAMES)}


def hint_after(dealt, moves, seat):
    sitting = Sitting(dealt, [seat])
    for move in moves:
        sitting.make(move)
    return hint(rules.view(sitting.state, seat), sitting.memories[seat], NAMES)


@pytest.fixture
def three_nines():
    """Ann holds three 9s, and Monty is about to claim two."""
    return position("9S 9H 9C 2D", "9D 4C 5C 6C", "3S 3H 7D", plays=NINES_DUE, turn=1)


def test_a_sure_lie_that_got_past(three_nines):
    moves = [play(1, "9D 4C", "9"), let_go(2), let_go(0)]
    said = "You held three 9s. So Monty's two 9s had to be a lie. A call would have handed Monty 2 cards."
    assert moments(three_nines, moves, 0, NAMES) == [
        Moment(2, "A sure lie got past", False, said, "The coach would have called.")
    ]
    assert "had to be" not in verdicts(three_nines, moves, seat=2)[1].words


def test_a_good_call(three_nines):
    moment = verdicts(three_nines, [play(1, "9D 4C", "9"), let_go(2), call(0)])[2]
    assert (moment.verdict, moment.good, moment.instead) == ("Good call", True, "The coach would have done the same.")


def test_a_call_that_did_not_count_is_not_said_to_have_caught_the_lie(three_nines):
    moves = [play(1, "9D 4C", "9"), call(2), call(0)]
    assert "You caught it, and Monty picked up 2 cards." in verdicts(three_nines, moves, seat=2)[1].words
    assert verdicts(three_nines, moves)[2].words.endswith(
        "You were right, though it was Sal's call that counted, and Monty picked up 2 cards."
    )


def test_picking_up_is_no_mistake_when_no_rank_can_be_claimed():
    dealt = cheathead("3S 4S / / 5S", "4D / / 5D", pile="AS X1", powers={"A": "reverse", "X": "no_magic"})
    assert hint_after(dealt, [], 0).move == pick_up(0)
    assert verdicts(dealt, [pick_up(0)])[0].good


def test_a_hint_gives_the_proof(three_nines):
    given = hint_after(three_nines, [play(1, "9D 4C", "9")], 0)
    assert (given.move, given.advice) == (call(0), "Call Cheat!")
    assert given.reason == "You hold three 9s. So Monty's two 9s must be a lie."


def full_deal(*known):
    """These cards in the first hands, and the rest of the deck shared out evenly, with Aces due from Ann."""
    hands = [text.split() for text in known] + [[] for _ in range(4 - len(known))]
    for card in [card for card in rules.cards.DECK if not any(card in hand for hand in hands)]:
        min(reversed(hands), key=len).append(card)
    return position(*map(" ".join, hands))


@pytest.mark.parametrize(
    ("played", "monty", "verdict", "good"),
    [
        ("AS", "AH AC AD", "Bad luck", True),
        ("2S", "AH AC AD", "Good call", True),
        ("AS AH", "KS KH KC KD", "Bad call", False),
        ("AS 2S", "KS KH KC KD", "Lucky call", False),
    ],
)
def test_a_call_is_judged_by_its_odds_and_not_by_its_result(played, monty, verdict, good):
    dealt = full_deal("AS 2S" if "AH" in monty else "AS AH AC AD 2S", monty)
    moment = verdicts(dealt, [play(0, played, "A"), call(1), let_go(2), let_go(3)], seat=1)[1]
    assert (moment.verdict, moment.good) == (verdict, good)


@pytest.mark.parametrize(
    ("hand", "answer", "verdict", "said"),
    [
        ("AS 4C", call, "A needless bluff", "You could have claimed one Ace truthfully, but you played the 4 of clubs"),
        ("AS 4C", let_go, "A lucky bluff", "the truth would have shed as many cards at no risk."),
        ("2S 4C", call, "Bad luck", "Monty called, and you picked up 1 card."),
        ("2S 4C", let_go, "A good bluff", "You had no Aces, so you played the 4 of clubs as one Ace. Nobody called."),
    ],
)
def test_a_bluff_is_judged_by_whether_it_was_needed(hand, answer, verdict, said):
    dealt = position(f"{hand} 7S", "5S 5H", "6S 6H")
    moment = verdicts(dealt, [play(0, "4C", "A"), answer(1), let_go(2)])[0]
    assert moment.verdict == verdict
    assert said in moment.words


def test_a_bot_explains_only_what_its_level_remembers():
    dealt = position("AS 2S 2H 2C KD", "2D 4C 5C", "3S 3H 7D")
    moves = [play(0, "2S 2H 2C", "A"), let_go(1), call(2), play(1, "2D 4C", "2"), let_go(0), call(2)]
    assert explain_call(dealt, moves, 5, "easy", NAMES).startswith("It was just a hunch.")
    for level in ("normal", "sharp", "master"):
        said = explain_call(dealt, moves, 5, level, NAMES)
        assert said == "I had seen three 2s go elsewhere. So Monty's two 2s had to be a lie."


@pytest.mark.parametrize("level", ["normal", "sharp", "master"])
def test_a_bot_gives_its_odds(level):
    said = explain_call(full_deal("AS", "AH AC AD"), [play(0, "AS", "A"), call(1)], 1, level, NAMES)
    assert said.startswith("I held three Aces. Ann claimed one Ace from a hand of 13. I put the chance of a lie at")


def test_a_bot_owns_up_to_calling_a_last_play_blind():
    said = explain_call(position("AS", "2S", "3S"), [play(0, "AS", "A"), call(1)], 1, "sharp", NAMES)
    assert said == "Ann would have been out if that play had stood, so I had to call."


@pytest.mark.parametrize("game", rules.GAMES)
def test_hints_are_legal_and_moments_are_the_seats_own_under_any_house_rules(game):
    rng, hinted = Random(game), set()
    for seats in (2, 4, 7):
        steps = list(random_game(rng, seats, game, **random_options(rng, game, seats)))
        dealt, seat = steps[0][0], rng.randrange(seats)
        sitting = Sitting(dealt, [seat])
        for state, _, events in steps:
            sitting.catch_up(state, events)
            if (view := rules.view(state, seat)).prompt.kinds and state.plays < 120:
                given = hint(view, sitting.memories[seat], NAMES)
                hinted.add(rules.as_recorded(state, given.move).kind)
                assert given.reason.endswith(".")

        moves = [move for _, move, _ in steps[1:]]
        found = [moment.move for moment in moments(dealt, moves, seat, NAMES)]
        decisions = sum(move.seat == seat and move.kind not in ("choose", "peek") for move in moves)
        assert len(found) == 0 if game == "palace" else min(2, decisions) <= len(found) <= 3
        assert found == sorted(set(found))
        assert all(moves[index].seat == seat for index in found)
    assert hinted >= ({"play", "choose", "pick_up", "flip"} if game == "palace" else {"play", "call", "let_go"})
    assert game != "cheathead" or hinted >= {"choose", "peek"}


def test_a_pile_is_worth_having_only_if_the_coach_would_have_taken_it():
    praised = []
    for seed in range(4):
        dealt = rules.deal_at_random("cheat", 4, rules.Options(), Random(seed))
        moves = play_game(dealt, ["always-call", "normal", "normal", "normal"], str(seed)).record.moves
        replay = Replay(dealt, moves, 0)
        calls = [decision for decision in replay.decisions if decision.move.kind == "call"]
        praised += [moment(replay, decision, ("You", "Duke", "Trixie", "Monty")) for decision in calls]
    assert {one.verdict for one in praised} >= {"Bad call", "A pile worth having"}
    assert all("done the same" in one.instead for one in praised if one.verdict == "A pile worth having")


def test_passing_is_judged_by_what_was_in_the_hand():
    dealt = bluff("7S 2S 3S", "7H 7D 4C", "5C")
    moves = [play(0, "7S", "7"), let_go(1), let_go(2), pass_(1), pass_(2)]
    said = "You passed, though you held two 7s that could have gone down safely."
    assert verdicts(dealt, moves, seat=1)[3] == Moment(
        3, "A turn wasted", False, said, "The coach would have played your two 7s."
    )
    assert verdicts(dealt, moves, seat=2)[4].verdict == "A safe pass"
    assert hint_after(dealt, moves[:4], 2).move == pass_(2)


def test_keeping_a_wild_joker_is_not_leaving_a_card_behind():
    dealt = position("AS X1 5C 9C", "2S 3S", "4S 6S", wild_jokers=True)
    assert verdicts(dealt, [play(0, "AS", "A"), let_go(1), let_go(2)])[0].verdict == "An honest play"
