from collections.abc import Callable

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh, trigger_client_event

from games import rules
from games.models import Room, Table
from games.models.kinds import KINDS
from games.room import actions, presence, quiz, snapshot
from games.room.reactions import REACTIONS
from games.room.scene import Scene
from games.rules import Refused
from games.rules.events import Called, Opening, Passed, Played, Stood
from games.screens import curtain, parts, phone
from games.screens.release import RELEASE
from games.table import dealing, history, move_input
from games.table.play import submit_move
from games.text import house_rules, notices, words
from games.text.narration import Narrator
from games.views import joining
from games.views.access import admitted, arrive, found, must_admit, origin, viewer
from games.web import addresses, players

MOST_NOTICES_LOGGED = 30


def changes_since(request: HttpRequest, now: Scene, draw: Callable[[], parts.Parts]) -> HttpResponse:
    if request.GET.get("seen") == str(now.version) and request.GET.get("release", RELEASE) == RELEASE:
        return HttpResponse(status=204)
    return HttpResponse(parts.frame(draw(), {}))


def _draw(request: HttpRequest, now: Scene) -> parts.Parts:
    return phone.draw(now, viewer(request, now), origin(request))


def _page(request: HttpRequest, now: Scene, refusal: str = "") -> HttpResponse:
    """A scene holds every hand, so the template is given only what has been drawn from it."""
    playing = now.table.state if now.table else now.room
    assert playing
    about = {
        "id": now.address,
        "family": now.room is not None,
        "member": viewer(request, now).member is not None,
        "is_shared": now.room is not None and len(now.room.on_device(players.player_id(request.session))) > 1,
        "venue": now.venue,
        "head": now.table.kind.head if now.table else "",
    }
    context = {"table": about, "game": house_rules.game_name(playing.game), "refusal": refusal, "reactions": REACTIONS}
    choices = addresses.choices(request) if now.room else []
    choosing = {"addresses": choices, "home_address": addresses.home_address()} if choices else {}
    return render(request, "games/table.html", context | choosing | {"parts": _draw(request, now)})


def _note_language(room_id: str) -> None:
    in_another = Room.objects.filter(id=room_id).exclude(language=get_language())
    if in_another.exists():  # most visits then write nothing
        in_another.update(language=get_language())


def _attempt(request: HttpRequest, table_id: str, change: Callable[[Scene], None]) -> HttpResponse:
    """Only a refusal comes back this way. A change reaches the page by its socket or its next poll."""
    now = arrive(request, table_id)
    try:
        change(now)
        refusal = ""
    except Refused as error:
        refusal = words.refusal(error)
    if request.htmx:  # type: ignore[attr-defined]
        return trigger_client_event(HttpResponse(parts.note(refusal) if refusal else ""), "poll")
    return _page(request, admitted(request, table_id), refusal) if refusal else redirect("table", table_id)


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    now = found(table_id)
    if now.room and not now.admits(players.player_id(request.session)):
        return joining.for_an_outsider(request, now)
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponseClientRefresh()  # the page of someone who was removed, now that it is undone
    if now.room and now.table and now.table.phase == Table.Phase.STOPPED:
        return redirect("table", now.room.address)
    if now.room and now.is_host(viewer(request, now).member):
        _note_language(now.room.id)
    return _page(request, presence.arrive(must_admit(request, now), players.player_id(request.session)))


@require_safe
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    now = arrive(request, table_id)
    return changes_since(request, now, lambda: _draw(request, now))


@require_safe
def hand(request: HttpRequest, table_id: str, seat: int) -> HttpResponse:
    """Lifts a shared device's curtain. With no answer, the page lets it fall."""
    now = admitted(request, table_id)
    device = viewer(request, now)
    if not curtain.can_lift(now, device, seat):
        return HttpResponse(status=204)
    return HttpResponse(parts.frame(phone.lifted(now, device, seat, origin(request)), {}))


@require_POST
def move(request: HttpRequest, table_id: str) -> HttpResponse:
    player = players.player_id(request.session)
    return _attempt(request, table_id, lambda now: submit_move(table_id, move_input.from_form(request.POST), player))


@require_POST
def act(request: HttpRequest, table_id: str) -> HttpResponse:
    player, action = players.player_id(request.session), request.POST.get("do", "")
    if player is None:
        raise PermissionDenied
    if action == "name":
        action = f"name:{request.POST.get('name', '')}"
    response = _attempt(request, table_id, lambda now: actions.act(now, player, action))
    if action == "leave":
        return HttpResponseClientRedirect("/") if request.htmx else redirect("home")  # type: ignore[attr-defined]
    return response


@require_POST
def play_again(request: HttpRequest, table_id: str) -> HttpResponse:
    """For a solo game. A room deals its own."""
    now = admitted(request, table_id)
    if now.room or now.table is None:
        raise Http404
    dealt_at = KINDS[now.table.heading.kind].dealt_at
    if address := dealt_at and dealt_at(now.table.heading.subject):
        return redirect(address, preserve_request=True)
    state, opponents = now.table.state, {seat.character: seat.level for seat in now.table.seats if seat.character}
    player = players.opening_a_table(request)
    return redirect(dealing.open_solo(player, state.game, state.options, opponents, now.table.rules_name))


@require_safe
def onward(request: HttpRequest, table_id: str) -> HttpResponse:
    room = admitted(request, table_id).room
    return redirect("table", room.address if room and room.admits(players.player_id(request.session)) else table_id)


@require_safe
def log(request: HttpRequest, table_id: str) -> HttpResponse:
    now = admitted(request, table_id)
    told = snapshot.notices_at(Room.objects.get(id=now.room.id), table_id, MOST_NOTICES_LOGGED) if now.room else ()
    context = {
        "plays": _plays(table_id, Narrator(now.table.names, viewer(request, now).seat)) if now.table else [],
        "notices": [(notice.play, notices.sentence(notice.kind, notice.name, notice.other_name)) for notice in told],
    }
    return render(request, "games/log.html", context)


def _plays(table_id: str, narrator: Narrator) -> list[list[dict[str, object]]]:
    plays: list[list[dict[str, object]]] = []
    for secret_event in history.events_of(get_object_or_404(Table, id=table_id)):
        event = rules.seen_by(secret_event, narrator.you)
        if isinstance(event, Opening) and not isinstance(event, Passed):  # the log is numbered by plays
            plays.append([])
        cards = event.cards if isinstance(event, Played | Called) else ()
        if said := narrator.tell(event):
            plays[-1].append({"words": said, "cards": cards, "quiet": isinstance(event, Stood | Passed)})
    return plays


@require_safe
def game_record(request: HttpRequest, table_id: str) -> HttpResponse:
    now = admitted(request, table_id)
    if now.table is None or now.table.phase != Table.Phase.OVER:
        raise PermissionDenied(_("The record shows every hand, so it opens when the game is over."))
    if not now.table.open_book:
        raise PermissionDenied(_("Others are still playing these cards, so the record opens when the deal closes."))
    quiz.sit_out(players.player_id(request.session), table_id)
    record = history.record_of(get_object_or_404(Table, id=table_id))
    return HttpResponse(msgspec.json.encode(record), "application/json")
