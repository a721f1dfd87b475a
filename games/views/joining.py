"""The door of a room: typing its code, and the page that its invite link opens."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.models import Request, Room
from games.room import codes, joining, scene, seat_moves
from games.room.joining import Obstacle
from games.room.scene import Scene
from games.room.snapshot import RequestSnapshot
from games.rules import Refused
from games.screens import asks
from games.text import house_rules, names, words
from games.text.match_words import MATCH_WORDS
from games.views import by_code, portrait_picker
from games.web import players

FORM = "games/code.html"


@require_safe
def type_code(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return render(request, FORM)
    found = by_code.find(request, request.GET["code"], FORM)
    return redirect(by_code.address_of("join", found, request.GET["code"])) if isinstance(found, Room) else found


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = by_code.find(request, code, FORM)
    if not isinstance(room, Room):
        return room
    link, problem = codes.invite_path(room.code, room.invite_key), ""
    if request.method == "POST":
        try:
            _ask(request, room.id, request.POST.get("name", ""), request.POST.get("wish", ""))
        except Refused as refusal:
            problem = words.refusal(refusal)
        room = Room.objects.get(id=room.id)
    now, player = scene.of(room), players.player_id(request.session)
    assert now.room
    if joining.obstacle(now, player) == Obstacle.REMOVED:
        return _removed(request)
    asked = now.room.request_of(player)
    is_waiting = asked and not asked.added and (asked.is_unanswered or asked.status == Request.Status.QUEUED)
    waits_here = asked and is_waiting and (asked.kind == Request.Kind.RETURN or not now.room.admits(player))
    if request.htmx:  # type: ignore[attr-defined]
        is_same = asked and waits_here and request.GET.get("said") == asks.waiting_for(now, asked)
        return HttpResponse(status=204) if is_same else HttpResponseClientRefresh()
    if problem:
        return _door(request, now, player, problem)
    if asked and waits_here:
        return redirect(link) if request.method == "POST" else _waiting(request, now, asked, link)
    if now.room.admits(player) and (request.method == "POST" or "ask" not in request.GET):
        return redirect(room)
    return redirect(link) if request.method == "POST" else _door(request, now, player)


def for_an_outsider(request: HttpRequest, now: Scene) -> HttpResponse:
    """At a table's own address. It leads to the door only while it invites, or if a seat is being kept for them."""
    assert now.room
    player = players.player_id(request.session)
    if joining.obstacle(now, player) == Obstacle.REMOVED:
        return _removed(request)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponseClientRefresh()
    if now.invites or now.room.moved_from(player) or joining.has_seat_in_play(now, player):
        return redirect(codes.invite_path(now.room.code, now.room.invite_key))
    problem = _("You are not at this table. Ask one of its players for the code.")
    return render(request, FORM, {"problem": problem}, status=403)


def _removed(request: HttpRequest) -> HttpResponse:
    """The host can undo a removal, so the page keeps asking, and then leads back in by itself."""
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(status=204)
    return render(request, "games/removed.html", {"reason": Obstacle.REMOVED}, status=403)


def _ask(request: HttpRequest, room_id: str, name: str, wish: str) -> None:
    kind, _colon, detail = wish.partition(":")
    needs_name = kind in ("", "watch", "next", "seat")
    player = players.ensure_player(request, names.clean(name) if needs_name else "")
    if needs_name:
        portrait_picker.remember(request, player)
    match kind:
        case "":
            joining.join(room_id, player)
        case "watch":
            joining.watch(room_id, player)
        case "next" | "seat":
            joining.ask_to_play(room_id, player, detail)
        case "person":
            joining.ask_to_return(room_id, player, detail)
        case "back":
            joining.come_back(room_id, player)
        case "undo":
            joining.move_back(room_id, player)
        case "cancel":
            joining.stop_asking(room_id, player)
        case _:
            raise Refused(_("That could not be read. Reload the page and try again."))


def _waiting(request: HttpRequest, now: Scene, asked: RequestSnapshot, link: str) -> HttpResponse:
    context = {"said": asks.waiting_for(now, asked), "match_word": MATCH_WORDS.get(asked.word), "link": link}
    return render(request, "games/asking.html", context)


def _door(request: HttpRequest, now: Scene, player: UUID | None, problem: str = "") -> HttpResponse:
    """A scene holds every hand, so the template is given only these facts."""
    assert now.room
    room, obstacle, known = now.room, joining.obstacle(now, player), players.known_player(request)
    member, seats = room.member_of(player), now.in_play.seats if now.in_play else ()
    portraits = portrait_picker.choices(known, request.POST.get("portrait"), joining.portraits_taken(now, player))
    context = {
        "code": room.code,
        "link": codes.invite_path(room.code, room.invite_key),
        "game": house_rules.game_name(room.game),
        "name": request.POST.get("name", known.name if known else ""),
        "portraits": [] if member and member.is_player else portraits,
        "answer": _answer(room.request_of(player)),
        "obstacle": str(obstacle or ""),
        "problem": "" if problem == str(obstacle) else problem,
        "locked": obstacle == Obstacle.LOCKED,
        "deserted": not room.players,
        "is_in": room.admits(player),
        "plays": bool(member and member.is_player),
        "in_play": bool(now.in_play),
        "can_undo": seat_moves.can_move_back(now, player),
        "has_seat": joining.has_seat_in_play(now, player),
        "seats": [(seats[number].id, seats[number].name) for number in joining.seats_to_ask_for(now, player)],
        "someone_is_away": any(other.away for other in room.players),
        "people": [(other.id, other.name) for other in joining.people_to_be(now, player)],
    }
    return render(request, "games/join.html", context)


def _answer(asked: RequestSnapshot | None) -> str:
    if asked and asked.status == Request.Status.REPLACED:
        return _("Your seat has moved to another browser.")
    return _("The answer was no.") if asked and asked.status == Request.Status.REFUSED else ""
