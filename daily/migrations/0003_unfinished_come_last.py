from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

LOST = 10_000


def rank_unfinished_last(apps: Any, schema_editor: Any) -> None:
    """From this week on. Earlier weeks have crowned their champions, so their results stand."""
    today = timezone.localdate()
    tries = apps.get_model("daily", "Attempt").objects.using(schema_editor.connection.alias)
    this_week = tries.filter(deal__day__gte=today - timedelta(days=today.weekday()))
    this_week.filter(finished=False, score__range=(LOST, 2 * LOST - 1)).update(score=F("score") + LOST)


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_nicknames")]
    operations = [migrations.RunPython(rank_unfinished_last, migrations.RunPython.noop)]
