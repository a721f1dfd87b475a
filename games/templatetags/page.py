from functools import lru_cache

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from games.screens.parts import Parts

register = template.Library()


@register.simple_tag
def styles(*names: str) -> SafeString:
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', ((static(f"css/{name}.css"),) for name in names))


@register.simple_tag
def scripts(*names: str) -> SafeString:
    return format_html_join("\n", '<script defer src="{}"></script>', ((static(f"js/{name}.js"),) for name in names))


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("img/icons.svg"), name)


@register.simple_tag
def portrait(character: str) -> SafeString:
    return format_html('<img class="portrait" src="{}" alt="">', static(f"img/faces/{character}.svg"))


@register.simple_tag
@lru_cache(maxsize=64)
def qr_code(link: str) -> SafeString:
    # Any mask scans; trying all eight for the best is most of the work.
    drawn = segno.make(link, micro=False, mask=2).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    return mark_safe(drawn.replace("<svg", '<svg role="img" aria-label="QR code of the invite link"', 1))


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, role: str = "") -> SafeString:
    """Where a part of a live screen goes."""
    parts: Parts = context["parts"]
    extra = format_html(' role="{}"', role) if role else ""
    return format_html('<div id="{}" data-mark="{}"{}>{}</div>', name, parts[name].mark, extra, parts[name].html)
