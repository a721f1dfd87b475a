"""A browser's own games: those that it can resume, and those that are over."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import rules
from games.models import Member, Seat, Table
from games.room import patience
from games.text import house_rules, names, words
from games.views.access import found, must_admit
from games.web import players


@dataclass
class Listed:
    """A table holds every hand, so a template is given only this."""

    id: str
    heading: str
    others: str
    when: datetime
    status: str = ""
    place: int | None = None
    covered: bool = False
    is_waiting: bool = True  # rather than a room that everyone has gone home from


def to_resume(player: UUID | None, dismissed: bool) -> list[Listed]:
    """Their unfinished solo games, and their rooms, in a game or between games."""
    if player is None:
        return []
    seats = _seats_of(player).filter(table__phase=Table.Phase.PLAYING, table__room=None, dismissed=dismissed)
    members = Member.objects.filter(player=player, standing=Member.Standing.IN, dismissed=dismissed)
    listed = [*map(_game, seats), *map(_room, members.select_related("room").order_by("added", "id"))]
    lent = Member.objects.filter(moved_from=player, standing=Member.Standing.IN) if not dismissed else ()
    listed += (_room(member) for member in lent if patience.can_be_moved_back(member))
    once_each = {one.id: one for one in reversed(listed)}  # a room may have several of this device's people
    return sorted(once_each.values(), key=lambda one: one.when, reverse=True)


@require_safe
def past_games(request: HttpRequest) -> HttpResponse:
    player = players.player_id(request.session)
    finished = _seats_of(player).filter(table__phase=Table.Phase.OVER).order_by("-table__active_at")
    page = Paginator(finished, 20).get_page(request.GET.get("page"))
    context = {
        "page": {"earlier": page.has_next() and page.number + 1, "later": page.number - 1},
        "games": list(map(_game, page)),
        "dismissed": to_resume(player, dismissed=True) if page.number == 1 else [],
    }
    return render(request, "games/past.html", context)


@require_POST
def dismiss(request: HttpRequest, table_id: str) -> HttpResponse:
    """It only hides the game from this player's Home."""
    now, player = found(table_id), players.player_id(request.session)
    if now.room and now.room.moved_from(player):
        return redirect("table", table_id)  # its seat has moved, which it must not miss
    must_admit(request, now)
    if now.room:
        Member.objects.filter(room_id=now.room.id, player=player).update(dismissed=True)
    else:
        Seat.objects.filter(table_id=table_id, player=player).update(dismissed=True)
    return redirect("home")


def _seats_of(player: UUID | None) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player) if player else Seat.objects.none()
    return seats.select_related("table").defer("table__deal").prefetch_related("table__seats")


def _game(seat: Seat) -> Listed:
    table = seat.table
    others = _named([other.name for other in table.seated if other != seat])
    cards_left = words.cards(rules.view(table.state, None).cards_left(seat.number))
    return Listed(table.id, str(table.heading), others, table.active_at, cards_left, seat.place, seat.is_covered)


def _room(member: Member) -> Listed:
    room = member.room
    if (table := room.table_in_play) and (seat := room.seat_in_play(member)):
        return _game(seat)
    if table:
        status = _("Under way")
    elif room.table or room.tables.exists():
        status = _("Between games")
    else:
        status = _("Not started")
    others = _named([other.name for other in room.players if other != member])
    is_waiting = any(other.here_until for other in room.players)
    when = room.table.active_at if room.table else room.active_at
    return Listed(room.address, house_rules.game_name(room.game), others, when, status, is_waiting=is_waiting)


def _named(people: list[str]) -> str:
    return words.listed([names.in_sentence(names.shown(name)) for name in people])
