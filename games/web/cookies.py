"""Session cookies that leave other cookies alone.

Browsers share a host's cookies among all its ports. So each copy of the site writes under a name of its own, and reads
whichever of the cookies holds a session that it knows. The admin has a separate cookie, so that signing in or out there
never touches a browser's games.
"""

import hashlib
import re
from collections.abc import Callable, Mapping
from typing import Any

from channels.db import database_sync_to_async
from channels.middleware import BaseMiddleware
from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils import timezone

from games.web import outages, players
from games.web.errors import outage_page
from games.web.sessions import SessionStore

PLAYER_COOKIE = "cheat_table"
ADMIN_COOKIE = "cheat_table_admin"
ADMIN_PATH = "/admin/"
ADMIN_SECONDS = 12 * 3600


def own_name(family: str, request: HttpRequest) -> str:
    """The name of this copy's cookie. Two copies on one host differ in their port or their database."""
    database = settings.DATABASES["default"]
    port = split_domain_port(request.headers.get("Host", ""))[1]
    copy = f"{port} {database.get('HOST')} {database.get('PORT')} {database['NAME']}"
    return f"{family}_{hashlib.sha256(copy.encode()).hexdigest()[:8]}"


def keys_in(cookies: Mapping[str, str], family: str) -> set[str]:
    named = (key for name, key in cookies.items() if re.fullmatch(family + "(_[0-9a-f]{8})?", name))
    return {key for key in named if key.isalnum()}


def session_among(keys: set[str]) -> SessionStore:
    """The most recently used of those that this site knows."""
    if len(keys) <= 1:
        return SessionStore(next(iter(keys), None))
    known = Session.objects.filter(session_key__in=keys, expire_date__gt=timezone.now()).order_by("-expire_date")
    return SessionStore(known.values_list("session_key", flat=True).first())


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        in_admin = request.path.startswith(ADMIN_PATH)
        keys = keys_in(request.COOKIES, ADMIN_COOKIE if in_admin else PLAYER_COOKIE)
        # A cookie with Django's usual name belongs to another site on this host, and Django would delete it.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        try:
            request.session = session_among(keys)
            players.end_if_revoked(request.session)
        except outages.ERRORS as error:
            return outage_page(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code >= 500:
            return response
        if settings.CSRF_COOKIE_NAME in request.COOKIES and request.session.modified:
            # Signing in replaces the form token, which would break the forms on every other open page.
            response.cookies.pop(settings.CSRF_COOKIE_NAME, None)
        in_admin = request.path.startswith(ADMIN_PATH)
        # Django renews a session only when it is written to, so each visit writes to it.
        only_renewing = not in_admin and _is_a_visit(request) and not request.session.modified
        if only_renewing:
            players.note_address(request)
        if in_admin and request.session.modified and not request.session.is_empty():
            request.session.set_expiry(ADMIN_SECONDS)
        try:
            response = super().process_response(request, response)
        except outages.ERRORS as error:
            if not only_renewing:
                return outage_page(request, error)
            outages.log(request.path, error)  # the page is still worth showing
        if (cookie := response.cookies.pop(settings.SESSION_COOKIE_NAME, None)) is not None:
            name = own_name(ADMIN_COOKIE if in_admin else PLAYER_COOKIE, request)
            response.cookies[name] = cookie.value
            response.cookies[name].update({**cookie, "path": ADMIN_PATH if in_admin else "/"})
        return response


def _is_a_visit(request: HttpRequest) -> bool:
    return request.method == "GET" and "HX-Request" not in request.headers and bool(players.player_id(request.session))


class SocketSessionMiddleware(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Callable[..., Any], send: Callable[..., Any]) -> Any:
        keys = keys_in(scope["cookies"], PLAYER_COOKIE)
        # Only a choice between several needs the database.
        session = await database_sync_to_async(session_among)(keys) if len(keys) > 1 else session_among(keys)
        return await super().__call__(scope | {"session": session}, receive, send)
