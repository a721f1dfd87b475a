import logging

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from config.health import healthz
from games.throttle import TooMany

logger = logging.getLogger(__name__)

POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    # Older Safari does not count a socket as 'self'.
    "connect-src 'self' {sockets}; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class Health(MiddlewareMixin):
    """First in line: a load balancer asks by address and over plain http, which the rest would turn away."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return healthz(request) if request.path == "/healthz" else None


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (settings.DEBUG and response.status_code >= 400):  # Django's debug pages need their inline script
            sockets = settings.SITE_URL.replace("http", "ws", 1) or "ws: wss:"
            response["Content-Security-Policy"] = POLICY.format(sockets=sockets)
        return response


class ErrorPages(MiddlewareMixin):
    """The ones that Django has no template for."""

    def process_request(self, request: HttpRequest) -> None:
        # PostgreSQL cannot even be asked about a NUL, and the admin would ask it.
        if request.path.startswith("/admin/") and "%00" in request.get_full_path():
            raise BadRequest

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            return render(request, "429.html", {"reason": error}, status=429)
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("%s: the database did not answer (%s)", request.path, type(error).__name__)
            return HttpResponse(render_to_string("500.html"), status=503)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 405:  # people meet this by reopening a form's address
            response.content = render_to_string("405.html")
        return response
