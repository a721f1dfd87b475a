"""The two or three decisions of a finished game that mattered most."""

from collections.abc import Container, Iterator, Sequence

from django.utils.translation import gettext as _
from msgspec import Struct

from bots.strategies import Memory
from bots.strategies.bluffs import true_plays
from bots.strategies.calls import is_last_play
from games.rules import GAMES, Move, State
from games.rules.moves import ANSWERS
from review.coach import verdicts
from review.coach.evidence import gather
from review.coach.hints import best_move
from review.coach.motives import motive, wanted_ranks
from review.coach.odds import FAIR_CALL, lie_chance
from review.coach.phrases import Names, false_cards, played
from review.coach.replay import Decision, Replay
from review.coach.verdicts import Answer, Verdict

MOST = 3
WORTH_A_THIRD = 1.0  # the weight, in cards, below which two moments are enough
SAID_BEFORE = 0.4  # a verdict that has been given already teaches less the second time


class Moment(Struct, frozen=True):
    move: int  # its index in the game's moves
    verdict: str
    good: bool
    words: str
    instead: str


def moments(
    dealt: State,
    moves: Sequence[Move],
    seat: int,
    names: Names,
    not_theirs: Container[int] = (),
    players: Sequence[str] = (),
) -> list[Moment]:
    """`not_theirs` holds the places of moves that were made for this seat by someone else.

    `players` names the strategy of each seat.
    """
    if not GAMES[dealt.game].TRAITS.has_calls:
        return []
    replay = Replay(dealt, moves, seat, players)
    decisions = _to_judge(replay, not_theirs)
    # Working out the coach's own move is slow, so that waits until the moments are picked.
    judged = [(one, _judge(replay, one, memory, names, False)) for one, memory in replay.with_memory(decisions)]
    return [_moment(replay, decision, memory, names) for decision, memory in replay.with_memory(_pick(judged))]


def key_decisions(
    dealt: State, moves: Sequence[Move], seat: int, not_theirs: Container[int] = (), players: Sequence[str] = ()
) -> Iterator[bool]:
    """Whether each key decision was good. Counting routine ones would make doing nothing look nearly perfect."""
    if not GAMES[dealt.game].TRAITS.has_calls:
        return
    replay, names = Replay(dealt, moves, seat, players), ("",) * len(dealt.hands)
    for decision, memory in replay.with_memory(_to_judge(replay, not_theirs)):
        view, move = decision.view, decision.move
        worth_a_call = move.kind in ANSWERS and (is_last_play(view) or lie_chance(view, memory) >= FAIR_CALL)
        bold = move.kind == "play" and bool(false_cards(view, move) and (len(move.cards) > 1 or true_plays(view)))
        is_key = worth_a_call or bold or move.kind == "call"
        sound = _judge(replay, decision, memory, names, False).good
        if sound and not is_key:
            continue
        # Working out the coach's own move is slow, so it is asked only about the doubtful ones.
        good = (sound and bold) or (worth_a_call and move.kind == "call")
        good = good or _is_alike(move, _best(replay, decision, memory))
        if is_key or not good:
            yield good


def _to_judge(replay: Replay, not_theirs: Container[int]) -> list[Decision]:
    decisions = (decision for decision in replay.decisions if decision.move.kind not in ("choose", "peek"))
    return [decision for decision in decisions if decision.index not in not_theirs]


def moment(replay: Replay, decision: Decision, names: Names) -> Moment:
    return _moment(replay, decision, replay.memory_at(decision), names)


def _moment(replay: Replay, decision: Decision, memory: Memory, names: Names) -> Moment:
    best = _best(replay, decision, memory)
    verdict = _judge(replay, decision, memory, names, _is_alike(decision.move, best))
    return Moment(decision.index, _(verdict.heading), verdict.good, verdict.words, _instead(decision, best, verdict))


def _best(replay: Replay, decision: Decision, memory: Memory) -> Move:
    # The player may have asked for a hint before the last play stood.
    if (sooner := decision.sooner) and _is_alike(decision.move, best_move(sooner.view, replay.memory_at(sooner))):
        return decision.move
    return best_move(decision.view, memory)


def _judge(replay: Replay, decision: Decision, memory: Memory, names: Names, coach_agrees: bool) -> Verdict:
    view, move = decision.view, decision.move
    if move.kind == "pick_up":
        return verdicts.of_pick_up(view)
    if move.kind == "pass":
        return verdicts.of_pass(view)
    call = replay.call_on(decision)
    if move.kind == "play":
        return verdicts.of_play(view, move, call, names, coach_agrees)
    answer = Answer(view, gather(view, memory), lie_chance(view, memory), call)
    if move.kind == "let_go":
        return verdicts.of_letting_go(answer, names, coach_agrees)
    why = motive(view, memory, answer.chance) if answer.chance < FAIR_CALL else None
    # Most piles hold a useful rank, so that counts only if the coach too would have taken the whole pile for it.
    if why == "pile" and not coach_agrees:
        why = None
    return verdicts.of_call(answer, names, why, wanted_ranks(view, memory) if why == "pile" else "")


def _pick(judged: list[tuple[Decision, Verdict]]) -> list[Decision]:
    """Something that went well comes first, so that nobody is told only of their mistakes."""
    picked: list[Decision] = []
    headings: list[str] = []
    while judged and len(picked) < MOST:
        went_well = [pair for pair in judged if pair[1].good and pair[1].heading != verdicts.BAD_LUCK]
        decision, verdict = max(
            judged if picked else went_well or judged,
            key=lambda pair: pair[1].weight * SAID_BEFORE ** headings.count(pair[1].heading),
        )
        if len(picked) == MOST - 1 and verdict.weight < WORTH_A_THIRD:
            break
        picked.append(decision)
        headings.append(verdict.heading)
        judged = [pair for pair in judged if pair[0].index != decision.index]
    return sorted(picked, key=lambda decision: decision.index)


def _is_alike(move: Move, other: Move) -> bool:
    """Whether the moves are the same, ignoring suits."""
    ranks, other_ranks = (sorted(card[0] for card in one.cards) for one in (move, other))
    return (move.kind, move.claim, ranks) == (other.kind, other.claim, other_ranks)


def _instead(decision: Decision, best: Move, verdict: Verdict) -> str:
    view = decision.view
    if _is_alike(decision.move, best):
        return _("The coach would have done the same.")
    if best.kind == "play":
        bluffs_too = false_cards(view, best) and false_cards(view, decision.move) and verdict.good
        if bluffs_too:
            return _("The coach would have bluffed too, and played %(play)s.") % {"play": played(view, best)}
        return _("The coach would have played %(play)s.") % {"play": played(view, best)}
    if verdict.good:
        return {
            "pass": _("Your choice was fair, though the coach would have passed."),
            "call": _("Your choice was fair, though the coach would have called."),
            "let_go": _("Your choice was fair, though the coach would have let it go."),
            "pick_up": _("Your choice was fair, though the coach would have picked up the pile."),
            "peek": _("Your choice was fair, though the coach would have peeked at a card."),
        }[best.kind]
    return {
        "pass": _("The coach would have passed."),
        "call": _("The coach would have called."),
        "let_go": _("The coach would have let it go."),
        "pick_up": _("The coach would have picked up the pile."),
        "peek": _("The coach would have peeked at a card."),
    }[best.kind]
