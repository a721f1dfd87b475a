"""The numbers that describe a choice to Master's networks, each scaled to lie roughly between -1 and 2.

The weights files list these names, and refuse any others. After changing what a feature means, train Master again.
"""

from math import exp, log, log1p, sqrt

from bots.strategies.lie_estimate import chance_of_holding, true_copies
from bots.strategies.master.network import Features
from bots.strategies.master.plan import TURNS, Hand, Planner, Route
from bots.strategies.master.reading import LEVEL, likely_pile, pile_if_true
from bots.strategies.memory import Memory, Reputation
from games.rules import SeatView
from games.rules.calling import is_true
from games.rules.cards import RANKS, Cards, of_rank, without

A_TURN = 0.2  # the danger that is worth running to go out one turn sooner
NO_ROUTE = Route(turns=TURNS, danger=3.0, bluffs=6, pads=0)
PROBABLY_HELD = 0.6
CLAIMS_AHEAD = 3
NEAR_THE_LIMIT = 20  # plays


def of_call(view: SeatView, memory: Memory, lie_chance: float) -> Features:
    claim, planner = view.open_claim, Planner(view, memory)
    ranks, habits = [card[0] for card in view.hand], memory.history.seats[claim.seat]
    holds = chance_of_holding(true_copies(view, memory, LEVEL))
    ones, several = habits.plays
    hand, with_pile = planner.hand(ranks), planner.hand(ranks + pile_if_true(view, memory))
    with_sure_pile = planner.hand(ranks + pile_if_true(view, memory, fewest=2))
    return {
        **_table(view, memory, planner),
        **_outlook("hand", planner, hand, first=0),
        **_outlook("with_pile", planner, with_pile, first=0),
        **_outlook("with_sure_pile", planner, with_sure_pile, first=0),
        **{f"hand.holds_turn_{turn}": count > 0 for turn, count in enumerate(hand)},
        **{f"with_pile.holds_turn_{turn}": count > 0 for turn, count in enumerate(with_pile)},
        **_wanted_soon(view, planner, with_pile),
        "plays_next": view.turn == view.own_seat,
        "played_just_before": (claim.seat - view.own_seat) % len(view.counts) == 1,
        "lie_chance": 2 * lie_chance,
        "lie_log_odds": _log_odds(lie_chance),
        "held_none": 2 * holds[0],
        "held_one_fewer": 2 * holds[claim.count - 1],
        "held_that_many": 2 * holds[claim.count],
        "claims_one": claim.count == 1,
        "claims_two": claim.count == 2,
        "claims_more": claim.count > 2,
        "their_cards": sqrt(view.counts[claim.seat]) / 2 - 1,
        "their_closeness": 2 / (1 + view.counts[claim.seat]),
        "they_lead": view.counts[claim.seat] == min(view.counts[seat] for seat in planner.known),
        "their_turns_needed": _turns_needed(view, planner, claim.seat) / 6 - 1,
        "their_turns_since_pile": min(memory.turns_since_pile[claim.seat], 12) / 6,
        "they_spent_the_rank": claim.claim in habits.spent,
        "their_share_of_sets": 2 * (several + 1) / (ones + several + 4),
        "rank_in_hand": ranks.count(claim.claim) / 2 / planner.packs,
        "rank_with_an_opponent": min(planner.held[planner.ranks.index(claim.claim)], planner.most) / 2 / planner.packs,
        "seats_to_their_left": (view.own_seat - claim.seat) % len(view.counts) / len(view.counts),
        **_reputation(memory.reputations[claim.seat]),
    }


def of_turn(view: SeatView, memory: Memory, planner: Planner) -> Features:
    """What is the same whichever cards it plays, including where being caught would leave it."""
    ranks, pile = [card[0] for card in view.hand], likely_pile(memory)
    held = ranks.count(view.due)
    return {
        **_table(view, memory, planner),
        **_outlook("with_pile", planner, planner.hand([*ranks, *pile], first=1), first=1),
        "rank_in_hand": held / 2 / planner.packs,
        "rank_in_pile": min(pile.count(view.due), planner.most) / 2 / planner.packs,
        "rank_with_an_opponent": min(planner.held[0], planner.most - held) / 2 / planner.packs,
        "rank_seen_picked_up": len(of_rank(view.picked_up[view.own_seat], view.due)) / 2 if view.picked_up else 0,
        "spent_the_rank": view.due in memory.history.seats[view.own_seat].spent,
        **_reputation(memory.reputations[view.own_seat]),
    }


def of_play(view: SeatView, planner: Planner, cards: Cards) -> Features:
    kept = planner.hand((card[0] for card in without(view.hand, cards)), first=1)
    true = sum(is_true(view.options, card, view.due) for card in cards)
    false = len(cards) - true
    return {
        **_outlook("kept", planner, kept, first=1),
        "plays_one": len(cards) == 1,
        "plays_two": len(cards) == 2,
        "plays_three": len(cards) == 3,
        "plays_more": len(cards) > 3,
        "lies": false > 0,
        "false_cards": false / 2,
        "keeps_the_rank": kept[0] > 0,
        "chance_caught": 1 - exp(-planner.danger(0, true, len(cards), sum(kept))) if false else 0,
    }


