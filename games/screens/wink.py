"""The reward for a bluff that got through, which only its player sees."""

from games.rules import SeatView, calling
from games.rules.events import Called, Played, Stood
from games.screens.parts import EMPTY, Part, part


def draw(view: SeatView) -> Part:
    """It stays until the next play is settled, as that play may come at once."""
    claim, settled = None, None
    for event in view.recent:
        if isinstance(event, Played):
            claim = event
        elif isinstance(event, Stood | Called):
            settled = claim if isinstance(event, Stood) else None
    if settled and settled.seat == view.seat and calling.is_lie(view.options, settled.cards, settled.claim):
        return part("wink", bluffs=view.got_away)
    return EMPTY
