"""What one phone shows of a table, drawn from its seat's view alone."""

from math import ceil
from uuid import UUID

from games import names, rules, words
from games.rules import SeatView
from games.rules.cards import of_rank
from games.screens import company, felt
from games.screens.parts import EMPTY, Part, Parts, part, text
from games.snapshot import Snapshot

SLOTS = (
    *("version", "heading", "code", "asks", "notices", "onward", "invite", "people", "switches", "start"),
    *("menu_invite", "menu_people", "menu_switches", *(f"seat{place}" for place in range(felt.MOST_SEATS))),
    *("middle", "earlier", "say", "timer", "stakes", "hand", "controls", "result"),
)

# The most cards that one, two, three and four rows hold on a narrow phone. Beyond that there are five.
ROWS_HOLD = (9, 18, 27, 40)


def admits(table: Snapshot, player: UUID | None) -> bool:
    return table.admits(player)


def draw(table: Snapshot, player: UUID | None, origin: str) -> Parts:
    drawn = dict.fromkeys(SLOTS, EMPTY) | {"version": text(str(table.version)), "heading": text(table.heading)}
    place = "menu_" if table.state else ""
    drawn[f"{place}switches"] = company.switches(table, player)
    if table.family:
        drawn |= {
            f"{place}invite": company.invite("invite", table, origin),
            f"{place}people": company.people("people", table, player),
            "code": part("code", code=table.code) if table.state else EMPTY,
            "asks": company.asks(table, player),
            "notices": felt.notices(table),
            "onward": part("onward", table_id=table.id) if table.rematch else EMPTY,
        }
    if table.state is None:
        return drawn | {"start": _unseated(table, player) or _start(table, player)}
    view = rules.view(table.state, table.seat_of(player))
    drawn |= felt.draw(table, view, _sides(view))
    if view.seat is not None and table.seats[view.seat].level:
        drawn["say"] = felt.say(table, rules.view(table.state, None))  # it is the bot that is being asked
    if view.result:
        return drawn | {"result": _result(table, view, player)}
    stand_by = _unseated(table, player)
    return drawn | {
        "stakes": EMPTY if stand_by else _stakes(table, view),
        "hand": EMPTY if view.seat is None else _hand(view),
        "controls": stand_by or _controls(view),
    }


def _sides(view: SeatView) -> felt.Sides:
    """The others sit in a row from left to right, and you sit below."""
    seats = len(view.counts)
    row = list(range(seats)) if view.seat is None else [(view.seat + step) % seats for step in range(1, seats)]
    sides = {seat: (100 * (2 * place + 1 - len(row)) // len(row), -100) for place, seat in enumerate(row)}
    return sides if view.seat is None else sides | {view.seat: (0, 100)}


def _host_name(table: Snapshot) -> str:
    return "the host" if table.host is None else names.in_sentence(table.seats[table.host].name)


def _start(table: Snapshot, player: UUID | None) -> Part:
    ready = any(seat.ready for seat in table.seats if seat.player == player)
    return part("start", hosting=table.is_host(player), host=_host_name(table), ready=ready)


def _unseated(table: Snapshot, player: UUID | None) -> Part | None:
    """What stands in for the buttons while someone is watching, or a bot is playing for them."""
    if guest := table.guest_of(player):
        waiting = guest.is_asking or guest.status == "next"
        return part("watching", words=company.guest_is_told(table, guest), code="" if waiting else table.code)
    seat = table.seat_of(player)
    return part("covered") if seat is not None and table.seats[seat].level else None


def _stakes(table: Snapshot, view: SeatView) -> Part:
    if not view.claim or "call" not in view.prompt.kinds:
        return EMPTY
    going_out = not view.counts[view.claim.seat]
    return part(
        "stakes",
        held=words.claim(len(of_rank(view.hand, view.claim.claim)), view.claim.claim),
        pile=view.pile_size,
        going_out=names.in_sentence(table.seats[view.claim.seat].name) if going_out else "",
        scored=bool(table.organiser),
    )


def _hand(view: SeatView) -> Part:
    count = len(view.hand)
    rows = 1 + sum(count > most for most in ROWS_HOLD)
    wide_rows = 1 if count <= 20 else 2
    return part(
        "hand",
        cards=view.hand,
        taken=view.taken,
        rows=rows,
        overlaps=max(1, ceil(count / rows) - 1),
        wide_overlaps=max(1, ceil(count / wide_rows) - 1),
    )


def _controls(view: SeatView) -> Part:
    claim = view.prompt.claims[0] if view.prompt.claims else None
    labels = [f"Play {words.claim(count, claim)}" for count in range(1, view.prompt.most + 1)] if claim else []
    return part(
        "controls",
        step=view.step,
        kinds=view.prompt.kinds,
        held=len(view.hand),
        claim=claim,
        labels="|".join(labels),
        due=view.claim.claim if view.claim else view.due,
    )


def _result(table: Snapshot, view: SeatView, player: UUID | None) -> Part:
    assert view.result
    asked = view.seat is not None and table.seats[view.seat].ready and not table.is_host(player)
    guest = table.guest_of(player)
    return part(
        "result",
        table_id=table.id,
        headline=felt.narrator_for(table, view.seat).what_next(view),
        won=view.seat is not None and view.result.places[view.seat] == 1,
        placings=felt.placings(table, view),
        family=table.family,
        organiser=table.organiser,
        open_book=table.open_book,
        moved_on=bool(table.rematch),
        waiting=company.guest_is_told(table, guest) if guest else f"Waiting for {_host_name(table)}." if asked else "",
        code=table.code if guest and not guest.is_asking and guest.status != "next" else "",
    )
