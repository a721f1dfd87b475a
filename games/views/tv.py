from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_http_methods, require_safe

from games import rules
from games.models import Request, Room
from games.room import codes, joining, scene, tv_pass
from games.room.joining import Obstacle
from games.room.scene import Scene
from games.rules import Refused
from games.screens import tv
from games.text import words
from games.text.match_words import MATCH_WORDS
from games.views import by_code
from games.views.access import found, origin
from games.views.table import changes_since
from games.web import languages, limits, players

FORM = "games/tv/code.html"
SECONDS_BETWEEN_LOOKS = 2
LANGUAGE_COOKIE = "cheat_table_tv_language"  # of its own, as the host's laptop may also be the TV


@require_http_methods(["GET", "HEAD", "POST"])
def type_code(request: HttpRequest) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        limits.new_table(request, None)
        try:
            options = rules.options_for(rules.DEFAULT_GAME, {})
            return redirect("tv", joining.open_room(None, rules.DEFAULT_GAME, options, 4, "normal").code)
        except Refused as refusal:
            problem = words.refusal(refusal)
    elif "code" in request.GET:
        room = by_code.find(request, request.GET["code"], FORM)
        return redirect(by_code.address_of("tv", room, request.GET["code"])) if isinstance(room, Room) else room
    _use_language(request, "")
    return _remember_language(request, render(request, FORM, {"letters": codes.LETTERS, "problem": problem}))


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest, code: str) -> HttpResponse:
    room = by_code.find(request, code, FORM)
    if not isinstance(room, Room):
        return room
    _use_language(request, room.language)
    return _remember_language(request, _table_or_door(request, room))


def _use_language(request: HttpRequest, hosts: str) -> None:
    wanted = request.GET.get("language") or request.COOKIES.get(LANGUAGE_COOKIE) or hosts
    translation.activate(languages.offered(wanted) or languages.active())


def _remember_language(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if chosen := languages.offered(request.GET.get("language")):
        response.set_cookie(LANGUAGE_COOKIE, chosen, settings.LANGUAGE_COOKIE_AGE, path="/tv/", samesite="Lax")
    return response


def _table_or_door(request: HttpRequest, room: Room) -> HttpResponse:
    now, player = scene.of(room), players.player_id(request.session)
    assert now.room
    asked = now.room.request_of(player)
    asked = asked if asked and asked.kind == Request.Kind.TV else None
    is_approved = asked and asked.status == Request.Status.APPROVED
    if tv_pass.admits(now.room, request.COOKIES, player, invited=True) or now.room.admits(player) or is_approved:
        language = languages.active()
        context = {
            "table_id": now.address,
            "parts": tv.draw(now, origin(request)),
            "language_name": dict(settings.LANGUAGES)[language],
            "next_language": languages.after(language),
        }
        return tv_pass.give(now.room, render(request, "games/tv/table.html", context))
    if request.method == "POST":
        try:
            joining.ask_for_tv(room.id, players.ensure_player(request))
        except Refused as refusal:
            return render(request, "games/tv/locked.html", {"problem": words.refusal(refusal)}, status=403)
        return redirect(request.get_full_path())
    if asked and asked.is_unanswered:
        response = render(request, "games/tv/locked.html", {"match_word": MATCH_WORDS[asked.word]})
        response["Refresh"] = SECONDS_BETWEEN_LOOKS
        return response
    return render(request, "games/tv/locked.html", {"refused": asked is not None}, status=403)


def _admitted(request: HttpRequest, table_id: str) -> Scene:
    now = found(table_id)
    if now.room is None:
        raise Http404
    player = players.player_id(request.session)
    if not (tv_pass.admits(now.room, request.COOKIES, player, now.invites) or now.room.admits(player)):
        raise PermissionDenied(str(Obstacle.LOCKED))
    return now


@require_safe
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    now = _admitted(request, table_id)
    return changes_since(request, now, lambda: tv.draw(now, origin(request)))
