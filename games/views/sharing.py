"""The pages on which a device adds someone, or changes their name and face."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.models import Member, Room
from games.room import actions, joining, sharing
from games.room.scene import Scene
from games.room.snapshot import MemberSnapshot
from games.rules import Refused
from games.text import words
from games.text.portraits import PORTRAITS
from games.views import news, portrait_picker
from games.views.access import admitted, arrive
from games.web import players


@require_http_methods(["GET", "HEAD", "POST"])
def add_someone(request: HttpRequest, table_id: str) -> HttpResponse:
    def add(room: Room, actor: Member) -> None:
        if "person" in request.POST:
            sharing.take_in(room, actor, request.POST["person"])
        else:
            sharing.add_someone(room, actor, request.POST.get("name", ""), _portrait(request))

    return _form(request, _latest(request, table_id), add)


@require_http_methods(["GET", "HEAD", "POST"])
def change_someone(request: HttpRequest, table_id: str, member_id: str) -> HttpResponse:
    def change(room: Room, actor: Member) -> None:
        sharing.change(room, actor, member_id, request.POST.get("name", ""), _portrait(request))

    now = _latest(request, table_id)
    assert now.room
    people = now.room.on_device(players.player_id(request.session))
    person = next((one for one in people if one.added and str(one.id) == member_id), None)
    return _form(request, now, change, person) if person else redirect("table", now.address)


def _latest(request: HttpRequest, table_id: str) -> Scene:
    """People belong to the room, so these pages go on working when it has moved on to another game."""
    if (room := admitted(request, table_id).room) is None:
        raise Http404
    return arrive(request, room.address)


def _portrait(request: HttpRequest) -> str:
    return sent if (sent := request.POST.get("portrait", "")) in PORTRAITS else ""


def _form(
    request: HttpRequest, now: Scene, change: Callable[[Room, Member], None], person: MemberSnapshot | None = None
) -> HttpResponse:
    assert now.room
    player, problem = players.player_id(request.session), ""
    if request.method == "POST":
        try:
            actions.act_in_room(now, player, change, any_page=True)
            return redirect("onward", now.address)
        except Refused as refusal:
            problem = words.refusal(refusal)
    own_face = person.portrait if person else None
    taken = joining.portraits_taken(now, None) - {own_face}
    others = [] if person else [member for member in now.room.players if member.player != player]
    context = {
        "table_id": now.address,
        "is_new": person is None,
        "name": request.POST.get("name", person.name if person else ""),
        "portraits": portrait_picker.choices(None, request.POST.get("portrait", own_face), taken),
        "problem": problem,
        "in_play": bool(now.in_play),
        "people": [(member.id, member.name) for member in others],
        "someone_is_away": any(member.away for member in others),
    }
    return render(request, "games/add_someone.html", context | news.context(request, now))
