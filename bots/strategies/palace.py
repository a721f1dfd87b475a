"""How the levels play Palace. Cheathead picks its true plays in the same way."""

from itertools import combinations
from random import Random

from msgspec.structs import replace

from bots.strategies import any_move, pub
from bots.strategies.bluffs import true_plays
from bots.strategies.levels import EASY, NORMAL, SHARP, Level
from bots.strategies.lineup import Lineup
from bots.strategies.memory import Memory
from bots.strategies.palace_plays import best_play, is_ordinary
from games.rules import Move, SeatView, magic
from games.rules.cards import Cards, Rank

# Normal slips often, because luck would hide a smaller gap in skill.
LEVELS = {
    "easy": EASY,
    "normal": replace(NORMAL, slips=0.6),
    "sharp": replace(SHARP, turn_worth=24.0),
}

# Players who always make their best play can pass the same cards round for ever, and those who shed one card at a
# time never empty a big hand. So in a long game every level mixes the two.
LONG_GAME = 150
SLIPS_IN_LONG_GAME = 0.3


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    prompt = view.prompt
    if "choose" in prompt.kinds:
        if level.careless:
            return any_move.choose(view, rng)
        return Move(view.own_seat, "choose", _face_up(level, view))
    if prompt.face_down:
        return Move(view.own_seat, prompt.kinds[0], position=rng.randrange(prompt.face_down))
    if not (plays := true_plays(view)):
        gambles = "chance" in prompt.kinds and pub.chances(level, view, memory, rng)
        return Move(view.own_seat, "chance" if gambles else "pick_up")
    if rng.random() < (SLIPS_IN_LONG_GAME if view.plays > LONG_GAME else level.slips):
        rank, cards = _slip(level, view, plays, rng)
    else:
        rank, cards = best_play(level, view, memory, plays)
    if len(cards) > len(view.hand) > 0 and rng.random() < level.forgets_face_up:
        cards = view.hand
    return Move(view.own_seat, "play", cards, rank if prompt.claimed else None)


def worst_first(view: SeatView) -> Cards:
    return tuple(sorted(view.hand, key=lambda card: magic.worth(view.options, card[0])))


def _face_up(level: Level, view: SeatView) -> Cards:
    """Its best cards. Looking ahead, it counts the turn that a pair will save."""
    best_first = tuple(sorted(view.prompt.choose_from, key=lambda card: -magic.worth(view.options, card[0])))
    wanted = view.prompt.choose
    if not level.looks_ahead:
        return best_first[:wanted]

    def score(cards: Cards) -> float:
        turns = len({card[0] for card in cards})
        return sum(magic.worth(view.options, card[0]) for card in cards) - level.turn_worth * turns

    return max(combinations(best_first, wanted), key=score)


def _slip(level: Level, view: SeatView, plays: dict[Rank, Cards], rng: Random) -> tuple[Rank, Cards]:
    """One card of any rank that will go. Only the careless waste magic, until a long game needs shaking up."""
    ordinary = [rank for rank, cards in plays.items() if is_ordinary(view, cards[0])]
    rank = rng.choice(list(plays) if level.careless or view.plays > LONG_GAME or not ordinary else ordinary)
    return rank, plays[rank][:1]


LINEUP = Lineup(levels=LEVELS, choose=choose)
