"""How likely the open claim is to be a lie in Cheat, from what one seat has seen.

Asking only whether they could hold that many makes nearly every claim look false. So this also asks how people play:
they put down all they have of the rank, bluff with one card when they have none, and keep the ranks that are coming up.
"""

from bots.strategies.levels import Level
from bots.strategies.memory import Memory, Reputation, true_sightings, unseen_cards
from games.rules import SeatView
from games.rules.calling import is_true
from games.rules.cards import JOKER, RANKS, of_rank
from games.rules.events import Played

NEARLY_SURE = 0.99  # 1.0 is kept for proof

HOLDS_BACK = 0.03  # plays fewer true cards than they hold
NEEDLESS_LIE = 0.03  # bluffs with one card while holding a true one
WHOLE_SET = 0.3  # cards of a rank go into the pile together, and so they come out together
RANKS_SHED_A_TURN = 1.3  # the one that was due, and now and then one more as a bluff
CLAIM_WAS_TRUE = 0.7  # a card claimed in a pile really went to whoever took it
SPENT = 0.15  # what is left of the chance of holding an unseen card, after a turn at its rank
KEPT = 1.3  # players keep the ranks that are coming up, so they hold more of them than chance would give
BENEFIT_OF_DOUBT = 1  # everyone starts with this many lies and truths; few plays are ever turned over


def lie_chance(view: SeatView, memory: Memory, level: Level) -> float:
    """Exactly 1.0 only when too few true cards could have been in the player's hand."""
    play = view.claim
    assert play, "there is no claim to judge"
    copies = true_copies(view, memory, level)
    if len(copies) < play.count:
        return 1.0
    holds = chance_of_holding(copies)
    pads = _padding(memory.reputations[play.seat], level) if level.knows_liars else level.expects_padding

    truth = holds[play.count] + HOLDS_BACK * sum(holds[play.count + 1 :])
    if play.count > 2:
        truth += WHOLE_SET * sorted(copies)[-play.count]
    if play.count == 1:
        lie = holds[0] + NEEDLESS_LIE * (1 - holds[0])
    else:
        # Each false card after the first is half as likely again.
        lie = sum(holds[true] * pads / 2 ** (play.count - max(true, 1) - 1) for true in range(play.count))
    if level.knows_liars:
        lie *= _habit(memory.reputations, play.seat)
    return min(NEARLY_SURE, lie / (lie + truth))


def true_copies(view: SeatView, memory: Memory, level: Level) -> list[float]:
    """For each true card that the player could have held, the chance that they did."""
    play = view.claim
    assert play, "there is no claim to judge"
    seen = memory.recalled(level.recall)
    accounted_for = sum(sighting.places.get(play.seat, 0.0) for sighting in seen)
    unknown_held = view.counts[play.seat] + play.count - accounted_for
    unseen = unseen_cards(view, seen)
    share = unknown_held / max(1, len(unseen))
    true_unseen = [card for card in unseen if is_true(view.options, card, play.claim)]

    copies = [one.places[play.seat] for one in true_sightings(view, seen, play.claim) if play.seat in one.places]
    if level.follows_claims:
        copies += [share] * len(of_rank(true_unseen, JOKER))
        copies += _going_by_claims(play, memory, share, len(of_rank(true_unseen, play.claim)))
    else:
        ranks_kept = max(3.0, len(RANKS) - RANKS_SHED_A_TURN * memory.turns_since_pile[play.seat])
        copies += [share * len(RANKS) / ranks_kept] * len(true_unseen)
    # These are guesses, so none is allowed to become a certainty.
    return [min(0.98, max(0.02, chance)) for chance in copies]


def _going_by_claims(play: Played, memory: Memory, share: float, unseen: int) -> list[float]:
    """The chance that the player held each unseen card of the rank, where `share` is that for any card."""
    history = memory.history
    habits = history.seats[play.seat]
    share *= SPENT if play.claim in habits.spent else KEPT
    theirs = habits.claimed_pickups[play.claim]
    anyones = sum(other.claimed_pickups[play.claim] for seat, other in enumerate(history.seats) if seat != memory.seat)
    anyones += sum(earlier.count for earlier in history.pile if earlier.claim == play.claim)
    return [
        share * (1 - CLAIM_WAS_TRUE if copy < anyones else 1) + CLAIM_WAS_TRUE * (copy < theirs)
        for copy in range(unseen)
    ]


def chance_of_holding(copies: list[float]) -> list[float]:
    """The chance of holding none of these, exactly one, exactly two, and so on."""
    holds = [1.0]
    for chance in copies:
        holds = [same * (1 - chance) + fewer * chance for same, fewer in zip([*holds, 0.0], [0.0, *holds], strict=True)]
    return holds


def _padding(reputation: Reputation, level: Level) -> float:
    """The odds that this player pads a play."""
    return (level.expects_padding + 2 * reputation.big_lies) / (1 + 2 * reputation.big_truths)


def _habit(reputations: list[Reputation], seat: int) -> float:
    """How much more readily this player lies than the rest of the table."""
    theirs = reputations[seat]
    others = [reputation for reputation in reputations if reputation is not theirs]
    lies = sum(other.lies for other in others) / len(others)
    truths = sum(other.truths for other in others) / len(others)
    return _odds(theirs.lies, theirs.truths) / _odds(lies, truths)


def _odds(lies: float, truths: float) -> float:
    return (lies + BENEFIT_OF_DOUBT) / (truths + BENEFIT_OF_DOUBT)
