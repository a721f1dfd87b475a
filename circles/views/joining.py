"""The ways into a circle: making one, an invite link, and a family table."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from circles import from_table, glance, membership
from circles.models import Circle
from daily import days
from games.models import Player
from games.rules import Refused
from games.text import names, words
from games.views.access import admitted
from games.web import players, stale
from games.web.stale import MovedOn


@require_http_methods(["GET", "HEAD", "POST"])
def circles(request: HttpRequest) -> HttpResponse:
    typed, problem = request.POST.get("circle", ""), ""
    if request.method == "POST":
        try:
            circle_name = membership.clean_name(typed)
            player, name = _named_player(request)
            return redirect(membership.create(player, circle_name, name))
        except Refused as refusal:
            problem = words.refusal(refusal)
    own = glance.at_circles(players.player_id(request.session), days.today())
    context = {"circles": own, "typed": typed, "name": _name_to_offer(request), "problem": problem}
    return render(request, "circles/circles.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, key: str) -> HttpResponse:
    circle, visitor = Circle.objects.filter(invite_key=key).first(), players.player_id(request.session)
    if circle is None:
        return render(request, "circles/dead_link.html", status=404)
    if circle.memberships.current().filter(player=visitor).exists():
        return redirect(circle)
    obstacle, problem = membership.obstacle(circle, visitor), ""
    if request.method == "POST" and not obstacle:
        try:
            return redirect(membership.join(key, *_named_player(request)))
        except Refused as refusal:
            problem = words.refusal(refusal)
    context = {"circle_name": circle.name, "name": _name_to_offer(request), "obstacle": obstacle, "problem": problem}
    return render(request, "circles/join.html", context)


@require_POST
def from_a_table(request: HttpRequest, table_id: str) -> HttpResponse:
    now, player = admitted(request, table_id), players.player_id(request.session)
    host = now.room.acting_host if now.room else None
    if not (now.room and host and player and host.player == player):
        raise PermissionDenied(_("Only a table’s host can make it a circle."))
    try:
        circle, left_out = from_table.gather(now.room.id, player)
    except Refused as refusal:
        raise MovedOn(words.refusal(refusal), reverse("table", args=[now.address])) from None
    for name in left_out:
        no_place = _(
            "%(name)s could not be added. A circle holds %(people)s people, and a person can be in %(circles)s."
        )
        limits = {"people": membership.MOST_PEOPLE, "circles": membership.MOST_CIRCLES}
        messages.warning(request, no_place % {"name": names.in_sentence(name), **limits})
    return redirect(circle)


def _named_player(request: HttpRequest) -> tuple[Player, str]:
    if request.POST.get("player") and stale.is_for_another(request):
        raise Refused(_("This browser has signed in or out since that page was opened. Please try again."))
    name = names.clean(request.POST.get("name", ""))
    return players.ensure_player(request, name), name


def _name_to_offer(request: HttpRequest) -> str:
    known = players.known_player(request)
    return request.POST.get("name", known.name if known else "")
