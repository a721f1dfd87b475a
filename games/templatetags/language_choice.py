from django import template
from django.middleware.csrf import get_token

from games.web import languages

register = template.Library()


@register.inclusion_tag("language_choice.html")
def language_choice() -> dict[str, str]:
    request = languages.answering.get()
    # A request that was refused before it got a user, such as one for the wrong host, would be refused again.
    if request is None or not hasattr(request, "user"):
        return {}
    return {"back": languages.way_back(request), "csrf_token": get_token(request)}
