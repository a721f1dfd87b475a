"""How to play: a game by its usual rules, or by those of one table."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from games import rules
from games.rules import calling, handling, magic, places
from games.rules.options import USUAL_POWERS
from games.screens import table_rules
from games.text import house_rules
from games.text.characters import CHARACTERS
from games.views import news
from games.views.access import admitted

RANKS_IN_PICTURES = "459JQA"  # which the lessons draw as ordinary cards


def addresses(game: str) -> dict[str, str]:
    """A lesson's address in each language. The plain one follows the browser, so search engines find English there."""
    named = {code: reverse("how_to_play", args=[code, game]) for code, _name in settings.LANGUAGES}
    return named | {"en": reverse("how_to_play", args=[game])}


@require_safe
def how_to_play(request: HttpRequest, game: str, language: str = "") -> HttpResponse:
    """An address that names a language is always in that one, which is how a search engine finds it."""
    if game not in rules.GAMES or (language and language not in dict(settings.LANGUAGES)):
        raise Http404
    if language:
        translation.activate(language)
    usual = rules.as_dealt(game, 4, rules.options_for(game, {}))
    return _lesson(request, game, usual, news.context(request) | {"translations": addresses(game)})


@require_safe
def at_a_table(request: HttpRequest, table_id: str) -> HttpResponse:
    now = admitted(request, table_id)
    here = table_rules.of(now)
    dealt = rules.as_dealt(here.game, here.seats, here.options)
    return _lesson(request, here.game, dealt, {"here": here} | news.context(request, now))


def _lesson(request: HttpRequest, game: str, options: rules.Options, more: dict[str, object]) -> HttpResponse:
    powers, traits = magic.powers(options), rules.GAMES[game].TRAITS
    context = {
        "game": game,
        "other_games": [key for key in rules.GAMES if key != game],
        "options": options,
        "ways": rules.GAMES[game].WAYS.values(),
        "characters": CHARACTERS,
        "most": calling.most_cards(options),
        "limit_for_two": places.PLAYS_FOR_TWO if traits.is_limited_for_two else 0,
        "finer_magic": house_rules.finer_magic(options),
        "pub_rules": house_rules.pub_rules(options),
        "draws": handling.draws(traits, options),
        "powers": set(powers.values()),
        "has_jokers": options.has_jokers,
        "usual_magic": powers == USUAL_POWERS and not options.in_order,
        "pictures_hold": not any(rank in powers for rank in RANKS_IN_PICTURES),
    }
    return render(request, f"games/how_to_play/{game}.html", context | more)
