"""The critic sees every hand, and says how likely each seat is to win. It judges Master's choices, and never moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bots.strategies.master.features import CLAIMS_AHEAD, NEAR_THE_LIMIT
from bots.strategies.master.plan import TURNS
from bots.training.master.fitting import Array, Examples, Weights, joined, log_chances, scores
from games.rules import State
from games.rules.cards import RANKS, Cards
from games.rules.events import Called, Event
from games.rules.places import PLAYS_FOR_TWO

TD_LAMBDA = 0.9
SOON = 6  # turns
KINDS = ("master", "normal", "sharp", "easy", "decent", "pad", "never-call")  # the players that it tells apart


class Position(NamedTuple):
    """A game that is waiting for a play, and what its calls have shown."""

    state: State
    shown: Array  # by seat: its lies and truths that were turned over, and then those of several cards
    since_pile: Array  # by seat: its turns since it last took the pile

    @classmethod
    def at_deal(cls, dealt: State) -> "Position":
        return cls(dealt, np.zeros((len(dealt.hands), 4)), np.zeros(len(dealt.hands)))

    def after(self, state: State, settled: Event) -> "Position":
        """One play later."""
        shown, since_pile = self.shown.copy(), self.since_pile.copy()
        since_pile[self.state.turn] += 1
        if isinstance(settled, Called):
            shown[settled.seat, int(not settled.lie)] += 1
            shown[settled.seat, 2 + (not settled.lie)] += len(settled.cards) > 1
            since_pile[settled.taker] = 0
        return Position(state, shown, since_pile)


class Course(NamedTuple):
    """How one game went."""

    rows: Array  # the features before each play
    shares: Array  # of the win, by seat


def chances(weights: Weights, rows: Array) -> Array:
    """By position and seat."""
    scored = scores(weights, rows.reshape(-1, rows.shape[-1]).astype(np.float32)).reshape(rows.shape[:2])
    return np.asarray(np.exp(log_chances(scored, np.ones(scored.shape, bool))))


def shares(over: State) -> Array:
    left = np.array([len(hand) for hand in over.hands])
    winners: Array = left == left.min()
    return winners / np.count_nonzero(winners)


def examples(weights: Weights, games: Sequence[Course]) -> Examples:
    """TD(lambda): the target for a position blends the critic's own later verdicts with the result."""
    parts = []
    for rows, won in games:
        positions, seats, _ = rows.shape
        later = np.concatenate([chances(weights, rows)[1:], [won]])
        ahead = np.arange(positions) - np.arange(positions)[:, None]
        blend = np.triu(TD_LAMBDA ** np.abs(ahead))
        blend[:, :-1] *= 1 - TD_LAMBDA
        targets = (blend @ later).ravel().astype(np.float32)
        parts.append(Examples(rows.reshape(positions * seats, -1), targets, np.full(positions, seats)))
    return joined(parts)


class Route(NamedTuple):
    """By state and seat, the soonest true last play of a player who bluffs with the cards that they need last."""

    turn: Array  # TURNS where there is none
    bluffs: Array
    features: list[Array]


