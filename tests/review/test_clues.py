import re
from random import Random

import pytest

from bots.arena import play_game
from bots.strategies import RIVALS
from games import rules
from review.coach.clues import clue, habit, nudge
from tests.sentences import NUMBERS

OPTIONS = rules.options_for("cheat", {})


def duel(rival, number, person="decent"):
    dealt = rules.deal_at_random("cheat", 2, OPTIONS, Random(number))
    game = play_game(dealt, [person, rival], str(number))
    return dealt, game.record.moves, game.record.result.places[0] > 1


def tallies(moves):
    """What each kind of sentence counts, as a yes or no for every play that it is about. Read from the moves alone."""
    found = {}
    pile, taken_at, shown = 0, None, set()
    for number, (play, answer) in enumerate(zip(moves[::2], moves[1::2], strict=True)):
        lie, let_go = any(card[0] != play.claim for card in play.cards), answer.kind == "let_go"
        yours = play.seat == 0
        for about, counts, outcome in [
            ("Jacks", yours and play.claim in "JQK", let_go),
            ("big pile", yours and pile >= 6, let_go),
            ("small pile", not yours and pile <= 3 and len(play.cards) > 1, lie),
            ("Goldie", yours and taken_at is not None and number - taken_at <= 6, let_go),
            ("After catching", yours and True in shown, not let_go),
            ("wrongly", yours and False in shown, let_go),
            ("never caught", not yours and lie, let_go),
        ]:
            if counts:
                found.setdefault(about, []).append(outcome)
        pile = pile + len(play.cards) if let_go else 0
        if not let_go and yours:
            shown.add(lie)
        if not let_go and lie != yours:
            taken_at = number
    return found


def check(said, games):
    counted = [tallies(moves) for _, moves in games]
    [about] = {about for found in counted for about in found if about in said}
    outcomes = [outcome for found in counted for outcome in found.get(about, [])]
    words = re.findall(r"\w+", re.sub("two or more|every one", "", said.replace("once", "one")))
    numbers = [
        NUMBERS.index(word) if word in NUMBERS else int(word) for word in words if word in NUMBERS or word.isdigit()
    ]
    # A sentence with one number says that it happened every time.
    assert [numbers[0], numbers[-1]] == [sum(outcomes), len(outcomes)], said


@pytest.mark.parametrize("rival", RIVALS)
def test_a_clue_counts_truly_and_one_lost_duel_usually_gives_one(rival):
    duels = [duel(rival, number) for number in range(16)]
    lost = [(dealt, moves) for dealt, moves, lost in duels if lost]
    clues = [(said, game) for game in lost if (said := clue(rival, [game])) != nudge(rival)]
    assert len(clues) > len(lost) / 2
    for said, game in clues:
        check(said, [game])
    check(clue(rival, lost[:5]), lost[:5])


@pytest.mark.parametrize("rival", RIVALS)
def test_with_no_evidence_there_is_a_nudge_and_a_win_names_the_habit(rival):
    assert rival.title() in clue(rival, [])
    assert clue(rival, []) == nudge(rival)
    assert habit(rival).count(rival.title()) == 1
    assert "%" not in habit(rival)
