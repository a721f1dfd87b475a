"""Turning a family table into a circle."""

from uuid import UUID

from django.db import transaction
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from circles import membership
from circles.kinds import NOTICE
from circles.models import Circle
from daily import days
from games.models import Member
from games.room.locking import changing_room
from games.rules import Refused


def gather(room_id: str, host: UUID) -> tuple[Circle, list[str]]:
    """Returns the circle, and the names of those for whom there was no place.

    A second time, it adds those who have come to the table since. It brings back nobody who left the circle.
    People who share someone else's device have no Daily Deal of their own, so they are not in it.
    """
    with transaction.atomic():
        people = Member.objects.filter(room=room_id, standing=Member.Standing.IN, added=False).exclude(player=None)
        locked = membership.lock_players(*(member.player_id for member in people if member.player_id))
        by_player = {member.player_id: member for member in people if member.player_id and member.player_id in locked}
        if host not in by_player:
            raise Refused(_("Only a table’s host can make it a circle."))
        circle, is_new = _circle_for(room_id, by_player.pop(host), host)
        known, left_out = set(circle.memberships.values_list("player_id", flat=True)), []
        for player, member in by_player.items():
            if player in known:
                continue
            if membership.obstacle(circle, player):
                left_out.append(member.name)
            else:
                membership.add(circle, player, member.name, member.portrait, told=False)
                is_new = True
    if is_new:
        with changing_room(room_id) as room:
            if member_hosting := room.member_of(host):
                room.tell(NOTICE, member_hosting)
    return circle, left_out


def _circle_for(room_id: str, member: Member, host: UUID) -> tuple[Circle, bool]:
    if circle := Circle.objects.select_for_update().filter(room=room_id).first():
        if not circle.memberships.current().filter(player=host).exists():
            raise Refused(_("This table already has a circle. Ask someone in it for the invite link."))
        return circle, False
    name = _("The %(weekday)s table") % {"weekday": format_date(days.today(), "l")}
    circle = Circle.objects.create(name=name, room_id=room_id)
    membership.add(circle, host, member.name, member.portrait, told=False)
    return circle, True
