from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.text.characters import CHARACTERS
from games.text.venues import BY_LEVEL, VENUES, Venue

register = template.Library()


@register.filter
def as_venue(level: str) -> Venue:
    return BY_LEVEL[level]


@register.filter
def following(venue: Venue) -> Venue | None:
    return VENUES[venue.number] if venue.number < len(VENUES) else None


@register.filter
def character_name(character: str) -> str:
    return CHARACTERS[character]


@register.simple_tag
def emblem(venue: Venue) -> SafeString:
    link = f"{static('img/venues.svg')}#{venue.level}"
    return format_html('<svg class="emblem" aria-hidden="true"><use href="{}"/></svg>', link)
