"""Tables and moves, for support. Admins play too, so an unfinished game shows nothing that its TV would not."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.models import SavedMove, Table
from games.text import words

M = TypeVar("M", bound=Model)

MASK = "••"


class ReadOnlyAdmin(admin.ModelAdmin[M]):
    other_lookups: list[str] = []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would allow ?state__contains=…, which answers questions about hidden cards.
        allowed = lookup.removesuffix("__exact") in (*self.list_filter, *self.other_lookups)
        return allowed and not (value.isdecimal() and len(value) > 18 and lookup != "table")


@admin.register(Table)
class TableAdmin(ReadOnlyAdmin[Table]):
    list_display = ["id", "game", "phase", "code", "title", "players", "its_moves", "active_at"]
    fields = ["id", "game", "phase", "code", "title", "players", "hands", "its_moves", "created_at", "active_at"]
    list_filter = ["phase", "game", "kind"]
    search_fields = ["=id", "=room__code"]
    ordering = ["-created_at"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return super().get_queryset(request).select_related("room").prefetch_related("seats")

    def title(self, table: Table) -> str:
        return str(table.heading) if table.subject else ""

    def code(self, table: Table) -> str:
        return table.room.code if table.room else ""

    def players(self, table: Table) -> str:
        return ", ".join(seat.name for seat in table.seated)

    def hands(self, table: Table) -> str:
        hands = table.state.hands
        return " | ".join(" ".join(hand) if table.is_open_book else words.cards(len(hand)) for hand in hands)

    @admin.display(description="Moves")
    def its_moves(self, table: Table) -> str:
        return format_html(
            '<a href="{}?table={}">{}</a>', reverse("admin:games_savedmove_changelist"), table.id, table.move_count
        )


@admin.register(SavedMove)
class MoveAdmin(ReadOnlyAdmin[SavedMove]):
    list_display: Any = ["table", "number", "seat", "did", "cards", "by_computer", "made_at"]
    fields = list_display
    list_select_related = ["table"]
    other_lookups = ["table"]
    ordering = ["-id"]
    show_full_result_count = False

    def seat(self, row: SavedMove) -> int:
        return row.move.seat

    def did(self, row: SavedMove) -> str:
        if row.move.kind in ("call", "let_go") and not row.table.is_open_book:
            return f"answer {MASK}"
        return f"{row.move.kind} {row.move.claim or ''}"

    def cards(self, row: SavedMove) -> str:
        cards = (row.move.card,) if row.move.card else row.move.cards
        return " ".join(card if row.table.is_open_book else MASK for card in cards)
