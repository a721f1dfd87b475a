from django import template

from challenges.models import Entry
from circles.models import Membership

register = template.Library()

MOST_POSTED = 5


@register.simple_tag
def posted_to(own: Membership) -> list[tuple[Entry, Membership, Entry | None]]:
    """The latest that its members have posted: each game to beat, who played it, and the reader's own try."""
    members = {member.player_id: member for member in own.circle.memberships.current().with_names()}
    posted = Entry.objects.scored().filter(challenge__circles=own.circle_id, challenge__withdrawn=False)
    latest = posted.filter(is_senders=True, player__in=members).select_related("challenge").order_by("-id")
    return [(one, members[one.player_id], one.challenge.entry_of(own.player_id)) for one in latest[:MOST_POSTED]]
