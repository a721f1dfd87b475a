"""What the table asks of the reader."""

from games.rules import SeatView
from games.rules.cards import of_rank
from games.text import words
from games.text.caching import gettext as _
from games.text.caching import ngettext


def of(view: SeatView) -> str:
    """What the reader must do now. Empty while the table waits for others."""
    kinds, count = view.prompt.kinds, view.prompt.choose
    if "choose" in kinds:
        asked = ngettext(
            "Choose %(count)d card to lie face up, for later.",
            "Choose %(count)d cards to lie face up, for later.",
            count,
        )
        return asked % {"count": count}
    if "call" in kinds:
        return _("Call Cheat! or let it go.")
    if view.claim or view.choosing or not kinds:
        return ""
    return _play_or_pass(view) if view.traits.has_passing else _your_turn(view)


def _your_turn(view: SeatView) -> str:
    kinds, wanted = view.prompt.kinds, {"demand": words.demand(view.options, view.demand)}
    if view.prompt.face_down:
        return _("Your turn: flip a face-down card.") if "flip" in kinds else _("Your turn: peek at a face-down card.")
    if "play" not in kinds and "chance" in kinds:
        return _("Your turn: nothing of yours goes. Pick up, or chance the stock.")
    if "play" not in kinds:
        return _("Your turn: nothing of yours goes, so pick up the pile.")
    if view.demand.kind != "exactly" and view.prompt.claimed and view.hand:
        return _("Your turn: claim %(demand)s.") % wanted
    asked = _("Your turn: play %(demand)s.") % wanted
    return f"{asked} {_holding(view)}" if view.demand.kind == "exactly" else asked


def _play_or_pass(view: SeatView) -> str:
    if "pass" not in view.prompt.kinds:
        return _("Your turn: lead with any rank.")
    asked = _("Your turn: play %(ranks)s or pass.") % {"ranks": words.ranks(view.due)}
    return f"{asked} {_holding(view)}"


def _holding(view: SeatView) -> str:
    if held := len(of_rank(view.hand, view.due)):
        return _("You hold %(number)s.") % {"number": words.number(held, view.due)}
    if words.wild_held(view):
        return _("You hold none, but a Joker is wild.")
    return _("You hold none.") if view.traits.has_passing else _("You hold none, so bluff!")
