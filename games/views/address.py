"""Choosing which of this machine's addresses the invitation carries."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.room.locking import changing_room
from games.views.access import admitted
from games.web import addresses


@require_POST
def choose(request: HttpRequest, table_id: str) -> HttpResponse:
    now, ip = admitted(request, table_id), request.POST.get("address", "")
    if ip not in (address.ip for address in addresses.choices(request)):
        raise PermissionDenied(_("That address cannot be chosen now. Go back and reload the page."))
    addresses.choose(ip)
    if now.room:
        with changing_room(now.room.id):
            pass  # so that a TV that is plugged into this machine draws its code again
    return redirect("table", table_id)
