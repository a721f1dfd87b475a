"""How likely the open claim is to be a lie, from what one seat has seen, in any game with calls.

Asking only whether they could hold that many makes nearly every claim look false. So this also asks how people play:
they put down all they have of the rank, and bluff with one card when they see nothing better to do.
"""

from bots.strategies.alternatives import BLUFFS, cornered, liars_choice
from bots.strategies.levels import Level
from bots.strategies.likely_hand import LikelyHand, likely_hand
from bots.strategies.memory import Memory, Reputation
from games.rules import SeatView
from games.rules.calling import is_true
from games.rules.cards import JOKER, RANKS, of_rank
from games.rules.events import Played

NEARLY_SURE = 0.99  # 1.0 is kept for proof

HOLDS_BACK = 0.03  # plays fewer true cards than they hold
NEEDLESS_LIE = 0.03  # bluffs with one card while holding a true one
SAME_AGAIN = 4  # each time a player repeats their own claim, a needless lie is this much likelier
WHOLE_SET = 0.3  # cards of a rank go into the pile together, and so they come out together
BENEFIT_OF_DOUBT = 1  # everyone starts with this many lies and truths; few plays are ever turned over

# Where the unseen cards of the claimed rank are.
RANKS_SHED_A_TURN = 1.3  # the one that was due, and now and then one more as a bluff
CLAIM_WAS_TRUE = 0.7  # a card claimed in a pile really went to whoever took it
SPENT = 0.15  # what is left of the chance of holding an unseen card, after a turn at its rank
KEPT = 1.3  # players keep the ranks that are coming up, so they hold more of them than chance would give


def lie_chance(view: SeatView, memory: Memory, level: Level) -> float:
    """Exactly 1.0 only when too few true cards could have been in the player's hand."""
    play = view.open_claim
    hand = likely_hand(view, memory, level, play.seat, memory.played_from)
    copies = _true_copies(view, memory, level, hand)
    if len(copies) < play.count:
        return 1.0
    holds = chance_of_holding(copies)

    truth = holds[play.count] + HOLDS_BACK * sum(holds[play.count + 1 :])
    if play.count > 2:
        truth += WHOLE_SET * sorted(copies)[-play.count]

    stuck, choice = holds[0] * cornered(view, memory, hand), liars_choice(view, hand)
    if play.count == 1:
        needless = NEEDLESS_LIE * SAME_AGAIN ** min(4, memory.repeats[play.seat])
        lie = (stuck + needless * (1 - stuck)) * choice
    else:
        pads = _padding(memory.reputations[play.seat], level)
        # By the number of true cards in the play. Each false card after the first is half as likely again.
        ways = [stuck * choice, *holds[1 : play.count]]
        lie = sum(way * pads / 2 ** (play.count - max(true, 1) - 1) for true, way in enumerate(ways))
    if level.knows_liars:
        lie *= _habit(memory.reputations, play.seat)
    return min(NEARLY_SURE, lie / (lie + truth))


def true_copies(view: SeatView, memory: Memory, level: Level) -> list[float]:
    """For each true card that the player could have held, the chance that they did."""
    return _true_copies(view, memory, level, likely_hand(view, memory, level, view.open_claim.seat, memory.played_from))


def _true_copies(view: SeatView, memory: Memory, level: Level, hand: LikelyHand) -> list[float]:
    play = view.open_claim
    copies = [chance for card, chance in hand.seen if is_true(view.options, card, play.claim)]
    unseen = [card for card in hand.unseen if is_true(view.options, card, play.claim)]
    if level.follows_claims:
        copies += [hand.share] * len(of_rank(unseen, JOKER))
        copies += _going_by_claims(play, memory, hand.share, len(of_rank(unseen, play.claim)))
    elif view.traits.rank_rotates:
        # Players keep the ranks that are coming up, so each turn narrows a hand down to fewer.
        ranks_kept = max(3.0, len(RANKS) - RANKS_SHED_A_TURN * memory.turns_since_pile[play.seat])
        copies += [hand.share * len(RANKS) / ranks_kept] * len(unseen)
    else:
        copies += [hand.share] * len(unseen)
    if view.traits.has_passing:
        copies = _late_in_a_round(view, memory, play, copies)
    # These are guesses, so none is allowed to become a certainty.
    return [min(0.98, max(0.02, chance)) for chance in copies]


def _late_in_a_round(view: SeatView, memory: Memory, play: Played, copies: list[float]) -> list[float]:
    """Where one rank lasts a round, the copies already claimed are probably gone, as are any that the player had."""
    claimed = sum(len(earlier.cards) for earlier in view.pile[:-1] if earlier.seat != view.seat)
    left = SPENT if play.seat in memory.history.had_a_turn else 1
    return [chance * left * (BLUFFS if copy < claimed else 1) for copy, chance in enumerate(sorted(copies))]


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
    if not level.knows_liars:
        return level.expects_padding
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
