"""What a room is told, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.models import Notice
from games.text.names import in_sentence

# A higher app can add a kind of its own.
SENTENCES: dict[str, str] = {
    Notice.Kind.COVERED: gettext_noop("A bot is playing for %(name)s."),
    Notice.Kind.BACK: gettext_noop("%(name)s is back."),
    Notice.Kind.LEFT: gettext_noop("%(name)s left, and a bot has taken over."),
    Notice.Kind.REMOVED: gettext_noop("%(name)s was removed, and a bot has the seat."),
    Notice.Kind.RESTORED: gettext_noop("%(name)s is welcome at the table again."),
    Notice.Kind.TWO_SEATS: gettext_noop("%(name)s had two seats, so a bot has taken one."),
    Notice.Kind.PLAYS_NEXT: gettext_noop("%(name)s will play in the next game."),
    Notice.Kind.MOVED: gettext_noop("%(name)s’s seat has moved to another browser."),
    Notice.Kind.SHARES: gettext_noop("%(name)s is now playing on %(other)s’s device."),
    Notice.Kind.BACKED: gettext_noop("%(name)s said yes, but one guest’s word cannot hand over %(other)s’s cards."),
    Notice.Kind.NEW_LINK: gettext_noop("%(name)s has replaced the link and code. A TV needs the new code."),
    Notice.Kind.TOOK_SEAT: gettext_noop("%(name)s has taken %(other)s’s seat."),
    Notice.Kind.TIMED_OUT: gettext_noop("%(name)s ran out of time, so the turn was played."),
    Notice.Kind.HOSTS: gettext_noop("%(name)s is now the host."),
    Notice.Kind.STOPPED: gettext_noop("%(name)s stopped the game."),
}


def sentence(kind: str, name: str, other_name: str) -> str:
    """A name is empty if its owner has deleted their data."""
    if kind == Notice.Kind.LEFT and not name:
        return _("Someone has left, and a bot has their seat.")
    if kind == Notice.Kind.COVERED and not name:
        return _("A bot is playing for someone.")
    was_empty = kind == Notice.Kind.TOOK_SEAT and not other_name
    told = _("%(name)s has taken an empty seat.") if was_empty else _(SENTENCES[kind])
    return told % {"name": in_sentence(name) or _("Someone"), "other": in_sentence(other_name) or _("Someone")}
