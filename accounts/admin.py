from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import personal_data
from games.models import Player

admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """Deleting a user deletes their games and name too, as nobody could reach those afterwards."""

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        # The admin's page is one transaction, and every table would wait for the whole of it.
        transaction.on_commit(lambda: self.delete_queryset(request, User.objects.filter(id=obj.id)))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for player in Player.objects.filter(user__in=queryset):
            personal_data.delete(player)
        queryset.delete()
