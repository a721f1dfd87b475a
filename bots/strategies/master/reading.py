"""What Master makes of the other hands, from the cards it has seen and the claims it has heard."""

from bots.strategies.levels import Level
from bots.strategies.lie_estimate import CLAIM_WAS_TRUE
from bots.strategies.memory import PILE, Memory
from games.rules import SeatView
from games.rules.cards import JOKER, RANKS, Rank
from games.rules.places import STALEMATE_PLAYS

LEVEL = Level(recall=STALEMATE_PLAYS, expects_padding=0.1, follows_claims=True)  # for the lie estimate

USUAL_WRONG_CALLS = 0.1  # the share of plays, until a table has shown its habits
TRUST = 2  # how many plays that expectation is worth


def opponents(view: SeatView) -> list[int]:
    return [seat for seat in range(len(view.counts)) if seat != view.seat and seat not in view.out]


def known_hands(view: SeatView, memory: Memory) -> dict[int, dict[Rank, float]]:
    """How many cards of each rank each opponent is thought to have picked up and kept."""
    hands = {seat: dict.fromkeys(RANKS + JOKER, 0.0) for seat in opponents(view)}
    for sighting in memory.sightings:
        for place, chance in sighting.places.items():
            if place in hands:
                hands[place][sighting.card[0]] += chance
    for seat, hand in hands.items():
        for rank, count in memory.history.seats[seat].claimed_pickups.items():
            hand[rank] += CLAIM_WAS_TRUE * count
    return hands


def likely_pile(memory: Memory, fewest: int = 1) -> list[Rank]:
    """The settled cards in the pile: its own as they were, and the others' plays of `fewest` or more as claimed."""
    own = [sighting.card[0] for sighting in memory.sightings if sighting.places.get(PILE) == 1.0]
    return own + [play.claim for play in memory.history.pile if play.count >= fewest for _ in range(play.count)]


def pile_if_true(view: SeatView, memory: Memory, fewest: int = 1) -> list[Rank]:
    """What a wrong call would pick up: the likely pile, and the open claim."""
    return likely_pile(memory, fewest) + [view.open_claim.claim] * view.open_claim.count


def wrong_call_rate(view: SeatView, memory: Memory, several: bool) -> float:
    """How often some opponent calls a true play of one card, or of several."""
    seats = memory.history.seats
    plays = sum(habits.plays[several] for habits in seats)
    wrong_calls = sum(seats[seat].wrong_calls[several] for seat in opponents(view))
    return (wrong_calls + USUAL_WRONG_CALLS * TRUST) / (plays + TRUST)
