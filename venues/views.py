import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from duels import progress
from duels.rivals import LADDER
from games.models import Table
from games.room import quiz
from games.table.history import Story
from games.text.venues import BY_LEVEL, VENUES, Venue
from games.views import news
from games.views.access import admitted
from games.web import players
from games.web.stale import MovedOn
from review import advice
from venues import notebook, road
from venues.kinds import VENUE

VENUES_A_DUEL = 2


def _venue(number: int) -> Venue:
    if not 1 <= number <= len(VENUES):
        raise Http404
    return VENUES[number - 1]


@require_safe
def the_road(request: HttpRequest) -> HttpResponse:
    """A duel stands after every second venue. Duels open in their own order, so none waits for a venue."""
    player = players.player_id(request.session)
    rivals = {rival.number * VENUES_A_DUEL: rival for rival in LADDER}
    context = {
        "stops": [(venue, rivals.get(venue.number)) for venue in VENUES],
        "won": road.won(player),
        "current": road.current(player),
        "beaten": progress.of(player).beaten,
    }
    return render(request, "venues/road.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def play(request: HttpRequest, number: int) -> HttpResponse:
    venue = _venue(number)
    if request.method != "POST":
        return redirect("road")
    if number > road.current(players.player_id(request.session)).number:
        raise MovedOn(_("That venue opens when you have won at the one before it."), reverse("road"))
    return redirect(road.deal(players.opening_a_table(request), venue))


@require_safe
def open_notebook(request: HttpRequest, number: int) -> HttpResponse:
    venue, player = _venue(number), players.player_id(request.session)
    quiz.sit_out(player)  # its counts would hint at the answers
    context = {"venue": venue, "pages": notebook.at(player, venue), "back": _game_to_go_back_to(request)}
    return render(request, "venues/notebook.html", context | news.context(request))


def _game_to_go_back_to(request: HttpRequest) -> str:
    address = request.GET.get("from", "")
    return address if re.fullmatch("[0-9a-f]{24}", address) else ""


@require_safe
def after_a_game(request: HttpRequest, table_id: str) -> HttpResponse:
    """The part of a result that is about its venue."""
    now, player = admitted(request, table_id), players.player_id(request.session)
    table = get_object_or_404(Table, id=table_id, kind=VENUE.key, phase=Table.Phase.OVER)
    assert now.table
    venue, won = BY_LEVEL[table.subject], table.seated[0].won
    has_clue = not won and road.has_earned_a_clue(player, venue)
    context = {
        "venue": venue,
        "won": won,
        "is_furthest_win": road.won(player) == venue.number,
        "advice": "" if won else advice.one_thing(Story(table), 0, now.table.names, of_faces=not has_clue),
        "has_clue": has_clue,
        "clue": notebook.clue(player, venue) if has_clue else None,
    }
    return render(request, "venues/after.html", context)
