"""What Master makes of the other hands, from the cards it has seen and the claims it has heard."""

from bots.strategies.lie_estimate import HOLDS_BACK, NEARLY_SURE, chance_of_holding
from bots.strategies.master import weights
from bots.strategies.memory import PILE, Memory
from games.rules import SeatView
from games.rules.cards import DECK, RANKS, SUITS, Rank
from games.rules.events import Played


def opponents(view: SeatView) -> list[int]:
    return [seat for seat in range(len(view.counts)) if seat != view.seat and seat not in view.out]


def most_held(view: SeatView, memory: Memory) -> dict[Rank, float]:
    """For each rank, the most cards that any one opponent is thought to hold."""
    held = {seat: dict.fromkeys(RANKS, 0.0) for seat in opponents(view)}
    for card, sighting in memory.sightings.items():
        for place, chance in sighting.places.items():
            if place in held:
                held[place][card[0]] += chance
    for seat, hand in held.items():
        for rank, count in memory.gossip.seats[seat].hearsay.items():
            hand[rank] += weights.HEARSAY * count
    return dict(zip(RANKS, map(max, zip(*(hand.values() for hand in held.values()), strict=True)), strict=True))


def likely_pile(memory: Memory) -> list[Rank]:
    """The settled cards in the pile: its own as they were, and the others' as claimed."""
    own = [card[0] for card, sighting in memory.sightings.items() if sighting.places.get(PILE) == 1.0]
    return own + [play.claim for play in memory.gossip.pile for _ in range(play.count)]


def wrong_call_rate(view: SeatView, memory: Memory, several: bool) -> float:
    """How often some opponent calls a true play of one card, or of several."""
    seats = memory.gossip.seats
    plays = sum(habits.plays[several] for habits in seats)
    wrong_calls = sum(seats[seat].wrong_calls[several] for seat in opponents(view))
    return (wrong_calls + weights.USUAL_WRONG_CALLS * weights.TRUST) / (plays + weights.TRUST)


def lie_chance(view: SeatView, memory: Memory) -> float:
    """Exactly 1.0 only when too few cards of the rank could have been in the player's hand."""
    play = view.claim
    assert play, "there is no claim to judge"
    copies = _copies(play, view, memory)
    if len(copies) < play.count:
        return 1.0
    holds = chance_of_holding(copies)
    truth = holds[play.count] + HOLDS_BACK * sum(holds[play.count + 1 :])
    if play.count == 1:
        lie = holds[0] + weights.NEEDLESS_LIE * (1 - holds[0])
    else:
        shown = memory.reputations[play.seat]
        pads = (weights.PADS + weights.PADS_LEARNT * shown.big_lies) / (1 + weights.PADS_LEARNT * shown.big_truths)
        truth += weights.WHOLE_SET * sorted(copies)[-play.count]
        lie = sum(holds[true] * pads / 2 ** (play.count - max(true, 1) - 1) for true in range(play.count))
    return min(NEARLY_SURE, lie / (lie + truth))


def _copies(play: Played, view: SeatView, memory: Memory) -> list[float]:
    """For each card of the claimed rank that the player could have held, the chance that they did."""
    seen, gossip = memory.sightings, memory.gossip
    cards = [play.claim + suit for suit in SUITS if play.claim + suit not in view.hand]
    copies = [seen[card].places[play.seat] for card in cards if card in seen and play.seat in seen[card].places]
    if unseen := sum(card not in seen for card in cards):
        habits = gossip.seats[play.seat]
        accounted_for = sum(sighting.places.get(play.seat, 0.0) for sighting in seen.values())
        share = (view.counts[play.seat] + play.count - accounted_for) / (len(DECK) - len(view.hand) - len(seen))
        share *= weights.SPENT if play.claim in habits.spent else weights.UNSEEN
        theirs = habits.hearsay[play.claim]
        anyones = sum(gossip.seats[seat].hearsay[play.claim] for seat in opponents(view))
        anyones += sum(earlier.count for earlier in gossip.pile if earlier.claim == play.claim)
        for copy in range(unseen):
            chance = share * (1 - weights.HEARSAY) if copy < anyones else share
            copies.append(chance + weights.HEARSAY if copy < theirs else chance)
    # These are guesses, so none is allowed to become a certainty.
    return [min(0.98, max(0.02, chance)) for chance in copies]
