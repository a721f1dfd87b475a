from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from bots.tasks import sitting_at
from games import rules
from games.models import Table
from games.room import quiz
from games.room.scene import Scene
from games.rules import Refused
from games.screens import faces, parts
from games.table.history import Story
from games.text import words
from games.text.narration import Narrator
from games.views import news
from games.views.access import admitted, viewer
from games.web import players
from review import coach, page, retry, teaser


def _finished(request: HttpRequest, table_id: str) -> tuple[Scene, Table]:
    now = admitted(request, table_id)
    if now.table is None or now.table.phase != Table.Phase.OVER:
        raise PermissionDenied(_("The review shows every hand, so it opens when the game is over."))
    return now, get_object_or_404(Table, id=table_id)


def _narrator(request: HttpRequest, now: Scene) -> Narrator:
    assert now.table
    return Narrator(now.table.names, viewer(request, now).seat)


@require_safe
def review(request: HttpRequest, table_id: str) -> HttpResponse:
    """A shared device reads it as any of its people. Only its owner's game can be tried again."""
    (now, table), player = _finished(request, table_id), players.player_id(request.session)
    assert now.table
    quiz.sit_out(player, table_id)
    seats = now.seats_of(player)
    reader = next((seat for seat in seats if str(seat) == request.GET.get("seat")), next(iter(seats), None))
    own = {
        "table_id": table_id,
        "title": _("What really happened"),
        "way_back": page.WayBack(table.get_absolute_url(), _("%(game)s: the result") % {"game": table.heading}),
        "readers": [(seat, faces.of_seat(now.table.seats[seat])) for seat in seats] if len(seats) > 1 else [],
    }
    may_retry = reader == now.table.seat_of(player)
    return page.draw(request, table, Narrator(now.table.names, reader), own | news.context(request, now), may_retry)


@require_safe
def tease(request: HttpRequest, table_id: str) -> HttpResponse:
    now, table = _finished(request, table_id)
    if now.quiz and now.quiz.has_secrets:  # a count of someone's lies would hint at the answers
        return HttpResponse(escape(_("True or lie? is next. If you look now, you cannot vote.")))
    return HttpResponse(escape(teaser.sentence(Story(table), _narrator(request, now))))


@require_POST
def try_again(request: HttpRequest, table_id: str) -> HttpResponse:
    table, kept = _finished(request, table_id)[1], request.POST.get("kept", "")[:6]
    quiz.sit_out(players.player_id(request.session), table_id)
    try:
        return redirect(retry.from_move(table, players.opening_a_table(request), int(kept) if kept.isdecimal() else -1))
    except Refused as refusal:
        raise PermissionDenied(words.refusal(refusal)) from None


@require_safe
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    now = admitted(request, table_id)
    if not (now.table and now.table.allows_hints):
        reason = now.table and now.table.kind.no_hints
        return HttpResponse(parts.note(str(reason or _("Hints are for solo games that do not count."))))
    table, narrator = get_object_or_404(Table, id=table_id), _narrator(request, now)
    view = rules.view(table.state, narrator.you)
    if view.seat is None or not view.prompt.kinds:
        return HttpResponse(parts.note(_("There is nothing for you to decide just now.")))
    table.seats.filter(number=view.seat, aided=False).update(aided=True)
    found = coach.hint(view, sitting_at(table, [view.seat]).memories[view.seat], narrator.names)
    suggested = {"step": view.step, "cards": found.move.cards, "claim": found.move.claim}
    advice = parts.advice(f"{found.advice} {found.reason}", view.step)
    return trigger_client_event(HttpResponse(advice), "hint", suggested)
