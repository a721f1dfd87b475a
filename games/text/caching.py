from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])


def cached_by_language(most: int) -> Callable[[F], F]:
    """`lru_cache`, for a function whose answer has words in it."""

    def decorate(function: F) -> F:
        @lru_cache(maxsize=most)
        def remembered(language: str, *arguments: Hashable) -> Any:
            return function(*arguments)

        return cast(F, wraps(function)(lambda *arguments: remembered(get_language(), *arguments)))

    return decorate
