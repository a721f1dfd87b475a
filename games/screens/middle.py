"""The middle of the table: the pile, the claim, and the moments that everyone watches."""

from collections.abc import Sequence
from itertools import takewhile
from typing import TypeVar

from games.rules import SeatView, calling, magic
from games.rules.cards import Card, Rank
from games.rules.events import Burnt, Called, Cleared, Events, Jumped, Played, Reversed, Skipped, TookPile
from games.rules.seat_view import UNSEEN
from games.screens.faces import Face
from games.screens.parts import EMPTY, Part, Words, part
from games.text import words
from games.text.caching import gettext as _
from games.text.caching import ngettext
from games.text.narration import Narrator

E = TypeVar("E")

LAST_PLAYS = 20  # how long before the limit for two the table starts to count down

# Where a seat lies from the pile, across and down, each from -100 to 100.
Side = tuple[int, int]
Sides = dict[int, Side]

# A card on the pile: what it is (or UNSEEN), the rank it stands for, and that rank's power.
Lying = tuple[Card, Rank, str]


def find(kind: type[E], events: Events) -> E | None:
    for event in events:
        if isinstance(event, kind):
            return event
    return None


def draw(view: SeatView, narrator: Narrator, sides: Sides, seated: Sequence[Face] = ()) -> Part:
    latest = view.latest
    wanted = "" if view.result or view.choosing else words.demand(view.options, view.demand)
    played, took = find(Played, latest), find(TookPile, latest)
    if call := find(Called, latest):
        claim = words.claim(len(call.cards), call.claim)
        said = narrator.about(call.seat, _("You said %(claim)s."), _("%(name)s said %(claim)s."), claim=claim)
        return part(
            "reveal",
            called=True,
            actor=Words(narrator.name_unless_you(call.caller)),
            claimed=Words(said),
            cards=tuple((card, calling.is_true(view.options, card, call.claim)) for card in call.cards),
            stamp=_("Lie!") if call.lie else _("True!"),
            bad=call.lie,
            takes=Words(narrator.takes(call.taker, call.pile_size)),
        )
    if took and took.flipped:
        return part(
            "reveal",
            actor=narrator.name_unless_you(took.seat),
            chanced=took.chanced,
            cards=((took.flipped, False),),
            stamp=_("No good!"),
            bad=True,
            takes=narrator.takes(took.seat, took.pile_size),
            pile=took.pile_size,
            side=sides[took.seat],
        )
    under, top = _lying(view)
    if view.claim:
        then = _("Next: %(demand)s") % {"demand": wanted} if top and not view.traits.has_passing else ""
        burns = view.traits.has_magic and (magic.makes_four(view.options, view.pile) or top[-1][2] == "burn")
        # Two parts, as a pile looks the same at many tables, and a bubble on most of one table's screens.
        stack = part(
            "stack",
            pile=view.pile_size,
            height=view.pile_size - view.claim.count,
            under=under,
            top=top or ((UNSEEN, "", ""),) * view.claim.count,
            side=sides[view.claim.seat],
        )
        face = seated[view.claim.seat] if seated else None
        bubble = part(
            "bubble",
            speaker=Words(narrator.name_unless_you(view.claim.seat)),
            portrait=part("face", face=face, mood=view.claim.gesture) if face else EMPTY,
            readable=bool(face and face.gestures),
            count=view.claim.count,
            rank=view.claim.claim,
            then=_("Burns if it stands") if burns else then,
        )
        return part("claim", stack=stack, bubble=bubble)
    burnt, cleared = find(Burnt, latest), find(Cleared, latest)
    gone = burnt or cleared
    if burnt and played:
        jump = find(Jumped, latest)
        burning = jump.four if jump else played.cards if played.openly else (UNSEEN,) * played.count
        top = tuple((card, played.claim, "") for card in burning)
    arriving = played if played and played.openly else None
    return part(
        "pile",
        pile=view.pile_size,
        height=(gone.pile_size if gone else view.pile_size) - len(top),
        face_up=_covered(view, len(top)),
        under=under,
        top=top,
        side=sides[arriving.seat] if arriving else None,
        flipped=bool(arriving and arriving.source in ("down", "stock")),
        wanted=wanted,
        choosing=view.choosing,
        whole_round=view.traits.has_passing and bool(view.pile),
        burnt=bool(burnt),
        cleared=bool(cleared),
        stamp=_stamp(latest),
        leaving=(took.pile_size, *sides[took.seat]) if took else None,
    )


def supplies(view: SeatView) -> Part:
    limit = _limit(view)
    if view.result or not (view.traits.has_magic or view.stock or view.burnt or limit):
        return EMPTY
    return part(
        "supplies",
        stock=view.stock,
        draws=view.draws,
        burnt=view.burnt,
        direction=view.direction,
        magic=view.traits.has_magic,
        limit=limit,
    )


def _limit(view: SeatView) -> str:
    left = view.play_limit - view.plays
    if left > LAST_PLAYS or len(view.counts) > 2:
        return ""
    if not left:
        return _("After this play, the fewest cards wins.")
    said = ngettext(
        "After %(plays)d more play, the fewest cards wins.", "After %(plays)d more plays, the fewest cards wins.", left
    )
    return said % {"plays": left}


def earlier(view: SeatView, narrator: Narrator) -> Part:
    """A reveal or a moment stays in sight through the next play, however quickly that comes."""
    before = view.recent[: len(view.recent) - len(view.latest)]
    last = before[-1] if before else None
    if not (view.claim or view.traits.has_magic) or view.result:
        return EMPTY
    if isinstance(last, Called):
        return part(
            "earlier", cards=last.cards, words=_("Last call: %(sentence)s") % {"sentence": narrator.verdict(last)}
        )
    if isinstance(last, TookPile | Burnt | Cleared | Reversed | Skipped):
        return part("earlier", cards=(), words=_("Just before: %(sentence)s") % {"sentence": narrator.tell(last)})
    return EMPTY


def _stamp(latest: Events) -> str:
    if find(Jumped, latest):
        return _("Jumped!")
    if find(Burnt, latest):
        return _("Burn!")
    if find(Reversed, latest):
        return _("Reverse!")
    if find(Skipped, latest):
        return _("Skip!")
    return _("All passed") if find(Cleared, latest) else ""


def _covered(view: SeatView, showing: int) -> Card:
    """In a face-up pile, the card that the top ones land on."""
    cards = [card for play in view.pile for card in play.cards]
    return cards[-showing - 1] if len(cards) > showing and UNSEEN not in cards else ""


def _lying(view: SeatView) -> tuple[tuple[Lying, ...], tuple[Lying, ...]]:
    """The card that the demand goes by, if it is buried, and the run of one rank on top."""
    if not view.pile or view.traits.rank_rotates:
        return (), ()
    power = magic.powers(view.options).get
    cards = [(card, play.claim, power(play.claim) or "") for play in view.pile for card in play.cards]
    shows_run = view.traits.has_magic and not view.claim
    run = list(takewhile(lambda card: card[1] == view.pile[-1].claim, reversed(cards)))
    showing = min(4, len(run)) if shows_run else len(view.pile[-1].cards)
    depth = magic.deciding(view.options, view.pile)
    buried = view.pile[depth] if depth is not None and depth < len(view.pile) - 1 else None
    under = ((buried.cards[-1], buried.claim, power(buried.claim) or ""),) if buried else ()
    return under, tuple(cards[-showing:])
