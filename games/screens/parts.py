"""A screen is a set of named parts. Only the parts that changed are sent, so the rest keep their ticks and focus."""

import re
import zlib
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


class Part(NamedTuple):
    html: SafeString
    mark: str  # equal marks mean equal HTML


Parts = dict[str, Part]

EMPTY = Part(SafeString(), "0")


@lru_cache(maxsize=4096)
def part(template: str, **facts: Hashable) -> Part:
    """Most parts recur, across seats and across tables, so each is rendered once."""
    html = re.sub(r"\n\s*", "", render_to_string(f"games/parts/{template}.html", facts))
    return Part(mark_safe(html), f"{zlib.crc32(html.encode()):x}")


def text(words: str) -> Part:
    return Part(format_html("{}", words), f"{zlib.crc32(words.encode()):x}")


def frame(now: Parts, before: Parts) -> str:
    return "".join(
        f'<div id="{name}" hx-swap-oob="innerHTML" data-mark="{new.mark}">{new.html}</div>'
        for name, new in now.items()
        if new != before.get(name)
    )


def note(message: str) -> str:
    """A passing message for one screen."""
    return format_html('<div id="note" hx-swap-oob="innerHTML"><p class="note">{}</p></div>', message)
