"""Palace's pub rules on screen: a seat's buttons for them, and a jump-in on the TV."""

import json

from django.utils.translation import gettext as _

from games.rules import SeatView
from games.rules.cards import Cards
from games.rules.events import Jumped
from games.screens.faces import Face
from games.screens.middle import find
from games.screens.parts import EMPTY, Part, part
from games.text import words
from games.text.narration import Narrator


def out_of_turn(view: SeatView, is_shared: bool) -> Part:
    if not view.prompt.out_of_turn:
        return EMPTY
    offer = view.prompt.out_of_turn[0]
    said = _("Jump in with %(claim)s!") if offer.kind == "jump" else _("Add %(claim)s!")
    label = said % {"claim": words.claim(len(offer.cards), offer.cards[0][0])}
    move = _move(view, offer.kind, offer.cards, is_shared)
    return part("out_of_turn", label=label, move=move, is_turn=bool(view.prompt.kinds))


def chance(view: SeatView, is_shared: bool) -> Part:
    if "chance" not in view.prompt.kinds:
        return EMPTY
    return part("chance", stock=view.stock, move=_move(view, "chance", (), is_shared))


def _move(view: SeatView, kind: str, cards: Cards, is_shared: bool) -> str:
    """The button carries its whole move, so that one tap makes it whatever cards are picked."""
    return json.dumps({"step": view.step, "move": kind, "cards": cards, "seats": [view.seat] * is_shared})


def jump_on_the_tv(view: SeatView, narrator: Narrator, seated: tuple[Face, ...]) -> Part:
    if not (jump := find(Jumped, view.latest)):
        return EMPTY
    return part(
        "tv_jump",
        step=view.step,
        face=seated[jump.seat],
        name=narrator.names[jump.seat],
        four=jump.four,
        robbed=seated[jump.robbed] if jump.robbed != jump.seat else None,
        loses=narrator.tell(jump),
    )
