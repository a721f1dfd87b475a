from collections.abc import Hashable
from datetime import datetime, time, timedelta
from functools import cache
from math import ceil

import segno
from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.screens.parts import Parts, part
from games.text.caching import cached_by_language
from games.web.additions import templates_for

register = template.Library()

STYLE_SHEET = '<link rel="stylesheet" href="{}">'
# Without crossorigin, Chromium 68 sends no cookies. At their usual priority, modules hold up the style sheets.
SCRIPT = '<script type="module" crossorigin fetchpriority="low" src="{}"></script>'


@register.simple_tag
def styles(*names: str) -> SafeString:
    return format_html_join("\n", STYLE_SHEET, ((static(f"css/{name}.css"),) for name in names))


@register.simple_tag
def scripts(*names: str) -> SafeString:
    return format_html_join("\n", SCRIPT, ((static(f"js/{name}.js"),) for name in names))


@register.simple_tag
def bundles(*files: str) -> SafeString:
    """Each is a list of imports in static/bundles, and is served as one file."""
    tags = (format_html(SCRIPT if file.endswith(".js") else STYLE_SHEET, static(f"bundles/{file}")) for file in files)
    return mark_safe("\n".join(tags))


@register.simple_tag
def prefetch(*paths: str) -> SafeString:
    """Files that the next page will need, for the browser to fetch when it has nothing else to do."""
    return format_html_join("\n", '<link rel="prefetch" href="{}">', ((static(path),) for path in paths))


@register.simple_tag(takes_context=True)
def additions(context: template.Context, place: str) -> SafeString:
    """What higher apps add at this place: see games/web/additions.py."""
    assert context.template
    engine = context.template.engine
    with context.push():
        return mark_safe("".join(engine.get_template(name).render(context) for name in templates_for(place)))


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each under its own name. Django's tag would translate the names."""
    return settings.LANGUAGES


@register.simple_tag
def seconds_to_midnight() -> str:
    """As text, which no language will punctuate."""
    now = timezone.localtime()
    midnight = datetime.combine(now.date() + timedelta(days=1), time(), now.tzinfo)
    return str(ceil(midnight.timestamp() - now.timestamp()))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name)


@register.simple_tag
@cache
def portrait(character: str, mood: str = "") -> SafeString:
    picture = static(f"img/faces/{character}.svg") + (f"#{mood}" if mood else "")
    return format_html('<img class="portrait" src="{}" alt="">', picture)


@register.simple_tag(takes_context=True)
def full_address(context: template.Context, path: str) -> str:
    """For link previews. The page for a server error has no request."""
    request = context.get("request")
    return (settings.SITE_URL or f"{request.scheme}://{request.headers.get('Host', '')}") + path if request else path


@register.simple_tag
@cached_by_language(64)
def qr_code(link: str) -> SafeString:
    # Any mask scans; trying all eight for the best is most of the work.
    drawn = segno.make(link, micro=False, mask=2).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    named = format_html('<svg role="img" aria-label="{}"', _("QR code of the invite link"))
    return mark_safe(drawn.replace("<svg", named, 1))


@register.simple_tag(name="part")
def inner_part(template: str, **facts: Hashable) -> SafeString:
    """Like `include`, but rendered only once for the same facts."""
    return part(template, **facts).html


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, role: str = "", focus: bool = False) -> SafeString:
    """Where a part of a live screen goes."""
    parts: Parts = context["parts"]
    extra = format_html(' role="{}"', role) if role else ""
    extra = format_html('{} tabindex="-1"', extra) if focus else extra
    return format_html('<div id="{}" data-mark="{}"{}>{}</div>', name, parts[name].mark, extra, parts[name].html)
