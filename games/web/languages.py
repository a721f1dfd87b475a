"""Which language a page, and all that it goes on to ask for, is in."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.encoding import escape_uri_path

ADMIN = "en-gb"

# Error pages are drawn without their request, and they offer the choice of language too.
answering: ContextVar[HttpRequest | None] = ContextVar("answering", default=None)


def active() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def offered(code: str | None) -> str | None:
    with suppress(LookupError):
        return translation.get_supported_language_variant((code or "").lower())
    return None


def of(request: HttpRequest) -> str:
    """The language that the page names, so that another tab cannot change it. Failing that, Django's choice."""
    named = request.GET.get("language") or request.headers.get("X-Language")
    return offered(named) or translation.get_language_from_request(request)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Like Django's LocaleMiddleware, which has no way for a page to name its language."""

    def in_their_language(request: HttpRequest) -> HttpResponse:
        noted = answering.set(request)
        try:
            with translation.override(ADMIN if request.path.startswith("/admin/") else of(request)):
                response = get_response(request)
                response.headers.setdefault("Content-Language", active())
        finally:
            answering.reset(noted)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return in_their_language


def way_back(request: HttpRequest) -> str:
    """This page's address, less any language that it names. A form's answer goes back to the form."""
    if request.method == "POST":
        return request.headers.get("Referer") or "/"
    path, query = request.path, request.GET.copy()
    if request.resolver_match and (named := request.resolver_match.kwargs.get("language")):
        path = path.removeprefix(f"/{named}")
    query.pop("language", None)
    return escape_uri_path(path) + (f"?{query.urlencode()}" if query else "")


def after(code: str) -> str:
    """The next in the list, for a TV's one button."""
    codes = list(dict(settings.LANGUAGES))
    return codes[(codes.index(code) + 1) % len(codes)]
