"""Keeping someone in touch with their room while they read the review or the rules."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.models import Member, Room
from games.room import presence, scene
from games.room.scene import Scene
from games.views.access import found
from games.web import players

STOP_POLLING = 286  # htmx's own status


def context(request: HttpRequest, about: Scene | None = None) -> dict[str, object]:
    """For `games/news.html`. It follows the room that the page is about, or else one where the reader is expected."""
    player = players.player_id(request.session)
    if about and about.room and about.room.admits(player):
        return {"news_of": about.address}
    theirs = Member.objects.filter(player=player, standing=Member.Standing.IN) if player else Member.objects.none()
    lively = Room.objects.filter(id__in=theirs.values("room"), members__here_until__isnull=False)
    return {"news_of": lively.order_by("active_at").values_list("address", flat=True).last()}


@require_safe
def news(request: HttpRequest, table_id: str) -> HttpResponse:
    """Asking is a sign of life, so the reader is not taken to be away."""
    now, player = found(table_id), players.player_id(request.session)
    if not (now.room and now.room.admits(player)):
        return HttpResponse(status=STOP_POLLING)
    presence.arrive(now, player)
    said = _news((scene.load(now.room.address) or now) if now.has_moved_on else now, now.has_moved_on, player)
    if request.GET.get("said", "") == said:
        return HttpResponse(status=204)  # or a screen reader would hear it every time
    return render(request, "games/news_banner.html", {"said": said, "table_id": table_id})


def _news(latest: Scene, has_moved_on: bool, player: UUID | None) -> str:
    assert latest.room
    room, table = latest.room, latest.in_play
    others_here = [member for member in room.players if not member.away and member.player != player]
    if set(latest.seats_of(player)) & set(latest.holding_up):
        return _("The table is waiting for you.")
    if any(one.is_unanswered and one.player != player and latest.may_decide(one, player) for one in room.requests):
        return _("Someone is asking to come to your table.")
    if not others_here:
        return ""
    if table and table.state.plays > 1:
        return _("A game is under way at your table.")
    if has_moved_on and (table or latest.table is None):
        return _("The next game is starting.")
    if table:
        return _("The game is starting.")
    if latest.is_host(room.speaker_for(player)) and any(member.ready for member in others_here):
        return _("Someone at your table is ready to play.")
    return ""
