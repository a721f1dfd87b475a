"""The best true play in Palace and Cheathead.

Shed the worst cards first, in whole sets. A level that looks ahead also plays high cards singly while the stock lasts.
After that it races, and holds up whoever is close to going out.
"""

from bots.strategies import pub
from bots.strategies.holding import ranks_that_go
from bots.strategies.levels import Level
from bots.strategies.likely_hand import LikelyHand, likely_hand
from bots.strategies.memory import Memory
from games.rules import SeatView, magic
from games.rules.cards import ACE_HIGH, Card, Cards, Rank
from games.rules.seat_view import UNSEEN
from games.rules.state import Play, State, next_after

# What a play is worth, in ranks: getting rid of a 3 is one better than getting rid of a 4.
EACH_CARD = 3
FOUR_OF_A_KIND = 6
SAVED_FOR_A_JUMP = 12  # they may then go out of turn, and win another turn
KEPT_FOR_FACE_UP = 8  # played last, they save a turn
STOCK_NEARLY_OUT = 6  # cards
EACH_CARD_IN_A_RACE = 6  # it is not replaced

# The next three are for a player with one card left. The first two are halved for two cards, and so on.
STOPS_A_PLAYER = 50
GIVES_A_FREE_LEAD = 30
LETS_A_PLAYER_OUT = 30

BIG_PILE = 8  # each card that a rival picks up is worth a rank, up to this many
HIGH = ACE_HIGH.index("Q")  # from here up, a card will go on most piles
MAGIC = len(ACE_HIGH)  # the worth of the least magic card


def best_play(level: Level, view: SeatView, memory: Memory, plays: dict[Rank, Cards]) -> tuple[Rank, Cards]:
    def score(play: tuple[Rank, Cards]) -> float:
        rank, cards = play
        pile = (*view.pile, Play(view.own_seat, cards, rank))
        bonus = FOUR_OF_A_KIND * magic.makes_four(view.options, pile)
        if level.looks_ahead and not bonus and pub.waits_for_a_jump(view, plays[rank]):
            bonus = -SAVED_FOR_A_JUMP
        if level.looks_ahead and view.stock <= STOCK_NEARLY_OUT:
            bonus -= KEPT_FOR_FACE_UP * pub.would_take_face_up(view, plays[rank])
        worth = max(magic.worth(view.options, card[0]) for card in cards)
        if view.stock or not level.looks_ahead:
            return bonus + EACH_CARD * len(cards) - worth
        # In a race any magic gets it past one high card. Only a burn, which also gives another turn, is worth more.
        if magic.powers(view.options).get(rank) != "burn":
            worth = min(worth, MAGIC)
        return bonus + EACH_CARD_IN_A_RACE * len(cards) - worth + _holds_up(level, view, memory, pile)

    return max(((rank, _sparingly(level, view, cards)) for rank, cards in plays.items()), key=score)


def is_ordinary(view: SeatView, card: Card) -> bool:
    return magic.worth(view.options, card[0]) < MAGIC


def _sparingly(level: Level, view: SeatView, cards: Cards) -> Cards:
    """While the stock lasts a card that goes is replaced, probably by a worse one. So good cards go one at a time."""
    if not view.stock:
        return cards
    good = HIGH if level.looks_ahead else MAGIC
    return tuple(card for card in cards if magic.worth(view.options, card[0]) < good) or cards[:1]


def _holds_up(level: Level, view: SeatView, memory: Memory, pile: magic.Pile) -> float:
    """What the play on top of this pile is worth against the others.

    Whoever cannot follow it picks up, but that hands a free lead to the player after them.
    """
    table = _once_played(view, pile)
    rival = table.turn
    if rival == view.seat:
        return 0.0
    left, leader = view.cards_left(rival), next_after(table, rival)
    if_stuck = STOPS_A_PLAYER / left + min(BIG_PILE, view.pile_size)
    if leader != view.seat:
        if_stuck -= GIVES_A_FREE_LEAD / view.cards_left(leader)
    stuck = _plays_from(level, view, memory, rival).lacks(ranks_that_go(view, pile))
    return stuck * if_stuck - (1 - stuck) * LETS_A_PLAYER_OUT * (left == 1)


def _once_played(view: SeatView, pile: magic.Pile) -> State:
    """Who plays next, after any burn, reverse or skip. The rules work it out on a table where nobody goes out."""
    hands = ((UNSEEN,),) * len(view.counts)
    table = State(view.game, view.options, hands, (), pile, out=view.out, direction=view.direction)
    return magic.take_effect(table, pile[-1].seat)[0]


def _plays_from(level: Level, view: SeatView, memory: Memory, seat: int) -> LikelyHand:
    """That seat's hand, or else its face-up cards, or else one face-down card."""
    if view.counts[seat]:
        return likely_hand(view, memory, level, seat, view.counts[seat])
    if view.up[seat]:
        return LikelyHand([(card, 1.0) for card in view.up[seat]], [], 0)
    return likely_hand(view, memory, level, seat, 1)
