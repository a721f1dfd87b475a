"""Changing a circle, and your own place in it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from circles import membership
from circles.models import Membership
from circles.views.access import own_membership
from games.rules import Refused
from games.text import names, words
from games.views.access import origin
from games.web import stale
from games.web.stale import MovedOn


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, circle_id: str) -> HttpResponse:
    own, problem = _acting(request, circle_id), ""
    if request.method == "POST":
        try:
            messages.success(request, _change(request, own))
            return redirect("circles" if request.POST["do"] == "leave" else request.path)
        except Refused as refusal:
            problem = words.refusal(refusal)
    members = list(own.circle.memberships.current().with_names())
    context = {
        "circle": own.circle,
        "own": own,
        "members": members,
        "organises": members[:1] == [own],
        "link": origin(request) + own.circle.invite_path,
        "typed": request.POST.get("circle", own.circle.name),
        "name": request.POST.get("name", own.name),
        "problem": problem,
    }
    return render(request, "circles/settings.html", context)


def _change(request: HttpRequest, own: Membership) -> str:
    """Returns what to tell them."""
    match request.POST.get("do", "").split(":"):
        case ["rename"]:
            membership.rename(own, membership.clean_name(request.POST.get("circle", "")))
            return _("The circle has its new name.")
        case ["name"]:
            membership.change_own_name(own, names.clean(request.POST.get("name", "")))
            return _("Your name is saved.")
        case ["remove", other]:
            membership.remove(own, other)
            return _("They are out of the circle. Replace the link if they might come back from another browser.")
        case ["replace", old_key]:
            membership.replace_link(own, old_key)
            return _("The old link no longer works. Everyone in the circle stays in.")
        case ["leave"]:
            membership.leave(own)
            return _("You have left the circle.")
        case _:
            raise Refused(_("That could not be read. Reload the page and try again."))


@require_POST
def acknowledge(request: HttpRequest, circle_id: str) -> HttpResponse:
    own = _acting(request, circle_id)
    Membership.objects.filter(id=own.id).update(told=True)
    return redirect(own.circle)


def _acting(request: HttpRequest, circle_id: str) -> Membership:
    if request.method == "POST" and stale.is_for_another(request):
        reason = _("Nothing has changed: this browser has signed in or out since that page was opened.")
        raise MovedOn(reason, reverse("circles"))
    return own_membership(request, circle_id)
