from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from daily import attempts, dashboard, days, dealing, export, scores, standings
from daily.models import Attempt, Deal, Nickname
from games.admin import ReadOnlyAdmin
from games.rules import Refused
from games.text.characters import CHARACTERS, STRENGTHS

ATTEMPTS_SHOWN = 25


class OpponentsForm(forms.Form):
    def __init__(self, deal: Deal, data: Any = None) -> None:
        super().__init__(data)
        for character, level in deal.opponents:
            choices = list(STRENGTHS.items())
            self.fields[character] = forms.ChoiceField(label=CHARACTERS[character], choices=choices, initial=level)


@admin.register(Deal)
class DealAdmin(ReadOnlyAdmin[Deal]):
    list_display = ["__str__", "day", "status", "levels", "par", "players", "predicted", "actual"]
    list_per_page = 40
    actions = ["export_results"]

    def has_delete_permission(self, request: HttpRequest, obj: Deal | None = None) -> bool:
        return request.user.has_perm("daily.delete_deal") and obj is not None and not obj.started

    def get_urls(self) -> list[URLPattern]:
        return [
            path("<int:deal_id>/redeal/", self.admin_site.admin_view(require_POST(self.redeal)), name="daily_redeal"),
            path("<int:deal_id>/results.csv", self.admin_site.admin_view(self.csv), name="daily_results"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response = super().changelist_view(request, {"title": "Daily deals"})
        if isinstance(response, TemplateResponse) and response.context_data and "cl" in response.context_data:
            listed = list(response.context_data["cl"].result_list)
            glance, results = dashboard.at_a_glance(listed)
            response.context_data.update(glance)
            for deal in listed:
                deal.standings = results[deal.id]
        return response

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        deal: Deal = context["original"]
        attempts.score_some(deal)
        everyone = standings.of_deals([deal.id])[deal.id]
        names = [
            "The player",
            *(f"{CHARACTERS[character]} ({STRENGTHS[level]})" for character, level in deal.opponents),
        ]
        may_change = request.user.has_perm("daily.change_deal") and not deal.started
        context |= {
            "title": f"{deal}, {deal.day:%A} {deal.day.day} {deal.day:%B %Y}",
            "subtitle": None,
            "status": self.status(deal),
            "everyone": everyone,
            "predicted": self.predicted(deal),
            "chart": everyone.chart(deal.par),
            "hands": list(zip(names, deal.cards.hands, strict=True))
            if deal.is_closed or "cards" in request.GET
            else [],
            "leaders": [
                (everyone.rank(leader.score), leader, scores.in_words(leader.score))
                for leader in standings.leaders(deal, ATTEMPTS_SHOWN)
                if leader.score is not None
            ],
            "opponents_form": OpponentsForm(deal) if may_change else None,
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def redeal(self, request: HttpRequest, deal_id: int) -> HttpResponse:
        """Not the usual change form, whose transaction would hold SQLite's lock all through the screening."""
        if not request.user.has_perm("daily.change_deal"):
            raise PermissionDenied
        deal = get_object_or_404(Deal, id=deal_id)
        form = OpponentsForm(deal, request.POST)
        try:
            if not form.is_valid():
                raise Refused("Choose a level for each opponent.")
            if not (form.has_changed() or "redeal" in request.POST):
                messages.info(request, "Those are already the opponents, so nothing has changed.")
                return redirect("admin:daily_deal_change", deal.id)
            dealing.redeal(deal, tuple(form.cleaned_data.values()), keep_cards="redeal" not in request.POST)
            kept = Deal.objects.filter(id=deal.id, cards=deal.cards).exists()
            news = "The opponents are saved, with the same cards." if kept else "New cards are dealt and screened."
            self.log_change(request, deal, news)
            messages.success(request, news)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("admin:daily_deal_change", deal.id)

    def csv(self, request: HttpRequest, deal_id: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return self.export_results(request, Deal.objects.filter(id=deal_id))

    @admin.action(description="Export results as CSV", permissions=["view"])
    def export_results(self, request: HttpRequest, deals: QuerySet[Deal]) -> HttpResponse:
        attempts.score_all()
        return export.results(Attempt.objects.filter(deal__in=deals))

    def status(self, deal: Deal) -> str:
        return "Upcoming" if deal.day > days.today() else "Closed" if deal.is_closed else "Open"

    @admin.display(description="Opponents")
    def levels(self, deal: Deal) -> str:
        return ", ".join(str(STRENGTHS[level]) for _, level in deal.opponents)

    def players(self, deal: Any) -> int:
        return int(deal.standings.started)

    @admin.display(description="Predicted wins")
    def predicted(self, deal: Deal) -> str:
        return f"{deal.predicted_win_rate:.0%}"

    @admin.display(description="Actual wins")
    def actual(self, deal: Any) -> str | None:
        return f"{deal.standings.win_percent}%" if deal.standings.players else None


class HidingNames:
    """Actions for a list of anything that belongs to a player. A name is hidden on every deal and in every circle."""

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("daily.change_attempt")

    @admin.action(description="Hide names", permissions=["moderate"])
    def hide_names(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        messages.info(request, f"Names hidden: {_hide_names(chosen, True)}.")

    @admin.action(description="Show names again", permissions=["moderate"])
    def show_names(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        messages.info(request, f"Names shown again: {_hide_names(chosen, False)}.")


def _hide_names(chosen: QuerySet[Any], hidden: bool) -> int:
    players = set(chosen.values_list("player", flat=True))
    nicknames = [Nickname(player_id=player, hidden=hidden) for player in players]
    Nickname.objects.bulk_create(nicknames, update_conflicts=True, update_fields=["hidden"], unique_fields=["player"])
    return len(players)


@admin.register(Attempt)
class AttemptAdmin(HidingNames, ReadOnlyAdmin[Attempt]):
    list_display = ["__str__", "deal", "name", "result", "counted", "name_hidden", "struck", "started_at"]
    fields = ["deal", "name", "result", "counted", "name_hidden", "struck", "started_at", "table"]
    list_filter = ["counted", "player__nickname__hidden", "struck"]
    list_select_related = ["deal", "player__nickname"]
    other_lookups = ["deal"]
    search_fields = ["player__nickname__name"]
    actions = ["hide_names", "show_names", "strike", "restore", "export_results"]

    def name(self, attempt: Attempt) -> str:
        return attempt.nickname.name

    @admin.display(boolean=True)
    def name_hidden(self, attempt: Attempt) -> bool:
        return attempt.nickname.hidden

    @admin.display(ordering="score")
    def result(self, attempt: Attempt) -> str:
        if attempt.score is None:
            return "Playing" if attempt.counted else "Practice"
        return scores.in_words(attempt.score)

    @admin.action(description="Strike from the standings", permissions=["moderate"])
    def strike(self, request: HttpRequest, chosen: QuerySet[Attempt]) -> None:
        self.message_user(request, f"Results struck: {chosen.update(struck=True)}.")

    @admin.action(description="Restore to the standings", permissions=["moderate"])
    def restore(self, request: HttpRequest, chosen: QuerySet[Attempt]) -> None:
        self.message_user(request, f"Results restored: {chosen.update(struck=False)}.")

    @admin.action(description="Export results as CSV", permissions=["view"])
    def export_results(self, request: HttpRequest, chosen: QuerySet[Attempt]) -> HttpResponse:
        return export.results(chosen)
