"""A table's kind is registered by its app, and its title and organiser become a subject."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import Exists, OuterRef, Subquery, Value
from django.db.models.functions import Concat, Substr


def convert(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    tables, seats = (apps.get_model("games", name).objects.using(alias) for name in ("Table", "Seat"))
    number = Substr("title", len("Daily #") + 1)
    tables.filter(kind="practice").update(practice=True)
    tables.exclude(organiser="").update(kind="daily", subject=number)
    tables.filter(kind="practice").exclude(title="").update(subject=Concat(Value("daily:"), number))
    rival = seats.filter(table=OuterRef("id"), number=1).values("character")
    tables.filter(kind="duel").update(subject=Subquery(rival))
    untallied = seats.filter(table=OuterRef("id"), tally__isnull=True, player__isnull=False)
    tables.filter(Exists(untallied), phase="over").update(unread=True)
    # A sign-in could leave one member with two seats in a game that was stopped.
    earlier = seats.filter(table=OuterRef("table"), member=OuterRef("member"), number__lt=OuterRef("number"))
    seats.filter(Exists(earlier), place=None).update(member=None)
    if schema_editor.connection.vendor == "postgresql":  # which alters no table while checks on it are pending
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0015_seat_moves_and_invitations")]

    operations = [
        migrations.AddField("member", "added", models.BooleanField(default=False)),
        migrations.AddField("table", "practice", models.BooleanField(default=False)),
        migrations.AddField("table", "subject", models.CharField(blank=True, default="", max_length=40)),
        migrations.AddField("table", "unread", models.BooleanField(default=False)),
        migrations.AlterField("notice", "kind", models.CharField(max_length=12)),
        migrations.AlterField("table", "kind", models.CharField(default="solo", max_length=12)),
        migrations.RunPython(convert),
        migrations.RemoveField("table", "organiser"),
        migrations.RemoveField("table", "title"),
        migrations.RemoveIndex("seat", "seats_to_tally"),
        migrations.AddIndex(
            "table", models.Index(condition=models.Q(unread=True), fields=["active_at"], name="tables_unread")
        ),
        migrations.RemoveConstraint("member", "one_member_per_player"),
        migrations.AddConstraint(
            "member",
            models.UniqueConstraint(
                condition=models.Q(added=False), fields=("room", "player"), name="one_owner_per_device"
            ),
        ),
        migrations.AddConstraint(
            "seat", models.UniqueConstraint(fields=("table", "number"), name="one_seat_per_number")
        ),
        migrations.AddConstraint(
            "seat",
            models.UniqueConstraint(
                condition=models.Q(place=None), fields=("table", "member"), name="one_hand_per_member"
            ),
        ),
        migrations.AddConstraint(
            "seat",
            models.CheckConstraint(
                condition=models.Q(character="") | models.Q(member=None, player=None), name="one_holder_per_seat"
            ),
        ),
        migrations.AlterField(
            "seat",
            "table",
            models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.table"
            ),
        ),
    ]
