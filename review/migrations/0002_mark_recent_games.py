from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def ask_for_marks(apps: Any, schema_editor: Any) -> None:
    """For the games that the record page's line reaches back to. Practice is left out."""
    Mark, Seat = apps.get_model("review", "Mark"), apps.get_model("games", "Seat")
    recent = Seat.objects.filter(table__phase="over", table__active_at__gte=timezone.now() - timedelta(days=31))
    too_late = recent.filter(table__kind="scored", table__asked_at__gte=F("table__secret_until"))
    seats = recent.exclude(player=None).exclude(table__kind="practice").exclude(id__in=too_late.values("id"))
    wanted = [Mark(seat_id=seat) for seat in seats.values_list("id", flat=True)]
    Mark.objects.bulk_create(wanted, batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial")]
    run_before = [("games", "0016_kinds_and_members")]  # which renames the kinds that this reads

    operations = [migrations.RunPython(ask_for_marks, migrations.RunPython.noop)]
