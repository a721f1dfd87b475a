"""Every sentence of the coach, of a hint and of a bot's explanation is true, whoever reads it."""

from collections import Counter
from random import Random

import pytest

from bots.sitting import Sitting
from bots.strategies import RIVALS
from games import rules
from games.rules import events as e
from games.rules.moves import ANSWERS
from review.coach import explain_call, hint, moments
from review.coach.odds import lie_chance
from review.coach.replay import Replay
from review.coach.review import moment
from tests.positions import random_options
from tests.review.meanings import EXPLAINED, HINTED, JUDGED, Scene
from tests.sentences import NAMES, Reading, games

CALLING_GAMES = [key for key, game in rules.GAMES.items() if game.TRAITS.has_calls]
SIZES = (2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10)
# The everyday run reads the first third of the games that the whole run does.
THIRDS = pytest.mark.parametrize("thirds", [1, pytest.param(3, marks=pytest.mark.slow)])


def with_memories(steps):
    """Each move's index, the state before it, and each seat's memory then."""
    sitting = Sitting(steps[0][0])
    for index, (state, move, events) in enumerate(steps[1:]):
        yield index, sitting.state, move, sitting.memories
        sitting.catch_up(state, events)


def odds_of(view, memory):
    return round(10 * lie_chance(view, memory)) if view.claim else None


@THIRDS
@pytest.mark.parametrize("game", rules.GAMES)
def test_every_hint_gives_a_true_reason(game, thirds):
    reading = Reading(HINTED)
    for steps in games(game, 3 * thirds + 1, most_plays=50 if game == "cheat" else 160, skilled=0.8, sizes=SIZES):
        for _, state, move, memories in with_memories(steps):
            view = rules.view(state, move.seat)
            given = hint(view, memories[move.seat], NAMES)
            scene = Scene(state, given.move)
            scene.odds = odds_of(view, memories[move.seat])
            reading.check(f"{given.advice} {given.reason}", move.seat, scene)
    assert len(reading.met) > 10
    assert game != "cheat" or any("the pile should hold" in pattern for pattern in reading.met)


@THIRDS
@pytest.mark.parametrize("game", CALLING_GAMES)
def test_the_coach_says_what_happened_to_every_player(game, thirds):
    reading = Reading(JUDGED)
    for steps in games(game, (3 if game == "cheathead" else 2) * thirds, most_plays=35, sizes=SIZES):
        dealt, moves = steps[0][0], [move for _, move, _ in steps[1:]]
        replays = [Replay(dealt, moves, seat) for seat in range(len(dealt.hands))]
        for index, state, move, memories in with_memories(steps):
            later = [event for _, _, events in steps[index + 1 : index + 2 + len(dealt.hands) * 2] for event in events]
            for decision in replays[move.seat].decisions:
                if decision.index == index and decision.move.kind not in ("choose", "peek"):
                    said, scene = moment(replays[move.seat], decision, NAMES), Scene(state, decision.move, later)
                    scene.good, scene.odds = said.good, odds_of(decision.view, memories[move.seat])
                    scene.hinted = hint(decision.view, memories[move.seat], NAMES).move
                    reading.check(f"{said.words} {said.instead}", move.seat, scene)
    assert len(reading.met) > (20 if thirds == 3 else 14)
    assert thirds < 3 or any("call that counted" in pattern for pattern in reading.met)
    assert game != "bluff" or sum(" passed" in pattern for pattern in reading.met) >= 3


@pytest.mark.parametrize("game", CALLING_GAMES)
def test_a_bot_explains_its_call_truly_to_every_reader(game):
    reading, levels = (
        Reading(EXPLAINED),
        ["easy", "normal", "sharp", *["master", *RIVALS] * (game == "cheat")],
    )
    for steps in games(game, 6, most_plays=30, sizes=SIZES):
        dealt, moves = steps[0][0], [move for _, move, _ in steps[1:]]
        for index, (state, _, _) in enumerate(steps[:-1]):
            if moves[index].kind != "call":
                continue
            scene = Scene(state, moves[index])
            played = max(at for at in range(index) if moves[at].kind == "play")
            scene.played_from = len(steps[played][0].hands[scene.play.seat])
            for reader in (None, scene.play.seat, scene.seat):
                said = explain_call(dealt, moves, index, levels[index % len(levels)], NAMES, reader)
                reading.check(said, reader, scene)
    assert len(reading.met) > 6


def following_hints(game, seats, rng, most_plays):
    """Everyone does as Hint says. A hint to play may be asked for before the last play stands, and followed after."""
    options = rules.options_for(game, random_options(rng, game, seats))
    dealt = rules.deal_at_random(game, seats, options, rng)
    sitting, moves, advised = Sitting(dealt), [], {}
    while not (state := sitting.state).over and (state.plays < most_plays or state.yet_to_answer):
        able = [view for seat in range(seats) if (view := rules.view(state, seat)).prompt.kinds]
        advised = {view.seat: hint(view, sitting.memories[view.seat], NAMES).move for view in able} | advised
        moves.append(rules.as_recorded(state, advised.pop(rng.choice(able).seat)))
        if events := sitting.make(moves[-1]):
            stood = all(isinstance(event, e.Stood) for event in events)
            advised = {seat: move for seat, move in advised.items() if stood and move.kind not in ANSWERS}
    return dealt, moves


@pytest.mark.parametrize("game", CALLING_GAMES)
def test_the_review_never_marks_bad_a_move_that_hint_gave(game):
    rng, judged = Random(game), Counter()
    for seats in (2, 3, 4, 7):
        dealt, moves = following_hints(game, seats, rng, most_plays=90 // seats)
        for seat in range(len(dealt.hands)):
            replay = Replay(dealt, moves, seat)
            for decision in replay.decisions:
                if decision.move.kind not in ("choose", "peek"):
                    said = moment(replay, decision, NAMES)
                    assert (said.good, said.instead) == (True, "The coach would have done the same."), said
                    judged[said.verdict] += 1
            assert all(said.good for said in moments(dealt, moves, seat, NAMES))
    assert len(judged) > 5
