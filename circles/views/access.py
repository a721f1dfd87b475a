from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from circles.models import Membership
from games.web import players


def own_membership(request: HttpRequest, circle_id: str) -> Membership:
    """An outsider gets the same answer whether or not there is such a circle."""
    stays = Membership.objects.current().with_names().select_related("circle")
    own = stays.filter(circle=circle_id, player=players.player_id(request.session)).first()
    if own is None:
        reason = _(
            "This browser is not in this circle. Ask for the invite link, or sign in if you joined with an account."
        )
        raise PermissionDenied(reason)
    return own
