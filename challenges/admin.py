import re

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from challenges.models import Challenge, Entry
from daily.admin import HidingNames
from games.admin import ReadOnlyAdmin


@admin.register(Entry)
class EntryAdmin(HidingNames, ReadOnlyAdmin[Entry]):
    list_display = ["__str__", "name", "result", "is_senders", "name_is_hidden", "link_is_withdrawn"]
    fields = ["name", "result", "is_senders", "name_is_hidden", "link_is_withdrawn"]
    list_filter = ["is_senders", "challenge__withdrawn"]
    search_fields = ["name", "=challenge__key"]
    search_help_text = "A name, or a challenge’s link."
    actions = ["hide_names", "show_names", "withdraw"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return Entry.objects.with_names().select_related("challenge").defer("challenge__cards")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entry], search_term: str
    ) -> tuple[QuerySet[Entry], bool]:
        link = re.search(r"/challenge/([0-9a-f]{24})", search_term)
        return super().get_search_results(request, queryset, link[1] if link else search_term)

    @admin.display(boolean=True, description="Name hidden")
    def name_is_hidden(self, entry: Entry) -> bool:
        return bool(entry.hidden or entry.name_hidden)

    @admin.display(boolean=True, description="Link withdrawn")
    def link_is_withdrawn(self, entry: Entry) -> bool:
        return entry.challenge.withdrawn

    @admin.action(description="Withdraw their challenges’ links", permissions=["moderate"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Entry]) -> None:
        count = Challenge.objects.filter(key__in=chosen.values("challenge_id")).update(withdrawn=True)
        messages.info(request, f"Links withdrawn: {count}.")
