from django.db import migrations, models

STATUSES = ["open", "agreed", "refused", "queued", "approved", "replaced"]


class Migration(migrations.Migration):
    dependencies = [("games", "0016_kinds_and_members")]

    operations = [
        migrations.AddField("member", "plays_since", models.DateTimeField(null=True)),
        migrations.AlterField(
            "request",
            "status",
            models.CharField(choices=[(one, one.title()) for one in STATUSES], default="open", max_length=8),
        ),
    ]
