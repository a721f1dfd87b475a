"""How long a room waits for its people."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Member, Room

FOR_THE_HOST = timedelta(seconds=15)  # to deal or to answer a request, before anyone may
FOR_THE_HOST_IN_A_LOBBY = timedelta(seconds=60)  # they may just be waiting for someone to join
BEFORE_POWERS_PASS = timedelta(minutes=5)  # of the host being away
BEFORE_GONE_HOME = timedelta(hours=6)  # of anyone being away, after which they are not dealt in


def overdue_at(room: Room) -> datetime | None:
    if room.waiting_since is None:
        return None
    return room.waiting_since + (FOR_THE_HOST if room.table else FOR_THE_HOST_IN_A_LOBBY)


def powers_pass_at(room: Room) -> datetime | None:
    away = (member for member in room.everyone if member.id == room.host_id and not member.here_until)
    return next((host.away_since + BEFORE_POWERS_PASS for host in away), None)


def host_trusted_at(room: Room) -> datetime | None:
    """A browser that took the host's seat on one guest's word waits as long for their powers as a stand-in does."""
    moved = (member.moved_at for member in room.everyone if member.id == room.host_id and is_on_trust(member))
    return next((when + BEFORE_POWERS_PASS for when in moved if when), None)


def wake_at(room: Room) -> datetime | None:
    times = overdue_at(room), powers_pass_at(room), host_trusted_at(room)
    ahead = [when for when in times if when and not has_come(when)]
    if room.current_quiz and room.current_quiz.until:
        ahead.append(room.current_quiz.until)
    return min(ahead, default=None)


def has_come(when: datetime | None) -> bool:
    return when is not None and when <= timezone.now()


def has_gone_home(member: Member) -> bool:
    return not member.here_until and has_come(member.away_since + BEFORE_GONE_HOME)


def can_be_moved_back(member: Member) -> bool:
    return bool(member.moved_from_id and member.moved_at and not has_come(member.moved_at + BEFORE_GONE_HOME))


def is_on_trust(member: Member) -> bool:
    return member.on_trust and can_be_moved_back(member)
