from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from challenges import playing
from challenges.models import Challenge, Entry
from games.web import players
from games.web.stale import MovedOn


def find(request: HttpRequest, key: str) -> tuple[Challenge | None, Entry | None]:
    """The challenge, and the visitor's own try at it."""
    challenge, player = Challenge.objects.filter(key=key).first(), players.player_id(request.session)
    if challenge is None:
        return None, None
    playing.score_ended(challenge.entries.filter(Q(is_senders=True) | Q(player=player)))
    return challenge, challenge.entry_of(player)


def finished(request: HttpRequest, key: str) -> Entry:
    """The visitor's own try, without which they see nobody else's."""
    _challenge, own = find(request, key)
    if not (own and own.has_finished):
        raise MovedOn(_("That opens when you have finished this deal yourself."), reverse("challenge", args=[key]))
    return own


def gone(request: HttpRequest, own: Entry | None = None) -> HttpResponse:
    return render(request, "challenges/gone.html", {"own": own}, status=404)
