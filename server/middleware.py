from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.deprecation import MiddlewareMixin

from games.web import addresses

POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    # Older Safari does not count a socket as 'self'.
    "connect-src 'self' {sockets}; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (settings.DEBUG and response.status_code >= 400):  # Django's debug pages need their inline script
            sockets = settings.SITE_URL.replace("http", "ws", 1) or "ws: wss:"
            response["Content-Security-Policy"] = POLICY.format(sockets=sockets)
        return response


class Owner(MiddlewareMixin):
    """Gives a cookie to the browser that opens the link printed at start-up, and takes the key out of its address."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path != "/" or not addresses.is_owner_key(key := request.GET.get("owner", "")):
            return None
        home = HttpResponseRedirect("/")
        home.set_cookie(addresses.OWNER_COOKIE, key, settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
        return home


class Tunnel(MiddlewareMixin):
    """Without SITE_URL, notices that an https tunnel or proxy stands before the site.

    This changes only the answer to the request itself: the scheme of its links, and the origin that its form must
    have. The host always comes from Host, never from a forwarded header.
    """

    def process_request(self, request: HttpRequest) -> None:
        page = request.META.get("HTTP_ORIGIN") or request.META.get("HTTP_REFERER", "")
        if not settings.SITE_URL and f"{page}/".startswith(f"https://{request.META.get('HTTP_HOST')}/"):
            request.META["HTTP_X_FORWARDED_PROTO"] = "https"
