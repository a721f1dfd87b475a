"""A call, staged: the same cards turn at the same moments on every screen."""

from games.rules import SeatView, calling
from games.rules.events import Called
from games.screens.faces import Face
from games.screens.middle import find
from games.screens.parts import EMPTY, Part, Words, part
from games.table import pacing
from games.text.narration import Narrator

# Seconds, at normal speed.
FACING = 0.6  # before the first card
BETWEEN_CARDS = 0.45
ALL_GAPS = 1.05  # many cards turn more quickly
HELD_BREATH = 0.25  # more, before the last card
TURNING = 0.35  # showdown.css takes as long

MOST_FLYING = 24


def draw(view: SeatView, narrator: Narrator, seated: tuple[Face, ...], speed: str) -> Part:
    call, tempo = find(Called, view.latest), pacing.tempo(speed)
    if not call or not tempo:
        return EMPTY
    judged = [(card, calling.is_true(view.options, card, call.claim)) for card in call.cards]
    judged.sort(key=lambda card: not card[1])  # a lie comes last
    turns = _turns(len(judged))
    flying = min(call.pile_size, MOST_FLYING)

    def ms(seconds: float) -> int:
        return round(1000 * seconds * tempo)

    return part(
        "showdown",
        play=view.plays,
        rivals=tuple(
            (role, seated[seat], seat == call.taker) for role, seat in (("caller", call.caller), ("accused", call.seat))
        ),
        caller=Words(narrator.who(call.caller)),
        accused=Words(narrator.who(call.seat)),
        rank=call.claim,
        cards=tuple((card, true, ms(at)) for (card, true), at in zip(judged, turns, strict=True)),
        lie=call.lie,
        verdict=Words(narrator.verdict(call)),
        pile=call.pile_size,
        fuss=pacing.fuss(call),
        flying=tuple(ms((0.1 + pacing.FOR_A_FUSS * pacing.fuss(call)) * card / flying) for card in range(flying)),
        second=ms(1),
        known=ms(turns[-1] + TURNING),
        length=ms(pacing.after_call(call)),
    )


def _turns(cards: int) -> list[float]:
    """When each card starts to turn. Only their number counts, so the rhythm gives nothing away."""
    gap = min(BETWEEN_CARDS, ALL_GAPS / max(1, cards - 1))
    return [FACING + card * gap + (HELD_BREATH if card == cards - 1 else 0) for card in range(cards)]
