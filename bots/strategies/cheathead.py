"""How the levels play Cheathead, and the trick that people try at it."""

from random import Random

from msgspec.structs import replace

from bots.strategies import palace
from bots.strategies.bluffs import false_claim, true_plays, would_pad
from bots.strategies.calls import answer, would_call
from bots.strategies.levels import EASY, NORMAL, SHARP, Level
from bots.strategies.lineup import Lineup
from bots.strategies.memory import Memory
from bots.strategies.palace_plays import is_ordinary
from games.rules import Move, SeatView, magic
from games.rules.cards import JOKER, without

LEVELS = {
    "easy": EASY,
    "normal": replace(NORMAL, calls_at=0.55, slips=0.4),
    "sharp": replace(SHARP, pads=0.3, turn_worth=6.0),
}


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> Move:
    if "call" in view.prompt.kinds:
        return answer(view, would_call(level, view, memory, rng))
    # A lie that is caught costs no more than picking up would have.
    if view.hand and view.prompt.offers and not true_plays(view):
        card = rng.choice(view.hand) if level.careless else palace.worst_first(view)[0]
        return Move(view.own_seat, "play", (card,), false_claim(level, view, memory, rng))
    move = palace.choose(level, view, memory, rng)
    if move.claim and move.claim != JOKER and would_pad(level, view, move.cards, rng):
        worst = without(palace.worst_first(view), move.cards)[0]
        if is_ordinary(view, worst):
            return replace(move, cards=(*move.cards, worst))
    return move


def always_burn(view: SeatView, memory: Memory, rng: Random) -> Move:
    """Claims a burn with its worst card whenever it may. Otherwise it is Normal."""
    burns = [claim for claim in view.prompt.claims if magic.powers(view.options).get(claim) == "burn"]
    if burns and view.hand and "call" not in view.prompt.kinds:
        return Move(view.own_seat, "play", (palace.worst_first(view)[0],), burns[0])
    return choose(LEVELS["normal"], view, memory, rng)


LINEUP = Lineup(levels=LEVELS, choose=choose, tricks={"always-burn": always_burn})
