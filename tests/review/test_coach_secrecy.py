"""Swap the cards a seat has not seen, or change the others' sealed answers, and the coach says the same."""

from random import Random

import pytest
from msgspec.structs import replace

from bots.arena import play_game
from games import rules
from games.rules.events import Called
from review.coach import explain_call, moments
from tests.games.screens.test_secrecy import twin_game
from tests.positions import random_options
from tests.review.test_coach import hint_after
from tests.sentences import NAMES

PLAYERS = ("easy", "normal", "sharp", "normal")


def arena_game(game, seats, rng, **chosen):
    dealt = rules.deal_at_random(game, seats, rules.options_for(game, chosen), rng)
    return replayed(dealt, play_game(dealt, (PLAYERS * 3)[:seats], str(rng.random())).record.moves)


def replayed(dealt, moves):
    steps = [(dealt, None, ())]
    for move in moves:
        state, events = rules.apply(steps[-1][0], move)
        steps.append((state, move, events))
    return steps


def record(steps):
    return steps[0][0], [move for _, move, _ in steps[1:]]


def said_to(seat, steps):
    """Everything that the coach has to say at the end of these steps."""
    (dealt, moves), state = record(steps), steps[-1][0]
    said = [] if state.yet_to_answer else moments(dealt, moves, seat, NAMES)
    if rules.view(state, seat).prompt.kinds:
        said.append(hint_after(dealt, moves, seat))
    calls = [index for index, move in enumerate(moves) if (move.seat, move.kind) == (seat, "call")]
    levels = ("easy", "normal", "sharp", *["master"] * (dealt.game == "cheat"))
    return said + [explain_call(dealt, moves, index, level, NAMES) for index in calls[-1:] for level in levels]


@pytest.mark.parametrize("game", rules.GAMES)
def test_unseen_cards_change_nothing(game):
    rng, differed = Random(game), 0
    for seats in (2, 3, 4, 7):
        steps = arena_game(game, seats, rng, **random_options(rng, game, seats) | {"play_on": False})
        for length in (*rng.sample(range(2, min(20 * seats, len(steps))), 4), len(steps)):
            real = steps[:length]
            seat = rng.choice(rules.awaited(real[-1][0]) or range(seats))
            twin = twin_game(real, seat, rng)
            try:
                same_turn = replayed(*record(twin))[-1][0].turn == real[-1][0].turn
            except rules.Refused:
                same_turn = False
            if not same_turn:
                continue  # the swap changed who starts or who is stuck, which everyone would have seen
            said = said_to(seat, real)
            assert said_to(seat, twin) == said
            differed += twin[0] != real[0] and bool(said)
    assert differed >= 4


def test_sealed_answers_that_did_not_count_change_nothing():
    rng, changed = Random("sealed"), 0
    for seat in range(len(PLAYERS)):
        steps = arena_game("cheat", len(PLAYERS), rng)
        dealt, moves = record(steps)
        twin = list(moves)
        for end, (_, _, events) in enumerate(steps):
            for called in (event for event in events if isinstance(event, Called)):
                # Answers go round from the player's left, so those after the caller's made no difference.
                answers = range(end - len(PLAYERS) + 1, end)
                counted = next(index for index in answers if moves[index].seat == called.caller)
                for index in (index for index in range(counted + 1, end) if moves[index].seat != seat):
                    twin[index] = replace(moves[index], kind="call" if moves[index].kind == "let_go" else "let_go")
                    changed += 1
        assert moments(dealt, twin, seat, NAMES) == moments(dealt, moves, seat, NAMES)
    assert changed > 10
