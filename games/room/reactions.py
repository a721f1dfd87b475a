"""A few things that people can say to their room."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Member, Reaction, Room
from games.rules import Refused
from games.web import limits

REACTIONS = {
    "ha": gettext_lazy("😂 Ha!"),
    "hmm": gettext_lazy("🤨 Hmm…"),
    "wow": gettext_lazy("😮 Wow!"),
    "nice": gettext_lazy("👏 Well played"),
    "oops": gettext_lazy("🙈 Oops"),
    "angel": gettext_lazy("😇 Who, me?"),
}


def react(room: Room, actor: Member, key: str) -> None:
    if not actor.plays:
        raise Refused(_("You do not have a seat at this table."))
    if key not in REACTIONS:
        raise Refused(_("There is no such reaction."))
    if not limits.count(limits.REACTIONS, "reactions", str(actor.player_id)):
        raise Refused(_("Give the others a turn to talk."))
    room.reaction = Reaction(actor.id, key, timezone.now())
