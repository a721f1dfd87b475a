"""Results as CSV."""

import csv
import re

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone

from daily import scores
from daily.models import Attempt

COLUMNS = ("deal", "day", "started", "name", "went_out", "plays", "cards_left", "finished", "name_hidden", "struck")


def results(attempts: QuerySet[Attempt]) -> HttpResponse:
    response = HttpResponse(
        "\ufeff",  # tells Excel that it is UTF-8
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="daily-results.csv"'},
    )
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    fields = ("deal__number", "deal__day", "started_at", "player__nickname__name", "score")
    flags = ("finished", "player__nickname__hidden", "struck")
    rows = attempts.filter(counted=True).order_by("deal__number", "score", "id").values_list(*fields, *flags)
    for number, day, started, name, score, *marks in rows.iterator():
        when = timezone.localtime(started).isoformat(timespec="seconds")
        writer.writerow(
            [number, day, when, as_text(name or ""), *_score_cells(score), *(int(bool(mark)) for mark in marks)]
        )
    return response


def as_text(name: str) -> str:
    """An apostrophe before anything that a spreadsheet could take for a formula, number, date or truth value."""
    plain = not name or (name[0].isalpha() and not re.search(r"\d|^(true|false)$", name, re.IGNORECASE))
    return name if plain else f"'{name}"


def _score_cells(score: int | None) -> tuple[object, object, object]:
    if score is None:
        return "", "", ""
    return (1, score, 0) if scores.is_win(score) else (0, "", score % scores.LOST)
