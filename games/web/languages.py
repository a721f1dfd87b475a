"""Which language a page, and all that it goes on to ask for, is in."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

ADMIN = "en-gb"


def active() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def offered(code: str | None) -> str | None:
    with suppress(LookupError):
        return translation.get_supported_language_variant((code or "").lower())
    return None


def of(request: HttpRequest) -> str:
    """An open page names its own, so that it never gets another tab's. Otherwise the one chosen, or the browser's."""
    named = request.GET.get("language") or request.headers.get("X-Language")
    return offered(named) or translation.get_language_from_request(request)


def middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Like Django's LocaleMiddleware, which has no way for a page to name its language."""

    def in_their_language(request: HttpRequest) -> HttpResponse:
        with translation.override(ADMIN if request.path.startswith("/admin/") else of(request)):
            response = get_response(request)
            response.headers.setdefault("Content-Language", active())
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return in_their_language


def after(code: str) -> str:
    """The next in the list, for a TV's one button."""
    codes = list(dict(settings.LANGUAGES))
    return codes[(codes.index(code) + 1) % len(codes)]
