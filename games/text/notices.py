"""What a room is told, in words."""

from django.utils.translation import gettext as _

from games.models import Notice
from games.text.names import in_sentence


def sentence(kind: str, name: str, other_name: str) -> str:
    """A name is empty if its owner has deleted their data."""
    told: dict[str, str] = {
        Notice.Kind.COVERED: _("A bot is playing for %(name)s."),
        Notice.Kind.BACK: _("%(name)s is back."),
        Notice.Kind.LEFT: _("%(name)s left, and a bot has taken over."),
        Notice.Kind.REMOVED: _("%(name)s was removed, and a bot has the seat."),
        Notice.Kind.RESTORED: _("%(name)s is welcome at the table again."),
        Notice.Kind.TWO_SEATS: _("%(name)s had two seats, so a bot has taken one."),
        Notice.Kind.PLAYS_NEXT: _("%(name)s will play in the next game."),
        Notice.Kind.MOVED: _("%(name)s’s seat has moved to another browser."),
        Notice.Kind.BACKED: _("%(name)s said yes, but %(other)s’s cards are handed over only if a second player does."),
        Notice.Kind.NEW_LINK: _("%(name)s has replaced the link and code. A TV needs the new code."),
        Notice.Kind.TOOK_SEAT: _("%(name)s has taken %(other)s’s seat."),
        Notice.Kind.TIMED_OUT: _("%(name)s ran out of time, so the turn was played."),
        Notice.Kind.HOSTS: _("%(name)s is now the host."),
        Notice.Kind.STOPPED: _("%(name)s stopped the game."),
        Notice.Kind.CIRCLE: _("%(name)s has made this table a Daily Deal circle. Find it on Home."),
    }
    if kind == Notice.Kind.LEFT and not name:
        return _("Someone has left, and a bot has their seat.")
    if kind == Notice.Kind.COVERED and not name:
        return _("A bot is playing for someone.")
    if kind == Notice.Kind.TOOK_SEAT and not other_name:
        told[kind] = _("%(name)s has taken an empty seat.")
    return told[kind] % {"name": in_sentence(name) or _("Someone"), "other": in_sentence(other_name) or _("Someone")}
