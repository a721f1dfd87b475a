"""Drawing cards. Every face-up card on the site comes through `card`, so it has the same name everywhere."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games import rules
from games.rules.cards import JOKER, Card
from games.rules.seat_view import UNSEEN
from games.text import characters, house_rules, words
from games.text.caching import cached_by_language

register = template.Library()

register.filter("card_name", words.card_name)
register.filter("index", words.index)
register.filter("ranks", words.ranks)
register.filter("rank_name", words.rank_name)
register.filter("power_name", lambda power: words.POWERS[power][0])
register.filter("game_name", house_rules.game_name)
register.filter(
    "absent_levels", lambda game: [level for level in characters.LEVELS if level not in characters.levels_for(game)]
)
register.filter("house_rules", house_rules.sentences)
register.filter("magic_ranks", house_rules.powers)
register.filter("claim", words.claim)
register.filter("cards", words.cards)
register.filter("place", words.place)


@register.simple_tag
def more_games() -> list[tuple[str, str]]:
    """The key and tile cards of every game but the one that Play now deals."""
    return [(key, game.TILE_CARDS) for key, game in rules.GAMES.items() if key != rules.DEFAULT_GAME]


@register.filter
@cached_by_language(1024)
def card(card: Card, named: bool = True) -> SafeString:
    role = format_html('role="img" aria-label="{}"', words.card_name(card)) if named else mark_safe("aria-hidden=true")
    return format_html(
        '<span class="card {} r{}" translate="no" {}><b>{index}</b><i>{index}</i></span>',
        JOKER if card[0] == JOKER else card[1],
        card[0],
        role,
        index=words.index(card[0]),
    )


@register.simple_tag
def magic_card(code: Card, power: str, named: bool = True, claim: str = "") -> SafeString:
    """A card wearing its power. A face-down one wears the rank that it was claimed as."""
    drawn = card(code, named) if code != UNSEEN else backs(1)
    if code == UNSEEN and claim:
        drawn = format_html('<span class="card back said" translate="no"><b>{}</b></span>', words.index(claim))
    if not power:
        return drawn
    badge = format_html('<span class="power {}" aria-hidden="true">{}</span>', power, words.POWERS[power][0])
    return format_html('<span class="magic">{}{}</span>', drawn, badge)


@register.filter
def backs(count: int, most: int = 4) -> SafeString:
    return mark_safe('<span class="card back"></span>' * min(count, most))


@register.filter
def layers(count: int) -> int:
    """A pile is one card higher for each of its first few, and then for every third."""
    return max(0, min(count, 6 + (count - 4) // 3, 22))


@register.filter
def stack(count: int) -> SafeString:
    return backs(layers(count), count)


@register.filter
def spread(codes: str) -> SafeString:
    """Cards for a picture: "7H 7S ??", where ?? lies face down."""
    return mark_safe("".join(backs(1) if code == UNSEEN else card(code) for code in codes.split()))
