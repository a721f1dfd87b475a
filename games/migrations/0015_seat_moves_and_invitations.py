from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import games.models.fields


def keep_tv_passes(apps: Any, schema_editor: Any) -> None:
    """A TV's cookie has held its room's id until now."""
    apps.get_model("games", "Room").objects.using(schema_editor.connection.alias).update(tv_pass=models.F("id"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_room_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="moved_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="moved_from",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.player"
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="on_trust",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="request",
            name="backer",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.member"
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="closed_address",
            field=models.CharField(blank=True, default="", max_length=24),
        ),
        migrations.AddField(
            model_name="room",
            name="tv_pass",
            field=models.CharField(default=games.models.fields.new_secret, max_length=24),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("covered", "Covered"),
                    ("back", "Back"),
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("restored", "Restored"),
                    ("two_seats", "Two Seats"),
                    ("plays_next", "Plays Next"),
                    ("moved", "Moved"),
                    ("backed", "Backed"),
                    ("new_link", "New Link"),
                    ("took_seat", "Took Seat"),
                    ("timed_out", "Timed Out"),
                    ("hosts", "Hosts"),
                    ("stopped", "Stopped"),
                    ("circle", "Circle"),
                ],
                max_length=12,
            ),
        ),
        migrations.RunPython(keep_tv_passes, migrations.RunPython.noop),
    ]