def features(positions: Sequence[Position], players: Sequence[str]) -> Array:
    """By position and seat. The positions are of one game."""
    states = [position.state for position in positions]
    seats, packs = len(players), states[0].options.pack_count
    plays = np.array([state.plays for state in states])[:, None]
    wait = (np.arange(seats) - plays) % seats
    coming = ((plays + wait)[..., None] + seats * np.arange(TURNS)) % TURNS
    held = np.array([[_counts(hand) for hand in state.hands] for state in states])
    put_down = np.array([[_counts(cards) for cards in _pile_by_seat(state)] for state in states])
    # A player can account for the cards that they hold, and those that they put in the pile.
    known = held + put_down
    second, first = np.moveaxis(np.sort(known, 1)[:, -2:, None], 1, 0)
    most_known = np.asarray(np.where(known == first, second, first))

    # From here on, the last axis is the seat's coming turns. `rival` is the most that one opponent can account for.
    hand, rival = np.take_along_axis(held, coming, 2), np.take_along_axis(most_known, coming, 2) / packs
    pile = np.take_along_axis(put_down.sum(1, keepdims=True), coming, 2)
    # The true cards that the next few plays will add to the pile.
    plays_until = (coming - plays[..., None]) % TURNS
    arriving = np.take_along_axis(held, (plays + (np.arange(TURNS) - plays) % TURNS)[:, None] % seats, 1)
    arriving = np.take_along_axis(arriving, coming, 2) * (plays_until < CLAIMS_AHEAD) * (np.arange(TURNS) > 0)
    gap, cards = hand == 0, hand.sum(2)

    plain = _route(hand, rival, pads=0)
    others = [_route(hand, rival, pads) for pads in (1, 2)]
    others += [_route(hand + taken, rival, pads=0) for taken in (pile, pile + arriving)]
    numbers = [number for route in (plain, *others) for number in route.features]

    out = plain.turn + wait / seats
    rival_out, leader = _least_of_others(out), out.argmin(1)[:, None]
    numbers += [np.tanh((rival_out - out) * 2), np.tanh((rival_out - out) / 3), 0.7**rival_out]
    numbers += [
        0.6 ** np.take_along_axis(plain.bluffs, leader, 1),
        (~gap).sum(2) / 6 - 1,
        (gap & (pile > 0)).sum(2) / 3,
    ]
    numbers += [np.sqrt(cards) / 2 - 1, np.sqrt(_least_of_others(cards)) / 2 - 1, np.sqrt(pile.sum(2)) / 2]

    shown = np.log1p([position.shown for position in positions])
    suspicion = shown[..., 0] - shown[..., 1]
    numbers += [*np.moveaxis(shown, 2, 0), suspicion - suspicion.mean(1, keepdims=True)]
    numbers += [np.minimum([position.since_pile for position in positions], 12) / 6]

    near_the_limit = np.maximum(0, 1 - (PLAYS_FOR_TWO - plays) / NEAR_THE_LIMIT) * (seats == 2)
    numbers += [wait / seats, wait == 0, wait == 1, wait == seats - 1, np.log1p(plays) / 2 - 1, near_the_limit]
    numbers += [np.array(fact) for fact in (np.log(seats / 4), seats == 2, packs - 1)]
    for kind in KINDS:
        is_kind = np.array([player == kind for player in players])
        numbers += [is_kind, (is_kind.sum() - is_kind) / (seats - 1)]

    singles = np.stack([np.broadcast_to(number, cards.shape) for number in numbers], 2, dtype=np.float32)
    soon = [(gap * rival)[..., :SOON] / 3, (gap & (pile > 0))[..., :SOON]]
    return np.concatenate([singles, ~gap, hand / 3, *soon], 2, dtype=np.float32)


def _route(hand: Array, rival: Array, pads: int) -> Route:
    """`pads` is how many false cards it may slip in besides."""
    gap = hand == 0
    bluffs, after = gap.cumsum(2), hand.sum(2, keepdims=True) - hand.cumsum(2)
    can_end = ~gap & (after <= bluffs + pads) & (hand + after > bluffs)
    exists, turn = can_end.any(2), can_end.argmax(2)
    on_the_way = gap & (np.arange(TURNS) < turn[..., None])
    risks = [(on_the_way * risk).sum(2) for risk in (1, rival >= 4, rival >= 3, rival / 3)]
    turn = np.where(exists, turn, TURNS)
    return Route(turn, risks[0], [~exists, turn / 6 - 1, 0.7**turn, 0.6 ** risks[0], *(risk / 3 for risk in risks)])


def _pile_by_seat(state: State) -> list[Cards]:
    by_seat: list[Cards] = [()] * len(state.hands)
    for play in state.pile:
        by_seat[play.seat] += play.cards
    return by_seat


@lru_cache(maxsize=1024)
def _counts(hand: Cards) -> tuple[int, ...]:
    return tuple(map("".join(card[0] for card in hand).count, RANKS))


def _least_of_others(by_seat: Array) -> Array:
    least, next_least = np.sort(by_seat, 1).T[:2, :, None]
    return np.asarray(np.where(by_seat == least, next_least, least))
