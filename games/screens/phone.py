"""What one phone shows of a table, drawn from its seat's view alone."""

from collections.abc import Hashable
from functools import cache
from math import ceil

from games import rules
from games.room.scene import Scene, Viewer
from games.room.snapshot import RoomSnapshot
from games.rules import SeatView
from games.screens import (
    asks,
    curtain,
    felt,
    people,
    quiz,
    result,
    switches,
    table_rules,
    waiting,
    yours,
)
from games.screens.felt import SEATS
from games.screens.middle import Sides
from games.screens.parts import EMPTY, Part, Parts, part, text
from games.screens.release import RELEASE
from games.table.snapshot import TableSnapshot
from games.text import caching, house_rules
from games.text.caching import latest_by_language
from games.text.narration import Narrator

PAGE = ("version", "layout", "game", "heading", "extra", "code", "asks", "notices", "reaction", "onward", "look")
LOBBY = ("invite", "score", "people", "own_name", "chosen", "switches", "rules", "start")
MENU = ("menu_invite", "menu_score", "menu_people", "menu_switches", "hosts_switches", "menu_rules")
FELT = ("middle", "showdown", "supplies", "earlier", "told", "next", "remark", "timer")
YOURS = (*yours.PARTS, "whose", "shared", "quiz", "result")

BLANK = dict.fromkeys((*PAGE, *LOBBY, *MENU, *SEATS, *FELT, *YOURS), EMPTY) | {"release": text(RELEASE)}
# Each word, and the part whose being there it tells of.
LAYOUT_WORDS = {"lobby": "start", "over": "result", "asking": "asks", "between-games": "score", "quiz": "quiz"}
LAYOUT_WORDS |= {"table-cards": "mine", "lifted": "whose", "shared": "shared", "chance": "chance"}
LAYOUT_WORDS |= {"interjecting": "out_of_turn"}
TELLING_PARTS = (*LAYOUT_WORDS.values(), *SEATS)


def draw(now: Scene, viewer: Viewer, origin: str) -> Parts:
    """`origin` is the start of a link that other devices can open."""
    drawn = BLANK | {"version": text(str(now.version))}
    if now.room and not viewer.member:
        now = Scene(now.address, now.table, None)  # they may look at a game that they played, but not at the room
    drawn |= _surroundings(now, viewer, origin)
    if now.room:
        drawn |= _news(now, now.room, viewer)
    if now.table:
        drawn |= _game(now, now.table, viewer)
    drawn["layout"] = _layout(drawn)
    return drawn


def lifted(now: Scene, viewer: Viewer, seat: int, origin: str) -> Parts:
    """On a shared device, the parts that show one seat's cards. They go over what `draw` gives."""
    shown = curtain.lifted(now, seat)
    return shown | {"layout": _layout(draw(now, viewer, origin) | shown)}


def _layout(drawn: Parts) -> Part:
    """Words for the style sheets, which on older phones cannot ask what a part holds."""
    filled = tuple([drawn[name] != EMPTY for name in TELLING_PARTS])
    return _layout_words(filled, drawn["middle"].template == "claim", drawn["hand"].template == "columns")


@cache
def _layout_words(filled: tuple[bool, ...], has_claim: bool, has_big_hand: bool) -> Part:
    others = sum(filled[len(LAYOUT_WORDS) :])
    holds = dict(zip(LAYOUT_WORDS, filled, strict=False))
    holds |= {"crowded": others > felt.MOST_WITH_ELBOW_ROOM, f"row-of-{_row_length(others)}": others > 0}
    holds |= {"claim": has_claim, "big-hand": has_big_hand}
    return text(" ".join(word for word, is_so in holds.items() if is_so))


def _row_length(others: int) -> int:
    return others if others <= felt.MOST_WITH_ELBOW_ROOM else ceil(others / 2)


def _surroundings(now: Scene, viewer: Viewer, origin: str) -> Parts:
    """The parts that a move leaves as they were."""
    table = now.table
    if now.room is None:
        assert table
        shown = (
            table.phase,
            table.seats,
            table.state.options,
            table.speed,
            table.heading,
            table.unaided,
            table.rules_name,
        )
        return _solo_setting(now.address, viewer, shown, now=now)
    key = caching.language(), viewer, origin, now.address, table and (table.phase, table.seats, table.state.options)
    if (found := now.room.drawn.get(key)) is None:
        found = now.room.drawn[key] = _setting(now, viewer) | _room(now, now.room, viewer, origin)
    return found


