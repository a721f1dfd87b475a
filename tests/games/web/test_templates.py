import re
from importlib import import_module

import pytest
from django.conf import settings
from django.template import engines
from django.urls import URLResolver

from games.screens.parts import compact, part

TEMPLATES = settings.BASE_DIR / "templates"
SOURCES = {path.relative_to(TEMPLATES).as_posix(): path.read_text() for path in TEMPLATES.rglob("*.html")}

# The apps whose addresses, tags and templates each app may not use. The shared pages at the top count as games.
OUT_OF_REACH = {
    "games": ["review", "daily", "duels", "circles", "venues", "challenges", "accounts"],
    "review": ["daily", "duels", "circles", "venues", "challenges", "accounts"],
    "daily": ["review", "duels", "circles", "venues", "challenges", "accounts"],
    "duels": ["circles", "venues", "challenges", "accounts"],
    "circles": ["duels", "venues", "challenges", "accounts"],
    "venues": ["challenges", "accounts"],
    "challenges": ["venues", "accounts"],
}


def url_names(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from url_names(pattern.url_patterns)
        elif pattern.name:
            yield pattern.name


def uses_of(app, source):
    urls = set(url_names(import_module(f"{app}.urls").urlpatterns))
    libraries = {name for name, module in engines["django"].engine.libraries.items() if module.startswith(f"{app}.")}
    return {
        *urls.intersection(re.findall(r"{% url ['\"](\w+)", source)),
        *libraries.intersection(" ".join(re.findall(r"{% load (.*?) %}", source)).split()),
        *re.findall(rf"{{% (?:include|extends) ['\"]({app}/[\w/.]+)", source),
    }


@pytest.mark.parametrize("app", OUT_OF_REACH)
def test_a_template_uses_nothing_of_a_higher_app(app):
    own = [name for name in SOURCES if name.startswith(f"{app}/") or (app == "games" and "/" not in name)]
    assert own
    assert [(name, use) for name in own for higher in OUT_OF_REACH[app] for use in uses_of(higher, SOURCES[name])] == []


def test_each_kind_of_use_is_noticed():
    source = "{% load humanize streaks %}{% url 'deal' 1 %}{% url 'friends' %}{% include 'daily/chart.html' %}"
    assert uses_of("daily", source) == {"streaks", "deal", "daily/chart.html"}


def test_every_addition_has_a_place_on_a_page():
    places = {place for source in SOURCES.values() for place in re.findall(r'{% additions "(\w+)"', source)}
    assert places == {path.stem for path in TEMPLATES.glob("*/additions/*.html")}


def test_games_names_no_kind_of_table_that_a_higher_app_has():
    code = {
        path: path.read_text() for path in (settings.BASE_DIR / "games").rglob("*.py") if "migrations" not in path.parts
    }
    own = code | {name: source for name, source in SOURCES.items() if name.startswith("games/")}
    assert [name for name, source in own.items() if re.search("duel|daily|circle", source, re.IGNORECASE)] == []


def test_an_addition_to_a_cached_part_sees_the_facts_of_that_part():
    for table_id in ("a" * 24, "b" * 24):
        assert f'hx-get="/table/{table_id}/hint/"' in part("hint", table_id=table_id).html


def test_no_template_line_is_over_160_characters():
    too_long = {name for name, source in SOURCES.items() if max(map(len, source.splitlines())) > 160}
    assert too_long == set()


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("\n<ul>\n  <li>Sal</li>\n\n</ul>\n", "<ul><li>Sal</li></ul>"),
        ("<p>Last\n  cards\n</p>", "<p>Last cards</p>"),
        ("<p>You hold\n  <b>3</b>\n  cards</p>", "<p>You hold <b>3</b> cards</p>"),
        ('<input name="cards"\n  \n   checked\n  >', '<input name="cards" checked>'),
        ("<b>Sal</b> <i>lied</i>", "<b>Sal</b> <i>lied</i>"),
    ],
)
def test_a_part_is_sent_on_one_line_with_the_spaces_that_matter(written, sent):
    assert compact(written) == sent
