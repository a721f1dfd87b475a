import re
from datetime import date

import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from accounts.record import Rate
from daily.models import Deal
from games.text import words


def drawn(language, template, **context):
    with translation.override(language):
        return render_to_string(template, context)


@pytest.mark.parametrize(
    ("language", "played", "word"),
    [("fr", 0, "Jouée"), ("fr", 2, "Jouées"), ("es", 0, "Jugados"), ("es", 1, "Jugado"), ("pt-br", 1, "Jogado")],
)
def test_the_count_of_deals_follows_the_catalogues_rule(language, played, word):
    assert f"<b>{played}</b> {word}<" in drawn(language, "daily/streaks.html", played=played)


@pytest.mark.parametrize(("language", "said"), [("de", "1 von 1 Spiel gewonnen"), ("es", "1 de 1 partida ganada")])
def test_one_game_is_singular_on_the_record(language, said):
    assert said in drawn(language, "accounts/gauge.html", rate=Rate(1, 1), what="wins")


@pytest.mark.parametrize(
    ("language", "first", "eleventh"),
    [
        ("en", "1 January", "11 January"),
        ("es", "1 de enero", "11 de enero"),
        ("fr", "1er janvier", "11 janvier"),
        ("de", "1. Januar", "11. Januar"),
        ("pt-br", "1º de janeiro", "11 de janeiro"),
    ],
)
def test_a_daily_result_is_dated_as_its_language_writes(language, first, eleventh):
    for day, said in [(1, first), (11, eleventh)]:
        assert f"· {said}<" in drawn(language, "daily/card.html", deal=Deal(number=7, day=date(2027, 1, day)))


def test_no_page_for_players_fixes_the_order_of_a_date_or_picks_its_own_plural():
    pages = [path for path in (settings.BASE_DIR / "templates").rglob("*.html") if "admin" not in path.parts]
    pages = [path for path in pages if not path.match("server/status*")]  # which are in the admin too
    own_way = re.compile(r"""\|(date|written):["']\w[ ,.]+\w|\|pluralize""")
    assert pages
    assert [path.name for path in pages if own_way.search(path.read_text(encoding="utf-8"))] == []


def test_spanish_changes_and_and_or_before_the_same_sound():
    with translation.override("es"):
        assert [words.listed(["Ana", last]) for last in ("Inés", "Leo", "Ian")] == [
            "Ana e Inés",
            "Ana y Leo",
            "Ana y Ian",
        ]
        assert [words.one_of(list(ranks)) for ranks in ("678", "789")] == ["6, 7 u 8", "7, 8 o 9"]
