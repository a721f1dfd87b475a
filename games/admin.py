"""Tables and moves, for support. Admins play too, so an unfinished game shows nothing that its TV would not."""

from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import yesno
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.timezone import localtime

from games.models import PackedMoves, SavedMove, Table
from games.rules import Move
from games.table import history
from games.table.packing import Made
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
    fields += ["every_move"]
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

    @admin.display(description="Move by move")
    def every_move(self, table: Table) -> str:
        def cells(made: Made) -> tuple[object, ...]:
            move, made_at = made.move, f"{localtime(made.made_at):%Y-%m-%d %H:%M:%S}"
            return made.number, move.seat, _did(table, move), _cards(table, move), yesno(made.by_computer), made_at

        headings = ("Number", "Seat", "Did", "Cards", "By computer", "Made at")
        return format_html(
            "<table><tr>{}</tr>{}</table>",
            format_html_join("", "<th>{}</th>", zip(headings)),
            format_html_join("", f"<tr>{'<td>{}</td>' * len(headings)}</tr>", map(cells, history.saved(table))),
        )


@admin.register(SavedMove)
class MoveAdmin(ReadOnlyAdmin[SavedMove]):
    list_display: Any = ["table", "number", "seat", "did", "cards", "by_computer", "made_at"]
    fields = list_display
    list_select_related = ["table"]
    other_lookups = ["table"]
    ordering = ["-id"]
    show_full_result_count = False

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """A packed game has no rows to list here, so its own page lists its moves."""
        table_id = request.GET.get("table", "")
        if table_id.isalnum() and PackedMoves.objects.filter(table_id=table_id).exists():
            return redirect("admin:games_table_change", table_id)
        return super().changelist_view(request, extra_context)

    def seat(self, row: SavedMove) -> int:
        return row.move.seat

    def did(self, row: SavedMove) -> str:
        return _did(row.table, row.move)

    def cards(self, row: SavedMove) -> str:
        return _cards(row.table, row.move)


def _did(table: Table, move: Move) -> str:
    if move.kind in ("call", "let_go") and not table.is_open_book:
        return f"answer {MASK}"
    return f"{move.kind} {move.claim or ''}"


def _cards(table: Table, move: Move) -> str:
    cards = (move.card,) if move.card else move.cards
    return " ".join(card if table.is_open_book else MASK for card in cards)
