"""Opening a room, and choosing its game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import rules
from games.models import Member, Player, Room
from games.room import actions, host, joining
from games.room.snapshot import RoomSnapshot
from games.rules import Refused
from games.text import words
from games.text.characters import as_offered
from games.views import news, portrait_picker, setting_up
from games.views.access import arrive
from games.views.forms import FamilyForm, GameForm, as_chosen
from games.web import players


@require_http_methods(["GET", "HEAD", "POST"])
def friends(request: HttpRequest) -> HttpResponse:
    form = setting_up.form_for(request, FamilyForm, _last_set_up(players.known_player(request)))
    if isinstance(form, HttpResponse):
        return form
    if form.is_valid():
        chosen, player = form.cleaned_data, players.opening_a_table(request, form.cleaned_data["name"])
        portrait_picker.remember(request, player)
        size, name = form.seat_count(), setting_up.keep_named(player, form)
        try:
            return redirect(joining.open_room(player, chosen["game"], form.options, size, chosen["level"], name))
        except Refused as refusal:
            form.add_error(None, words.refusal(refusal))
    portraits = portrait_picker.choices(players.known_player(request), form["portrait"].value())
    return render(request, "games/friends.html", {"form": form, "portraits": portraits})


def _last_set_up(player: Player | None) -> dict[str, str]:
    """That of the room that they played in most lately, even if they have left it."""
    if player is None:
        return {}
    room = Room.objects.filter(members__player=player, members__plays=True).order_by("active_at").last()
    if room is None:
        return {"name": player.name}
    chosen = as_chosen(room.game, room.options) | setting_up.way_named(player, room.game, room.rules_name)
    return chosen | {"name": player.name, "seats": str(room.size), "level": as_offered(room.bot_level)}


@require_http_methods(["GET", "HEAD", "POST"])
def change_game(request: HttpRequest, table_id: str) -> HttpResponse:
    now = arrive(request, table_id)
    if now.room is None:
        raise Http404
    player = players.ensure_player(request)  # nobody else is admitted
    way = setting_up.way_named(player, now.room.game, now.room.rules_name)
    form = setting_up.form_for(request, GameForm, as_chosen(now.room.game, now.room.options) | way)
    if isinstance(form, HttpResponse):
        return form
    fewer_seats = _fewer_seats(now.room, form) if form.is_valid() else None
    if fewer_seats and request.POST.get("fewer_seats") != str(fewer_seats):
        wording = _("These rules have cards for only %(most)d players. Save again to cut the table to %(most)d seats.")
        form.add_error(None, wording % {"most": fewer_seats})
    if form.is_valid():

        def change(room: Room, actor: Member) -> None:
            game, name = form.cleaned_data["game"], setting_up.keep_named(player, form)
            # Someone else's set is not offered to this host, so its name stays for as long as its rules do.
            if not (name or way) and (game, form.options) == (room.game, room.options):
                name = room.rules_name
            host.set_game(room, actor, game, form.options, name)

        try:
            actions.act_in_room(now, player.id, change)
            return redirect("table", table_id)
        except Refused as refusal:
            form.add_error(None, words.refusal(refusal))
    context = {"form": form, "table_id": table_id, "seats": now.room.seats_to_deal, "fewer_seats": fewer_seats}
    context |= news.context(request, now)
    return render(request, "games/change_game.html", context)


def _fewer_seats(room: RoomSnapshot, form: GameForm) -> int | None:
    """How many seats these rules would leave, if they have too few cards for the open ones."""
    most = rules.seat_counts(form.cleaned_data["game"], form.options)[-1]
    return most if len(room.line_up) <= most < room.size else None
