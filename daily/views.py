from collections.abc import Callable

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from daily import attempts, days, dealing, history, reminder, scores, standings
from daily.models import Attempt, Deal, Nickname
from games.models import Player, Table
from games.rules import Refused
from games.text import names, words
from games.text.characters import CHARACTERS, LEVELS
from games.views.access import origin
from games.web import players, stale
from games.web.stale import MovedOn

LEADERS = 5


def _deal(number: int | None) -> Deal:
    if number is None:
        return dealing.deal_for(days.today())
    return get_object_or_404(Deal, number=number, day__lte=days.today())


@require_safe
def deal_page(request: HttpRequest, number: int | None = None) -> HttpResponse:
    return render(request, "daily/deal.html", _comparing(request, _deal(number)))


@require_safe
def result(request: HttpRequest, number: int, table_id: str) -> HttpResponse:
    """The part of a finished table's result that is about the deal."""
    deal = _deal(number)
    attempt = get_object_or_404(Attempt, deal=deal, table_id=table_id, player_id=players.player_id(request.session))
    context = _comparing(request, deal)
    if attempt.table.is_practice:
        [outcome] = attempts.outcomes(deal, [attempt], with_practice=True)
        context["practice"] = scores.in_words(outcome.score)
    return render(request, "daily/result.html", context)


@require_POST
def first_try(request: HttpRequest, number: int) -> HttpResponse:
    if request.POST.get("player") and stale.is_for_another(request):
        reason = _("No try has been used: this browser has signed in or out since that page was opened.")
        raise MovedOn(reason, reverse("daily"))
    begun = attempts.first_try(_deal(number), players.known_player(request))
    if begun and begun.is_open:
        return redirect(begun.table)  # going back to it is no new table, so no limit applies
    return _go_to(attempts.start_or_resume, request, number)


@require_POST
def practise(request: HttpRequest, number: int) -> HttpResponse:
    return _go_to(attempts.practise, request, number)


def _go_to(start: Callable[[Deal, Player], Attempt], request: HttpRequest, number: int) -> HttpResponse:
    try:
        return redirect(start(_deal(number), players.opening_a_table(request)).table)
    except Refused as refusal:
        raise MovedOn(words.refusal(refusal), reverse("daily")) from None


@require_POST
def give_name(request: HttpRequest, number: int) -> HttpResponse:
    deal, typed, player = _deal(number), request.POST.get("name", ""), players.known_player(request)
    if player is None or stale.is_for_another(request):
        reason = _("No name was saved: this browser has signed in or out since that page was opened.")
        raise MovedOn(reason, deal.get_absolute_url())
    try:
        name = names.clean(typed) if typed.strip() else ""
    except Refused as refusal:
        return render(
            request, "daily/deal.html", _comparing(request, deal) | {"problem": words.refusal(refusal), "name": typed}
        )
    Nickname.objects.update_or_create(player=player, defaults={"name": name})
    return redirect(f"{deal.get_absolute_url()}#signing")


@require_safe
def remind(request: HttpRequest) -> HttpResponse:
    try:
        at = forms.TimeField(required=False).clean(request.GET.get("at", "")) or reminder.USUAL_TIME
    except ValidationError:
        raise MovedOn(_("Choose a time for the reminder, such as 18:00."), reverse("daily")) from None
    download = {"Content-Disposition": 'attachment; filename="daily-deal.ics"'}
    text = reminder.calendar_file(_link(request), at)
    return HttpResponse(text, content_type="text/calendar; charset=utf-8", headers=download)


def _comparing(request: HttpRequest, deal: Deal) -> dict[str, object]:
    player = players.known_player(request)
    if player:
        attempts.score_some(deal, among=player.attempts.all())
    attempts.score_some(deal)
    mine, everyone = attempts.first_try(deal, player), standings.of_deals([deal.id])[deal.id]
    played = history.scores_by_day(player)
    return {
        "deal": deal,
        "is_today": deal.day == days.today(),
        "opponents": [(character, CHARACTERS[character], LEVELS[level]) for character, level in deal.opponents],
        "mine": mine,
        "name": mine.nickname.name if mine else "",
        "unfinished": mine and mine.table.phase != Table.Phase.OVER,
        "earlier_try": _earlier_try(player, deal),
        "everyone": everyone,
        "has_company": everyone.players > (mine is not None and mine.score is not None and not mine.struck),
        "chart": everyone.chart(deal.par, mine.score if mine and not mine.struck else None),
        "leaders": [
            (
                words.place(everyone.rank(leader.score)),
                leader.nickname.shown,
                scores.in_words(leader.score),
                leader == mine,
            )
            for leader in standings.leaders(deal, LEADERS)
            if leader.score is not None
        ],
        "streak": history.streak(played),
        "month": history.month_of(deal.day, played),
        "seconds_left": int((days.start_of(days.today() + days.DAY) - timezone.now()).total_seconds()),
        "yours": _yours(request, deal, mine, everyone) if mine else None,
    }


def _earlier_try(player: Player | None, deal: Deal) -> Attempt | None:
    """Yesterday's, in the hour that is left to finish it."""
    yesterday = deal.day - days.DAY
    if player is None or days.has_closed(yesterday):
        return None
    attempt = player.attempts.filter(counted=True, deal__day=yesterday).first()
    return attempt if attempt and attempt.is_open else None


def _yours(request: HttpRequest, deal: Deal, mine: Attempt, everyone: standings.Standings) -> dict[str, object] | None:
    if mine.score is None:
        return None
    [outcome] = attempts.outcomes(deal, [mine])
    score, par = scores.in_words(mine.score), scores.against_par(mine.score, deal.par)
    title = _("Cheat Table Daily #%(number)s") % {"number": deal.number}
    return {
        "score": score,
        "par": par,
        "strip": outcome.strip,
        "won": scores.is_win(mine.score),
        "rank": everyone.rank(mine.score),
        "shared": everyone.by_score[mine.score] > 1,
        "beaten": everyone.beaten_percent(mine.score),
        "share": "\n".join(filter(None, [title, score, par, outcome.strip, _link(request)])),
    }


def _link(request: HttpRequest) -> str:
    return origin(request) + reverse("daily")
