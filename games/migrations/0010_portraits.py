from typing import Any

from django.db import migrations, models

PORTRAITS = "panda frog rabbit lion pig penguin elephant monkey octopus dog dragon chick".split()  # noqa: SIM905


def hand_out(apps: Any, _editor: Any) -> None:
    """Those who play come first, as a room can have more members than there are portraits."""
    rooms, seats = apps.get_model("games", "Room").objects, apps.get_model("games", "Seat").objects
    for number, portrait in enumerate(PORTRAITS):
        seats.filter(character="", table__room=None, number=number).update(portrait=portrait)
    for room_id, address in list(rooms.values_list("id", "address")):
        theirs = list(seats.filter(character="", table__room=room_id).values_list("id", "table_id", "member_id"))
        seated = {member for _seat, table, member in theirs if table == address}
        members = apps.get_model("games", "Member").objects.filter(room=room_id)
        in_order = sorted(members, key=lambda one: (one.id not in seated, one.standing != "in", not one.plays, one.id))
        worn = {member.id: portrait for member, portrait in zip(in_order, PORTRAITS, strict=False)}
        for member, portrait in worn.items():
            members.filter(id=member).update(portrait=portrait)
        taken: dict[str, set[str]] = {}
        for seat, table, member in sorted(theirs, key=lambda row: row[2] not in worn):
            here = taken.setdefault(table, set())
            portrait = next(key for key in (worn.get(member), *reversed(PORTRAITS)) if key and key not in here)
            here.add(portrait)
            seats.filter(id=seat).update(portrait=portrait)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_quiz"),
    ]

    operations = [
        migrations.RemoveField(model_name="member", name="colour"),
        migrations.RemoveField(model_name="seat", name="colour"),
        migrations.AddField(model_name="member", name="portrait", field=models.CharField(blank=True, max_length=12)),
        migrations.AddField(model_name="player", name="portrait", field=models.CharField(blank=True, max_length=12)),
        migrations.AddField(model_name="seat", name="portrait", field=models.CharField(blank=True, max_length=12)),
        migrations.RunPython(hand_out, migrations.RunPython.noop),
    ]
