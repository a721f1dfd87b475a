"""A bot's own account of a call, from what it could see and remember at its level."""

from collections.abc import Sequence

from bots.coach.evidence import Evidence, facts, gather
from bots.coach.odds import bots_estimate
from bots.coach.phrases import Names, odds, their_claim
from bots.coach.replay import Replay
from bots.strategies import Memory
from bots.strategies.calls import _lead_would_win, is_last_play
from bots.strategies.levels import LEVELS_BY_GAME
from bots.strategies.master import reading
from games import words
from games.rules import Move, SeatView, State


def explain_call(dealt: State, moves: Sequence[Move], index: int, level: str, names: Names) -> str:
    replay = Replay(dealt, moves[: index + 1], moves[index].seat)
    decision, memory = next(replay.with_memory(replay.decisions[-1:]))
    return _explain(decision.view, memory, level, names)


def _explain(view: SeatView, memory: Memory, level_name: str, names: Names) -> str:
    """In the order in which the bots weigh a call. Master remembers as much as Sharp."""
    is_master = level_name == "master"
    level = LEVELS_BY_GAME[view.game]["sharp" if is_master else level_name]
    evidence = gather(view, memory, level.recall)
    claim = their_claim(evidence.play, names)
    if is_last_play(view):
        return f"{names[evidence.play.seat]} would have been out if that play had stood, so I had to call."
    if evidence.is_proof:
        return f"{facts(evidence, 'I')}, so {claim} had to be a lie."
    if is_master:
        chance = f"I put the chance of a lie at {odds(reading.lie_chance(view, memory))}"
        stake = f"with my hand that was worth the risk of picking up {words.cards(view.pile_size)}"
        return f"{_grounds(evidence, memory, names)} {chance}, and {stake}."
    if level.calls_at is None:
        return f"It was just a hunch. I had nothing to go on against {claim}."
    chance = f"I put the chance of a lie at {odds(bots_estimate(view, memory, level))}"
    if level.looks_ahead and _lead_would_win(view):
        return f"Winning the call would have let me lead my last cards. {chance}, which was worth a try."
    return f"{_grounds(evidence, memory, names)} {chance}."


def _grounds(evidence: Evidence, memory: Memory, names: Names) -> str:
    play = evidence.play
    claimed = f"{names[play.seat]} claimed {words.claim(play.count, play.claim)} from a hand of {memory.played_from}"
    return f"{facts(evidence, 'I')}, and {claimed}." if evidence.accounted_for else f"{claimed}."
