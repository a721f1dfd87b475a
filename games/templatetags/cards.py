"""Drawing cards. Every face-up card on the site comes through `card`, so it has the same name everywhere."""

from functools import cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games import words
from games.rules.cards import Card

register = template.Library()

register.filter("card_name", words.card_name)
register.filter("index", words.index)
register.filter("ranks", words.ranks)
register.filter("claim", words.claim)
register.filter("cards", words.cards)
register.filter("place", words.place)


@register.filter
@cache
def card(card: Card, named: bool = True) -> SafeString:
    role = format_html('role="img" aria-label="{}"', words.card_name(card)) if named else mark_safe("aria-hidden=true")
    return format_html(
        '<span class="card {} r{}" {}><b>{index}</b><i>{index}</i></span>',
        card[1],
        card[0],
        role,
        index=words.index(card[0]),
    )


@register.filter
def backs(count: int, most: int = 4) -> SafeString:
    return mark_safe('<span class="card back"></span>' * min(count, most))


@register.filter
def stack(count: int) -> SafeString:
    """A pile that is one card higher for each of its first few, and then for every third."""
    return backs(min(count, 6 + (count - 4) // 3), 22)


@register.filter
def spread(codes: str) -> SafeString:
    """Cards for a picture: "7H 7S ??", where ?? lies face down."""
    return mark_safe("".join(backs(1) if code == "??" else card(code) for code in codes.split()))
