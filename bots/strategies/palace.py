"""How the levels play Palace. Cheathead picks its true plays in the same way."""

from itertools import combinations
from math import prod
from random import Random

from bots.strategies import any_move
from bots.strategies.bluffs import true_plays
from bots.strategies.free_claims import likely_hand
from bots.strategies.levels import Level
from bots.strategies.memory import Memory
from games.rules import Move, SeatView, magic
from games.rules.cards import ACE_HIGH, Card, Cards, Rank
from games.rules.state import Play

# What a play is worth, in ranks: getting rid of a 3 is one better than getting rid of a 4.
EACH_CARD = 3.0
EACH_TURN = 6.0
FOUR_OF_A_KIND = 6.0
STOPS_NEXT_PLAYER = 12.0

# Players who always make their best play can pass the same cards round for ever.
LONG_GAME = 150
SLIPS_IN_LONG_GAME = 0.3


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    assert view.seat is not None
    prompt = view.prompt
    if "choose" in prompt.kinds:
        if level.careless:
            return any_move.choose(view, rng)
        return Move(view.seat, "choose", _face_up(level, view))
    if prompt.face_down:
        return Move(view.seat, prompt.kinds[0], position=rng.randrange(prompt.face_down))
    if not (plays := true_plays(view)):
        return Move(view.seat, "pick_up")
    if rng.random() < max(level.slips, SLIPS_IN_LONG_GAME if view.plays > LONG_GAME else 0):
        rank, cards = _slip(level, view, plays, rng)
    else:
        rank, cards = _best_play(level, view, memory, plays)
    return Move(view.seat, "play", cards, rank if prompt.claimed else None)


def worst_first(view: SeatView) -> list[Card]:
    return sorted(view.hand, key=lambda card: magic.worth(view.options, card[0]))


def is_ordinary(view: SeatView, card: Card) -> bool:
    return magic.worth(view.options, card[0]) < len(ACE_HIGH)


def _face_up(level: Level, view: SeatView) -> Cards:
    """Its best cards. Looking ahead, it counts the turn that a pair will save."""
    best_first, wanted = view.prompt.choose_from, view.prompt.choose
    if not level.looks_ahead:
        return best_first[:wanted]

    def merit(cards: Cards) -> float:
        return sum(magic.worth(view.options, card[0]) for card in cards) - EACH_TURN * len({card[0] for card in cards})

    return max(combinations(best_first, wanted), key=merit)


def _slip(level: Level, view: SeatView, plays: dict[Rank, Cards], rng: Random) -> tuple[Rank, Cards]:
    """One card of any rank that will go. Only the careless waste magic, until a long game needs shaking up."""
    ordinary = [rank for rank, cards in plays.items() if is_ordinary(view, cards[0])]
    rank = rng.choice(list(plays) if level.careless or view.plays > LONG_GAME or not ordinary else ordinary)
    return rank, plays[rank][:1]


def _best_play(level: Level, view: SeatView, memory: Memory, plays: dict[Rank, Cards]) -> tuple[Rank, Cards]:
    assert view.seat is not None
    seat, rival = view.seat, _next_player(view)
    theirs = _could_play_from(level, view, memory, rival) if level.looks_ahead else {}

    def merit(play: tuple[Rank, Cards]) -> float:
        rank, cards = play
        gain = EACH_CARD * len(cards) - max(magic.worth(view.options, card[0]) for card in cards)
        pile = (*view.pile, Play(seat, cards, rank))
        if magic.makes_four(pile):
            return gain + FOUR_OF_A_KIND
        if theirs and magic.powers(view.options).get(rank) not in ("burn", "reverse", "skip"):
            wanted = magic.demand(view.options, pile)
            stuck = prod(1 - chance for card, chance in theirs.items() if magic.meets(view.options, wanted, card[0]))
            gain += STOPS_NEXT_PLAYER * stuck
        return gain

    return max(((rank, _sparingly(view, cards)) for rank, cards in plays.items()), key=merit)


def _sparingly(view: SeatView, cards: Cards) -> Cards:
    """Magic goes one card at a time while the stock lasts. After that it is a race, and whole sets go down."""
    if not view.stock:
        return cards
    return tuple(card for card in cards if is_ordinary(view, card)) or cards[:1]


def _next_player(view: SeatView) -> int:
    seats = len(view.counts)
    around = ((view.turn + distance * view.direction) % seats for distance in range(1, seats + 1))
    return next(seat for seat in around if seat not in view.out)


def _could_play_from(level: Level, view: SeatView, memory: Memory, seat: int) -> dict[Card, float]:
    """The chance of each card being among those that this seat must play from next."""
    if not view.counts[seat] and view.up[seat]:
        return dict.fromkeys(view.up[seat], 1.0)
    return likely_hand(view, memory, level, seat, view.counts[seat] or 1)
