import msgspec
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from games import choices, parts, players, rules, screen, seating
from games.models import Table
from games.narration import Narrator
from games.play import history, submit_move
from games.rules import Refused, record
from games.rules.events import Called, Played, Stood
from games.snapshot import snapshot_of


def visit(request: HttpRequest, table_id: str) -> Table:
    table = get_object_or_404(Table, id=table_id)
    if not snapshot_of(table).admits(players.player_id(request.session)):
        raise PermissionDenied("This game is saved in another browser, and only that browser can open it.")
    return table


def _page(request: HttpRequest, table: Table, refusal: str = "") -> HttpResponse:
    drawn = screen.draw(snapshot_of(table), players.player_id(request.session))
    context = {"table": table, "game": rules.GAMES[table.game].NAME, "parts": drawn, "refusal": refusal}
    return render(request, "games/table.html", context)


def outcome(request: HttpRequest, table_id: str, refusal: str = "") -> HttpResponse:
    """The answer to a post. The change itself reaches the page by its socket or its next poll."""
    if request.htmx:  # type: ignore[attr-defined]
        return trigger_client_event(HttpResponse(parts.note(refusal) if refusal else ""), "poll")
    return _page(request, visit(request, table_id), refusal) if refusal else redirect("table", table_id)


@require_safe
@never_cache
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    return _page(request, visit(request, table_id))


@require_safe
@never_cache
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    table = visit(request, table_id)
    if request.GET.get("seen") == str(table.version):
        return HttpResponse(status=204)
    return HttpResponse(parts.frame(screen.draw(snapshot_of(table), players.player_id(request.session)), {}))


@require_POST
def move(request: HttpRequest, table_id: str) -> HttpResponse:
    visit(request, table_id)
    try:
        submit_move(table_id, choices.from_form(request.POST), players.player_id(request.session))
    except Refused as refusal:
        return outcome(request, table_id, str(refusal))
    return outcome(request, table_id)


@require_POST
def speed(request: HttpRequest, table_id: str) -> HttpResponse:
    visit(request, table_id)
    try:
        seating.set_speed(table_id, players.player_id(request.session), request.POST.get("speed", ""))
    except Refused as refusal:
        return outcome(request, table_id, str(refusal))
    return outcome(request, table_id)


@require_POST
def play_again(request: HttpRequest, table_id: str) -> HttpResponse:
    return redirect(seating.play_again(visit(request, table_id), players.ensure_player(request)))


@require_safe
@never_cache
def log(request: HttpRequest, table_id: str) -> HttpResponse:
    table = visit(request, table_id)
    seat = table.seat_of(players.player_id(request.session))
    narrator = Narrator(tuple(seat.name for seat in table.seated), seat.number if seat else None)
    plays: list[list[dict[str, object]]] = []
    for event in (rules.seen_by(event, narrator.you) for event in history(table)):
        if isinstance(event, Played):
            plays.append([])
        cards = event.cards if isinstance(event, Played | Called) else ()
        plays[-1].append({"words": narrator.tell(event), "cards": cards, "quiet": isinstance(event, Stood)})
    return render(request, "games/log.html", {"plays": plays})


@require_safe
@never_cache
def game_record(request: HttpRequest, table_id: str) -> HttpResponse:
    table = visit(request, table_id)
    if not (table.deal and table.state and table.state.over):
        raise PermissionDenied("The record shows every hand, so it opens when the game is over.")
    entrants = (record.Entrant(seat.name, seat.level or None) for seat in table.seated)
    written = record.write(table.deal, entrants, table.moves.values_list("move", flat=True), table.state)
    return HttpResponse(msgspec.json.encode(written), "application/json")
