from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from duels import playing, progress
from duels.rivals import BY_KEY, LADDER
from games.rules import Refused
from games.views.access import admitted
from games.web import players
from games.web.stale import MovedOn
from review.coach import clues


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    player = players.player_id(request.session)
    climbed, unfinished = progress.of(player), playing.unfinished(player)
    rungs = [
        {
            "rival": rival,
            "is_beaten": rival.number <= climbed.beaten,
            "habit": clues.habit(rival.key) if rival.number <= climbed.beaten else "",
            "unfinished": unfinished.get(rival.key),
        }
        for rival in LADDER
    ]
    context = {
        "rungs": rungs,
        "beaten": rungs[: climbed.beaten],
        "next": rungs[climbed.beaten] if climbed.beaten < len(rungs) else None,
        "card_back": climbed.card_back,
    }
    return render(request, "duels/ladder.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def duel(request: HttpRequest, key: str) -> HttpResponse:
    if key not in BY_KEY:
        raise Http404
    if request.method != "POST":
        return redirect("rivals")
    rival, known = BY_KEY[key], players.player_id(request.session)
    try:
        playing.must_be_open(known, rival)
    except Refused as refusal:
        raise MovedOn(str(refusal), reverse("rivals")) from None
    begun = playing.unfinished(known).get(key)  # going back to it is no new table, so no limit applies
    return redirect("table", begun or playing.start_or_resume(players.opening_a_table(request), rival))


@require_POST
def choose_card_back(request: HttpRequest) -> HttpResponse:
    try:
        progress.choose_card_back(players.player_id(request.session), request.POST.get("back", ""))
    except Refused as refusal:
        raise MovedOn(str(refusal), reverse("rivals")) from None
    return redirect(reverse("rivals") + "#backs")


@require_safe
def lesson(request: HttpRequest, table_id: str) -> HttpResponse:
    admitted(request, table_id)
    if (found := playing.lesson(table_id)) is None:
        raise Http404
    return render(request, "duels/lesson.html", {"lesson": found, "at_the_result": True})
