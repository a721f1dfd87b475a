from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_magic_in_last_setup"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[
                    ("solo", "Solo"),
                    ("family", "Family"),
                    ("scored", "Scored"),
                    ("practice", "Practice"),
                    ("duel", "Duel"),
                ],
                default="solo",
                max_length=8,
            ),
        ),
    ]