@latest_by_language(2048)
def _solo_setting(_address: str, viewer: Viewer, _shown: Hashable, now: Scene) -> Parts:
    return _setting(now, viewer)


def _setting(now: Scene, viewer: Viewer) -> Parts:
    """The lobby shows what Menu holds during a game."""
    playing = now.table.state if now.table else now.room
    assert playing
    place, may_change = "menu_" if now.table else "", now.table is None and now.is_host(viewer.member)
    here = table_rules.of(now)
    return {
        "game": text(playing.game),
        "look": felt.look(now),
        "heading": text(str(now.table.heading) if now.table else house_rules.game_name(playing.game)),
        **switches.draw(now, viewer),
        "chosen": part("chosen", here=here) if may_change else EMPTY,
        f"{place}rules": part("rules", here=here, may_change=may_change, is_folded=bool(now.table)),
    }


def _room(now: Scene, room: RoomSnapshot, viewer: Viewer, origin: str) -> Parts:
    if now.has_moved_on:
        return {"onward": part("onward", table_id=now.address)}
    place, member = "menu_" if now.table else "", viewer.member
    drawn = {
        f"{place}invite": people.invite("invite", now, room, origin),
        f"{place}score": people.score(now, room),
        f"{place}people": people.listed("people", now, room, viewer),
    }
    if now.table is None:
        assert member
        return drawn | {
            "start": part("waiting", panel=waiting.in_the_lobby(now, room, viewer)),
            "own_name": part(
                "own_name", name=(room.owner_or_speaker(member.player) or member).name, address=now.address
            ),
        }
    return drawn | {
        "code": part("code", code=room.code),
        "reaction": people.reaction(room),
        "extra": part("react") if member and member.plays else EMPTY,
    }


def _news(now: Scene, room: RoomSnapshot, viewer: Viewer) -> Parts:
    return {} if now.has_moved_on else {"asks": asks.draw(now, room, viewer), "notices": people.notices(now, room)}


def _game(now: Scene, table: TableSnapshot, viewer: Viewer) -> Parts:
    view = rules.view(table.state, viewer.seat)
    seat = None if view.seat is None else table.seats[view.seat]
    narrator = Narrator(table.names, view.seat)
    drawn = felt.draw(now, view, narrator, _sides(len(view.counts), view.seat))
    if seat and seat.level:
        drawn |= felt.say(now.public_view, Narrator(table.names, None))  # the bot is being asked
    if view.result:
        drawn["quiz"] = quiz.draw(now, viewer)
        drawn["next"] = quiz.said(drawn["quiz"]) or result.said(now, view)
        return drawn | {"result": _result(now, table, view, viewer)}
    if not table.in_play:
        return drawn
    if table.allows_hints:
        drawn["extra"] = part("hint", table_id=table.id)
    if viewer.shared_seats:
        return drawn | curtain.down(now, view, viewer.shared_seats)
    panel = waiting.during_a_game(now, now.room, viewer) if now.room else waiting.in_a_solo_game(view)
    drawn |= yours.draw(table, view, panel)
    return drawn


@cache
def _sides(seats: int, you: int | None) -> Sides:
    """The others sit in one or two rows from left to right, and you sit below."""
    row = list(range(seats)) if you is None else [(you + step) % seats for step in range(1, seats)]
    across = _row_length(len(row))
    sides = {seat: (100 * (2 * (place % across) + 1 - across) // across, -100) for place, seat in enumerate(row)}
    return sides if you is None else sides | {you: (0, 100)}


def _result(now: Scene, table: TableSnapshot, view: SeatView, viewer: Viewer) -> Part:
    return part(
        "result",
        table_id=table.id,
        headline=result.headline(now, view),
        footnote=result.footnote(now, view),
        won=any(table.seats[seat].won for seat in viewer.seats),
        placings=result.placings(now, view),
        family=table.room_id is not None,
        open_book=table.open_book,
        kind=table.kind,
        subject=table.heading.subject,
        moved_on=now.has_moved_on,
        voting=quiz.draw(now, viewer) != EMPTY,
        hosts=now.is_host(viewer.member),
        panel=waiting.at_the_result(now, now.room, viewer) if now.room and not now.has_moved_on else None,
    )
