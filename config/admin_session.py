"""The admin has a session cookie of its own, so signing in or out never touches a browser's games."""

from django.conf import settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

PATH = "/admin/"
COOKIE = "cheat_table_admin"
SECONDS = 12 * 3600


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(PATH):
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
            if COOKIE in request.COOKIES:
                request.COOKIES[settings.SESSION_COOKIE_NAME] = request.COOKIES[COOKIE]
        super().process_request(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        in_admin = request.path.startswith(PATH)
        if in_admin and request.session.modified and not request.session.is_empty():
            request.session.set_expiry(SECONDS)
        response = super().process_response(request, response)
        if in_admin and settings.CSRF_COOKIE_NAME in request.COOKIES and request.session.modified:
            # Signing in replaces the form token, which would make the forms on this browser's open games stale.
            response.cookies.pop(settings.CSRF_COOKIE_NAME, None)
        if in_admin and (cookie := response.cookies.pop(settings.SESSION_COOKIE_NAME, None)) is not None:
            response.cookies[COOKIE] = cookie.value
            response.cookies[COOKIE].update({**cookie, "path": PATH})
        return response
