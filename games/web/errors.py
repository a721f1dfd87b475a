"""Error pages that name their cause."""

import codecs
import re
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from games.web import outages
from games.web.crowding import Crowded
from games.web.limits import TooMany
from games.web.stale import MovedOn


def outage_page(request: HttpRequest, error: Exception) -> HttpResponse:
    outages.log(request.path, error)
    return HttpResponse(render_to_string("503.html", {"reason": outages.explain(error)}), status=503)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = ""
    if isinstance(exception, DisallowedHost) and settings.SITE_URL:
        reason = _("This site answers only at %(address)s, which is its SITE_URL setting.")
        reason %= {"address": settings.SITE_URL}
    return _bad_request_page(reason)


def _bad_request_page(reason: str) -> HttpResponse:
    return HttpResponse(render_to_string("400.html", {"reason": reason}), status=400)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """A form from another origin is either forged, or came through a proxy that changed the Host."""
    return render(request, "403_csrf.html", {"other_origin": reason.startswith("Origin checking failed")}, status=403)


class ErrorPages(MiddlewareMixin):
    # Making the innermost middleware synchronous makes them all so, which saves a change of thread for each.
    async_capable = False

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        # The admin would put a NUL into a query, which PostgreSQL refuses.
        if request.path.startswith("/admin/") and "%00" in request.get_full_path():
            raise BadRequest
        if request.method == "POST" and codecs.lookup(request.encoding or "utf-8").name != "utf-8":
            return _bad_request_page(_("A form must be sent as UTF-8. Nothing has changed."))
        request.encoding = "utf-8"  # Django knows only one spelling of UTF-8
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            return render(request, "429.html", {"reason": error}, status=429)
        if isinstance(error, Crowded):
            page = render(request, "crowded.html", status=429)
            page["Retry-After"] = 60
            return page
        if isinstance(error, MovedOn):
            return render(request, "409.html", {"reason": error, "way_on": error.way_on}, status=409)
        if isinstance(error, outages.ERRORS):
            return outage_page(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "public" not in response.get("Cache-Control", ""):
            add_never_cache_headers(response)  # nearly every page is one player's own, and some hold a hand
        if response.status_code == 405:  # people meet this by reopening a form's address
            response.content = render_to_string("405.html")
        if response.status_code == 404 and request.method in ("GET", "HEAD") and (meant := _address_meant(request)):
            return HttpResponseRedirect(meant)
        return response


def _address_meant(request: HttpRequest) -> str:
    """Corrects an address that was typed with capitals, or copied with a sentence's punctuation stuck to it."""
    if request.resolver_match and request.resolver_match.url_name != "how_to_play":
        return ""  # the address is a real one, and its view has said what is missing
    bare, query = re.sub(r"[\W_]+$", "", request.path[:200]).lower(), urlsplit(request.get_full_path()).query
    for path in (bare + "/", bare):
        if path != request.path and is_valid_path(path):
            return escape_uri_path(path) + (f"?{query}" if query else "")
    return ""
