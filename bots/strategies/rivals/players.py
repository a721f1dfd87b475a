"""Each rival's one habit. Every rival calls a last play, since letting it go would lose the game."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from bots.strategies.calls import answer, is_last_play
from bots.strategies.cheat_plays import false_cards, play, true_cards
from bots.strategies.levels import Level
from bots.strategies.lineup import Rival
from bots.strategies.memory import Memory
from bots.strategies.rivals import sound
from games.rules import Move, SeatView
from games.rules.cards import Cards

ROYALTY = "JQK"
SMALL_PILE = 4  # cards or fewer, before the play
BIG_PILE = 7  # cards or more, before the play
TRIXIE_PADS = 0.8


class Style(Struct, frozen=True, kw_only=True):
    calls: Callable[[SeatView, Memory, Random], bool] = sound.calls
    cards: Callable[[SeatView, Memory, Random], Cards] = sound.cards
    level: Level = sound.JUDGEMENT

    def choose(self, view: SeatView, memory: Memory, rng: Random) -> Move:
        if "call" in view.prompt.kinds:
            return answer(view, is_last_play(view) or self.calls(view, memory, rng))
        return play(view, self.cards(view, memory, rng))


def pile_before(view: SeatView) -> int:
    """The cards that the open play went down on, or that the next one will."""
    return view.pile_size - (view.claim.count if view.claim else 0)


def _duke_calls(view: SeatView, memory: Memory, rng: Random) -> bool:
    assert view.claim
    return view.claim.claim not in ROYALTY and sound.calls(view, memory, rng)


def _trixie_cards(view: SeatView, memory: Memory, rng: Random) -> Cards:
    true = true_cards(view)
    padded = true + false_cards(view)[:1]
    if true and pile_before(view) <= SMALL_PILE and len(padded) < len(view.hand) and rng.random() < TRIXIE_PADS:
        return padded
    return sound.cards(view, memory, rng)


def _monty_calls(view: SeatView, memory: Memory, rng: Random) -> bool:
    return pile_before(view) < BIG_PILE and sound.calls(view, memory, rng)


def _goldie_cards(view: SeatView, memory: Memory, rng: Random) -> Cards:
    plays = sound.choices(view)
    if not true_cards(view):
        plays = [cards for cards in plays if len(cards) > 1] or plays
    return sound.best_of(plays, view, memory, rng)


STYLES = {
    "duke": Style(calls=_duke_calls),
    "trixie": Style(cards=_trixie_cards),
    "monty": Style(calls=_monty_calls),
    "goldie": Style(cards=_goldie_cards),
    "sal": Style(),
}
RIVALS = {name: Rival(style.choose, style.level) for name, style in STYLES.items()}
