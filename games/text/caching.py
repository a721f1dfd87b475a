"""Keeps each language's words apart in a cache."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils import translation

F = TypeVar("F", bound=Callable[..., Any])

_drawing_in = ContextVar("drawing_in", default="")


def language() -> str:
    """The code of the active language."""
    return _drawing_in.get() or translation.get_language() or ""


@contextmanager
def drawing_in(code: str) -> Iterator[None]:
    """Activates a language and notes it, as a screen asks for it dozens of times and Django is slow to say."""
    if translation.get_language() != code:
        translation.activate(code)
    noted = _drawing_in.set(code)
    try:
        yield
    finally:
        _drawing_in.reset(noted)


def cached_by_language(most: int) -> Callable[[F], F]:
    """`lru_cache`, for a function whose answer has words in it."""

    def decorate(function: F) -> F:
        @lru_cache(maxsize=most)
        def remembered(language: str, *arguments: Hashable) -> Any:
            return function(*arguments)

        return cast(F, wraps(function)(lambda *arguments: remembered(language(), *arguments)))

    return decorate


# For the sentences that every move needs. Django takes twenty times as long to find each.
gettext = cached_by_language(4096)(translation.gettext)
pgettext = cached_by_language(4096)(translation.pgettext)
ngettext = cached_by_language(4096)(translation.ngettext)


def latest_by_language(most: int) -> Callable[[F], F]:
    """Remembers only the latest answer for each first argument, for a function that is never asked an earlier one.

    Keyword arguments are passed on, and not compared.
    """

    def decorate(function: F) -> F:
        @lru_cache(maxsize=most)
        def latest(language: str, asker: Hashable) -> list[Any]:
            return [None, None]

        @wraps(function)
        def remembering(*arguments: Any, **not_compared: Any) -> Any:
            kept = latest(language(), arguments[0])
            asked, answer = kept
            if asked != arguments:
                answer = function(*arguments, **not_compared)
                kept[:] = arguments, answer  # in one step, as other threads draw too
            return answer

        return cast(F, remembering)

    return decorate
