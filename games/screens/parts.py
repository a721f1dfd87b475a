"""A screen is a set of named parts. Only those that changed are rendered and sent, so the rest keep ticks and focus."""

import zlib
from collections.abc import Hashable
from functools import lru_cache
from html import escape

from django.template import Context, Engine
from django.utils.html import format_html
from django.utils.safestring import SafeString
from msgspec import Struct

from games.text import caching


class Part(Struct, frozen=True, cache_hash=True, gc=False):
    """A template and all the facts that it is given. A fact can be a part. With no template, it is plain text."""

    template: str
    facts: tuple[tuple[str, Hashable], ...] | str

    @property
    def html(self) -> SafeString:
        return _render(self, caching.language())[0]

    @property
    def mark(self) -> str:
        """Equal marks mean equal HTML."""
        return _render(self, caching.language())[1]


class Words(str):
    """A fact that its template prints as it is, so that one rendering serves for any words."""

    __slots__ = ()


Parts = dict[str, Part]

EMPTY = Part("", "")


@lru_cache(maxsize=8192)
def part(template: str, **facts: Hashable) -> Part:
    """Equal parts are usually one object, which is far quicker to compare."""
    return Part(template, tuple(facts.items()))


@lru_cache(maxsize=1024)
def text(words: str) -> Part:
    return Part("", words)


def frame(now: Parts, before: Parts) -> str:
    language = caching.language()
    changed = [(name, new) for name, new in now.items() if (old := before.get(name)) is not new and old != new]
    rendered = [(name, *_render(new, language)) for name, new in changed]
    return "".join(
        [f'<div id="{name}" hx-swap-oob="innerHTML" data-mark="{mark}">{html}</div>' for name, html, mark in rendered]
    )


def note(message: str) -> str:
    """A passing message for one screen."""
    return format_html('<div id="note" hx-swap-oob="innerHTML"><p class="note">{}</p></div>', message)


def advice(message: str, step: int) -> str:
    """It takes the place of the table's message until that step is over."""
    return format_html('<div id="advice" hx-swap-oob="innerHTML"><p data-step="{}">{}</p></div>', step, message)


def compact(html: str) -> str:
    """Puts HTML on one line. A line break between two tags, or before `>` or `</p>`, goes. Any other is a space.

    So where a space between two tags matters, as in `<b>Sal</b> <i>lied</i>`, keep them on one line.
    """
    pieces: list[str] = []
    earlier = ""
    for line in filter(None, map(str.lstrip, html.strip().split("\n"))):
        is_joined = not earlier or line.startswith((">", "</p>")) or (earlier[-1] == ">" and line[0] == "<")
        pieces += (earlier, "") if is_joined else (earlier.rstrip(" "), " ")
        earlier = line
    return "".join(pieces) + earlier


@lru_cache(maxsize=8192)
def _render(part: Part, language: str) -> tuple[SafeString, str]:
    """Many parts recur, across seats and across tables. `language` is the active one, and keeps them apart."""
    if isinstance(part.facts, str):
        html: str = escape(part.facts)
    elif inner := {name: fact for name, fact in part.facts if type(fact) in (Part, Words) and fact}:
        # The template is rendered with gaps for these, so that it is not rendered again when they change.
        with_gaps = tuple([(name, f"\0{name}\0" if name in inner else fact) for name, fact in part.facts])
        html = _render(Part(part.template, with_gaps), language)[0]
        for name, fact in inner.items():
            html = html.replace(f"\0{name}\0", _render(fact, language)[0] if type(fact) is Part else escape(str(fact)))
    else:
        template = Engine.get_default().get_template(f"games/parts/{part.template}.html")
        html = compact(template.render(Context(dict(part.facts), use_l10n=False)))
    return SafeString(html), f"{zlib.crc32(html.encode()):x}"
