"""Your own cards, and the buttons that your prompt allows."""

import json
from collections.abc import Iterable, Sequence
from itertools import combinations, groupby, pairwise
from math import ceil

from django.utils import timezone
from django.utils.safestring import SafeString

from games.rules import Options, SeatView, calling, magic
from games.rules.cards import ACE_HIGH, JOKER, Cards, Rank, in_order, of_rank
from games.rules.moves import ANSWERS, Offer
from games.screens.parts import EMPTY, Part, part
from games.table.snapshot import TableSnapshot
from games.text import words
from games.text.caching import cached_by_language, ngettext
from games.text.caching import gettext as _

# The most cards that one, two, three and four rows hold on a narrow phone. Beyond that, each rank is a column.
ROWS_HOLD = (9, 18, 27, 40)


def in_play(view: SeatView) -> Cards:
    """The hand, with any face-up cards that can go with it, or all of those once it is empty."""
    if not view.traits.has_table_cards or view.seat is None:
        return view.hand
    # Aces are high in these games, so they are held at the high end.
    with_up = next((offer.cards for offer in view.prompt.offers if offer.first), ())
    return tuple(sorted(with_up or view.hand or view.up[view.seat], key=lambda card: (ACE_HIGH + JOKER).index(card[0])))


def is_in_columns(held: Cards) -> bool:
    return len(held) > ROWS_HOLD[-1]


def turn_kinds(table: TableSnapshot, view: SeatView) -> tuple[str, ...]:
    """Covering a play is offered only once the computer players have answered it."""
    return (
        ()
        if view.claim and not table.cover_at
        else tuple(kind for kind in view.prompt.kinds if kind not in (*ANSWERS, "chance"))
    )


def cards(table: TableSnapshot, view: SeatView) -> Part:
    held, prompt = in_play(view), view.prompt
    if view.seat is None or view.seat in view.out:
        return EMPTY
    if not held and view.traits.has_table_cards and view.down[view.seat]:
        kind = next((kind for kind in turn_kinds(table, view) if kind in ("flip", "peek")), "")
        return part("face_down", positions=range(view.down[view.seat]), kind=kind, wait=_wait(table, view))
    # A card is dimmed only where it would be played openly: face down, any card can go.
    your_turn = not view.claim and ("pick_up" in prompt.kinds or "play" in prompt.kinds)
    open_turn = your_turn and not (prompt.claimed and view.hand)
    playable = prompt.cards if open_turn else held
    suggested = held if any(offer.first for offer in prompt.offers) else prompt.choose_from[: prompt.choose]
    lifted = prompt.out_of_turn[0].cards if prompt.out_of_turn else ()
    return _fan(view.options, held, playable, view.taken, suggested, lifted, not view.hand)


@cached_by_language(2048)
def _fan(
    options: Options, held: Cards, playable: Cards, taken: Cards, suggested: Cards, lifted: Cards, face_up: bool
) -> Part:
    """Most frames leave a hand as it was. Each card is a part of its own, so that it is rendered only once."""
    power = magic.powers(options).get
    drawn = []
    for place, card in enumerate(held):
        twins_before = held[:place].count(card)
        drawn.append(
            part(
                "held",
                held=card,
                is_twin=bool(twins_before),
                ends_rank=not of_rank(held[place + 1 : place + 2], card[0]),
                power=power(card[0], ""),
                playable=card in playable,
                taken=taken.count(card) > twins_before,
                lifted=lifted.count(card) > twins_before,
                suggested=suggested.count(card) > twins_before,
            ).html
        )
    if is_in_columns(held):
        by_rank = groupby(zip(held, drawn, strict=True), key=lambda pair: pair[0][0])
        return part("columns", ranks=tuple(_together(one for _card, one in column) for _rank, column in by_rank))
    rows = 1 + sum(len(held) > most for most in ROWS_HOLD)
    # A magic card needs its full width, for its label.
    breaks = () if options.powers else row_breaks(held, rows)
    return part(
        "hand",
        lines=tuple(_together(drawn[start:end]) for start, end in pairwise(breaks or (0, len(held)))),
        grouped=bool(breaks),
        face_up=face_up and bool(held),
        rows=rows,
        overlaps=max(1, ceil(len(held) / rows) - 1),
        wide_overlaps=max(1, ceil(len(held) / (1 if len(held) <= 20 else 2)) - 1),
    )


def _together(drawn: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(drawn))


def row_breaks(held: Cards, rows: int) -> tuple[int, ...]:
    """Where each row starts and the last one ends, so that no rank is split. Empty if a row would be too full."""
    between_ranks = [place for place in range(1, len(held)) if held[place][0] != held[place - 1][0]]
    ways = [(0, *breaks, len(held)) for breaks in combinations(between_ranks, rows - 1)]

    def fullest(way: tuple[int, ...]) -> int:
        return max(end - start for start, end in pairwise(way))

    best = min(ways, key=fullest, default=())
    return best if best and fullest(best) <= ROWS_HOLD[0] else ()


def controls(table: TableSnapshot, view: SeatView, is_shared: bool = False) -> Part:
    prompt, turn = view.prompt, turn_kinds(table, view)
    offers = prompt.offers if "play" in turn else ()
    if view.claim:
        marked = view.claim.claim
    elif view.demand.kind == "exactly":
        marked = view.due
    else:
        marked = " ".join(prompt.claims) if prompt.claimed and view.hand and view.demand.rank else ""
    if marked and view.options.wild_jokers:
        marked += f" {JOKER}"
    return part(
        "controls",
        step=view.step,
        seats=(view.seat,) if is_shared else (),
        answering="call" in prompt.kinds,
        racing=view.options.calls == "shout",
        turn=turn,
        forced=turn == ("pick_up",),
        choose=prompt.choose,
        claims=prompt.claims if offers and prompt.claimed else (),
        offers=_for_the_page(view, offers) if offers else "",
        wait=_wait(table, view) if turn else 0,
        idle="" if turn or "call" in prompt.kinds else _idle(view),
        marked=marked,
    )


def _for_the_page(view: SeatView, offers: Sequence[Offer]) -> str:
    """So that the page can name a play, and choose its claim, without knowing any rule. It goes in single quotes."""
    return json.dumps([_describe(view, offer) for offer in offers], separators=(",", ":")).replace("'", r"\u0027")


def _describe(view: SeatView, offer: Offer) -> dict[str, object]:
    return {
        "claim": offer.claim,
        "cards": None if offer.cards == in_order(in_play(view)) else offer.cards,
        **({"first": offer.first} if offer.first else {}),
        "true": [card for card in offer.cards if calling.is_true(view.options, card, offer.claim)],
        "labels": _labels(offer.claim, offer.most),
        "tooMany": ngettext("Play at most %(most)d card", "Play at most %(most)d cards", offer.most)
        % {"most": offer.most},
    }


@cached_by_language(1024)
def _labels(claim: Rank, most: int) -> list[str]:
    return [_("Play %(claim)s") % {"claim": words.claim(count, claim)} for count in range(1, most + 1)]


def _wait(table: TableSnapshot, view: SeatView) -> int:
    """Milliseconds until the play may be covered."""
    left = (table.cover_at - timezone.now()).total_seconds() if view.claim and table.cover_at else 0
    return max(0, ceil(left * 10) * 100)


def _idle(view: SeatView) -> str:
    assert view.seat is not None
    if view.seat in view.out:
        return _("You went out %(place)s.") % {"place": words.place(1 + view.out.index(view.seat))}
    left = view.cards_left(view.seat)
    return ngettext("You have %(count)d card left", "You have %(count)d cards left", left) % {"count": left}
