"""One thing to do better, from the plain facts of a finished game."""

from collections import Counter
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bots.strategies.venues import tells
from games.rules import GAMES, Move
from games.rules.calling import hand_proves_lie
from games.table import history
from games.table.history import Story


def one_thing(story: Story, you: int, names: tuple[str, ...], of_faces: bool = True) -> str:
    """The kind of slip that weighs most in this game. It never names a tell."""
    table, stood_in = story.table, story.stood_in_for(you)
    proofs, right_calls, wrong_calls, needless = 0, 0, 0, 0
    tells_missed: Counter[int] = Counter()
    ends = [turn.move for turn in story.turns[2:]] + [len(story.moves)]
    for (before, turn), end in zip(pairwise(story.turns), ends, strict=False):
        claim, call, hand = turn.claim, turn.call, before.holdings[you].hand
        own = [story.moves[at] for at in range(turn.move, end) if story.moves[at].seat == you and at not in stood_in]
        if not (claim and own):
            continue
        is_lie = bool(history.false_cards(table.options, claim))
        venue = tells.venue_of(table.seated[claim.seat].strategy)
        showed_tell = bool(venue) and tells.is_tell(venue, claim.gesture)
        if claim.seat == you:
            needless += bool(call) and is_lie and (claim.count > 1 or any(card[0] == claim.claim for card in hand))
        elif Move(you, "call") in own:
            is_last_play = not before.holdings[claim.seat].count - claim.count
            right_calls += is_lie
            wrong_calls += bool(call and call.caller == you) and not (is_lie or is_last_play or showed_tell)
        elif not call and hand_proves_lie(table.options, hand, claim):
            proofs += 1
        elif of_faces and not call and is_lie and showed_tell:
            tells_missed[claim.seat] += 1

    liar, missed = max(tells_missed.items(), key=lambda pair: pair[1], default=(you, 0))
    slips = [
        (2 * wrong_calls - right_calls, _wrong_calls(wrong_calls)),  # finding a tell takes a few
        (2 * proofs, _proofs(proofs)),
        (2 * needless, _needless(needless)),
        (missed, _tells_missed(names[liar], missed)),
    ]
    weight, said = max(slips, key=lambda slip: slip[0])
    if weight > 0:
        return said
    if GAMES[table.game].TRAITS.rank_rotates:
        return _("Plan your way out: bluff with the ranks that you will need last, and save a true play for the end.")
    return _("Plan your way out: save a true play for the end, as it is sure to be checked.")


def _wrong_calls(count: int) -> str:
    return ngettext(
        "You called a true play, and took the pile. Wait for proof or a good reason.",
        "You called %(count)d true plays, and took the pile. Wait for proof or a good reason.",
        count,
    ) % {"count": count}


def _proofs(count: int) -> str:
    return ngettext(
        "You let a lie go that your own hand proved. Count how many of the rank you hold.",
        "You let %(count)d lies go that your own hand proved. Count how many of the rank you hold.",
        count,
    ) % {"count": count}


def _needless(count: int) -> str:
    return ngettext(
        "You were caught in a bigger lie than you needed. Tell the truth when you can, and bluff with one card.",
        "You were caught in %(count)d lies that were bigger than you needed. "
        "Tell the truth when you can, and bluff with one card.",
        count,
    ) % {"count": count}


def _tells_missed(name: str, count: int) -> str:
    return ngettext(
        "%(name)s’s face gave away a lie that you let go. Watch that one face next time.",
        "%(name)s’s face gave away %(count)d lies that you let go. Watch that one face next time.",
        count,
    ) % {"name": name, "count": count}
