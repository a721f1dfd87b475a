from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from circles.models import Membership
from daily.admin import HidingNames
from games.admin import ReadOnlyAdmin


@admin.register(Membership)
class MembershipAdmin(HidingNames, ReadOnlyAdmin[Membership]):
    list_display = ["name", "its_circle", "hidden", "joined_on"]
    fields = ["name", "its_circle", "hidden", "joined_on"]
    search_fields = ["name", "circle__name"]
    actions = ["hide_names", "show_names"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Membership]:
        return Membership.objects.current().with_names().select_related("circle")

    @admin.display(description="Circle")
    def its_circle(self, member: Membership) -> str:
        return member.circle.name

    @admin.display(boolean=True, description="Name hidden")
    def hidden(self, member: Membership) -> bool:
        return bool(member.name_hidden)
