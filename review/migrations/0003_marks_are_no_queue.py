from typing import Any

from django.db import migrations, models


def hand_over_the_queue(apps: Any, schema_editor: Any) -> None:
    """An empty mark stood for a game that the coach had still to read."""
    alias = schema_editor.connection.alias
    waiting = apps.get_model("review", "Mark").objects.using(alias).filter(decisions=None)
    apps.get_model("games", "Table").objects.using(alias).filter(id__in=waiting.values("seat__table")).update(
        unread=True
    )
    waiting.delete()
    if schema_editor.connection.vendor == "postgresql":  # which alters no table while checks on it are pending
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("review", "0002_mark_recent_games"), ("games", "0016_kinds_and_members")]

    operations = [
        migrations.RunPython(hand_over_the_queue),
        migrations.RemoveIndex("mark", "marks_waiting"),
        migrations.AlterField("mark", "decisions", models.PositiveIntegerField()),
    ]