def _table(view: SeatView, memory: Memory, planner: Planner) -> Features:
    """How close the race is, what is in the pile, and how this table calls."""
    theirs = sorted(view.counts[seat] for seat in planner.known)
    soonest = min(max(_turns_needed(view, planner, seat), min(12, view.counts[seat])) for seat in planner.known)
    wrong_calls = sum(sum(memory.history.seats[seat].wrong_calls) for seat in planner.known)
    leader = min(planner.known, key=lambda seat: view.counts[seat])
    settled = view.plays - (view.claim is not None)
    return {
        "opponents": log(len(theirs) / 3),
        "one_opponent": len(theirs) == 1,
        "two_packs": planner.packs - 1,
        "cards": sqrt(len(view.hand)) / 2 - 1,
        "fewest_cards": sqrt(theirs[0]) / 2 - 1,
        "middle_cards": sqrt(theirs[len(theirs) // 2]) / 2 - 1,
        "most_cards": sqrt(theirs[-1]) / 2 - 1,
        "own_lies_shown": min(memory.reputations[view.own_seat].lies, 4) / 3,
        "leaders_turns_since_pile": min(memory.turns_since_pile[leader], 12) / 6,
        "most_turns_since_pile": min(max(memory.turns_since_pile[seat] for seat in planner.known), 12) / 6,
        "soonest_out": soonest / 6 - 1,
        "pile": sqrt(view.pile_size) / 2,
        "unseen_plays": min(len(memory.history.pile), 8) / 4,
        "wrong_calls_on_ones": 4 * planner.wrong_calls[0],
        "wrong_calls_on_sets": 3 * planner.wrong_calls[1],
        "wrong_calls": log1p(min(wrong_calls, 12)),
        "no_wrong_call_yet": not wrong_calls,
        "lies_caught": 5 * sum(reputation.lies for reputation in memory.reputations) / (settled + 4),
        "plays": log1p(min(view.plays, 150)) / 2 - 1,
        "near_the_limit": max(0, 1 - (view.play_limit - view.plays) / NEAR_THE_LIMIT),
        "turns_since_pile": min(memory.turns_since_pile[view.own_seat], 12) / 6,
    }


def _outlook(name: str, planner: Planner, hand: Hand, first: int) -> Features:
    """A hand's best route, its shortest one with no padding, and how long it would take to play every card true."""
    routes = planner.routes(hand, first)
    best = min(routes, key=lambda route: A_TURN * route.turns + route.danger, default=NO_ROUTE)
    plain = next((route for route in routes if not route.pads), NO_ROUTE)
    padded = next((route for route in routes if route.pads <= 1), NO_ROUTE)
    coming = hand[first:] + hand[:first]
    last = max(turn for turn, count in enumerate(coming) if count)
    outlook = {
        "no_route": not routes,
        "best_turns": best.turns / 6 - 1,
        "best_chance": exp(-best.danger),
        "best_worth": 2 * exp(-A_TURN * best.turns - best.danger),
        "best_danger": min(best.danger, 4) / 2,
        "plain_turns": plain.turns / 6 - 1,
        "plain_bluffs": plain.bluffs / 3,
        "plain_chance": exp(-plain.danger),
        "one_pad_turns": padded.turns / 6 - 1,
        "one_pad_bluffs": padded.bluffs / 3,
        "last_turn": last / 6 - 1,
        "gaps": coming[:last].count(0) / 3,
        "true_turns_ahead": min([*coming, 0].index(0), 6) / 3,
        "cards": sqrt(sum(hand)) / 2 - 1,
    }
    return {f"{name}.{feature}": value for feature, value in outlook.items()}


def _wanted_soon(view: SeatView, planner: Planner, hand: Hand) -> Features:
    """Which of the next claims would fill a gap, as the pile may be better worth having a play or two from now."""
    due = RANKS.index(view.due)
    turns = [planner.ranks.index(RANKS[(due + play) % len(RANKS)]) for play in range(CLAIMS_AHEAD)]
    return {f"wants_claim_{play}": not hand[turn] and any(hand[turn:]) for play, turn in enumerate(turns)}


def _turns_needed(view: SeatView, planner: Planner, seat: int) -> int:
    """Until the last rank that this opponent is known to hold comes up."""
    known, ranks = planner.known[seat], view.coming_ranks(seat)
    return next((turn for turn in range(TURNS - 1, 0, -1) if known[ranks[turn]] > PROBABLY_HELD), 0)


def _reputation(shown: Reputation) -> Features:
    return {
        "lies_shown": min(shown.lies, 4) / 3,
        "truths_shown": min(shown.truths, 4) / 3,
        "false_sets_shown": min(shown.big_lies, 2) / 2,
        "true_sets_shown": min(shown.big_truths, 3) / 2,
    }


def _log_odds(chance: float) -> float:
    return log((chance + 0.01) / (1.01 - chance)) / 3
