"""Each rival's one habit. Every rival calls a last play, since letting it go would lose the game."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from bots.strategies.calls import answer, is_last_play
from bots.strategies.cheat_plays import play, true_cards
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.lineup import Expert
from bots.strategies.memory import Memory, Reputation
from bots.strategies.rivals import sound
from games.rules import Move, SeatView
from games.rules.cards import Cards

ROYALTY = "JQK"
# A pile is counted before the play goes on it.
SMALL_PILE = 3  # cards or fewer
BIG_PILE = 6  # cards or more
TRIXIE_PADS = 0.8  # of her true plays on a small pile
ADMIRES_FOR = 3  # plays by each opponent, after Goldie picks up
SAL_BOLDNESS = 1.5  # until he is caught


def pile_before(view: SeatView) -> int:
    """The cards under the play that this seat is asked about, or else under its own next play."""
    return view.pile_size - (view.claim.count if view.claim and "call" in view.prompt.kinds else 0)


def has_earned_trust(reputation: Reputation) -> bool:
    return reputation.truths > reputation.lies


def has_just_picked_up(seat: int, memory: Memory) -> bool:
    """True for long enough that everyone else has ADMIRES_FOR turns."""
    has_picked_up = memory.reputations[seat].lies or any(memory.history.seats[seat].wrong_calls)
    return bool(has_picked_up) and memory.turns_since_pile[seat] <= ADMIRES_FOR


def _nothing(view: SeatView, memory: Memory) -> bool:
    return False


def _royalty(view: SeatView, memory: Memory) -> bool:
    return view.open_claim.claim in ROYALTY


def _big_pile(view: SeatView, memory: Memory) -> bool:
    return pile_before(view) >= BIG_PILE


def _while_admiring(view: SeatView, memory: Memory) -> bool:
    plays = sum(earlier.seat == view.open_claim.seat for earlier in view.pile)
    return plays <= ADMIRES_FOR and has_just_picked_up(view.own_seat, memory)


def _trusted_player(view: SeatView, memory: Memory) -> bool:
    return has_earned_trust(memory.reputations[view.open_claim.seat]) and lie_chance(view, memory, sound.LEVEL) < 1.0


def _padding_small_piles(view: SeatView, memory: Memory, rng: Random) -> Cards:
    plays = sound.choices(view)
    if true_cards(view) and len(plays) > 1 and pile_before(view) <= SMALL_PILE and rng.random() < TRIXIE_PADS:
        return plays[1]
    return sound.best_play(view, memory, rng)


def _boldly_until_caught(view: SeatView, memory: Memory, rng: Random) -> Cards:
    boldness = SAL_BOLDNESS / (1 + memory.reputations[view.own_seat].lies)
    return sound.best_play(view, memory, rng, boldness)


class Style(Struct, frozen=True, kw_only=True):
    hunches: float  # the share of plays that it calls on a hunch in a duel, which puts the rivals in order of strength
    grudge: float = 0.0  # added to that for each time more that a player was shown false than true
    lets_go: Callable[[SeatView, Memory], bool] = _nothing
    plays: Callable[[SeatView, Memory, Random], Cards] = sound.best_play

    def choose(self, view: SeatView, memory: Memory, rng: Random) -> Move:
        if "call" not in view.prompt.kinds:
            return play(view, self.plays(view, memory, rng))
        if is_last_play(view):
            return answer(view, True)
        shown = memory.reputations[view.open_claim.seat]
        hunches = self.hunches + self.grudge * max(0, shown.lies - shown.truths)
        return answer(view, not self.lets_go(view, memory) and sound.calls(view, memory, rng, hunches))


STYLES = {
    "duke": Style(hunches=0.365, lets_go=_royalty),
    "trixie": Style(hunches=0.13, plays=_padding_small_piles),
    "monty": Style(hunches=0.51, lets_go=_big_pile),
    "goldie": Style(hunches=0.08, lets_go=_while_admiring),
    "sal": Style(hunches=0.02, grudge=0.25, lets_go=_trusted_player, plays=_boldly_until_caught),
}
RIVALS = {name: Expert(style.choose, sound.LEVEL) for name, style in STYLES.items()}
