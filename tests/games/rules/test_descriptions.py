"""A game describes itself once, and everything else asks."""

import ast
import re
from itertools import islice
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest
from msgspec import Struct
from msgspec.structs import replace

from bots import strategies
from bots.arena import play_game
from games import rules
from games.rules import updown
from games.rules.events import Event, Played
from games.views.forms import NewGameForm
from review.coach import moments
from tests.positions import random_game

ROOT = Path(__file__).parents[3]
KEY = "|".join(rules.GAMES)


def compares_a_key(source):
    def names_a_game(node):
        return any(
            (isinstance(part, ast.Constant) and part.value in rules.GAMES)
            or (isinstance(part, ast.Attribute) and part.attr == "KEY")
            for part in ast.walk(node)
        )

    nodes = ast.walk(ast.parse(source))
    return any(isinstance(node, ast.Compare | ast.MatchValue) and names_a_game(node) for node in nodes)


@pytest.mark.parametrize("source", ['game == "cheat"', 'game in ("palace", "updown")', "game != cheat.KEY"])
def test_a_comparison_of_keys_is_noticed(source):
    assert compares_a_key(source)


def test_no_code_outside_a_games_own_files_compares_its_key():
    apps = ("accounts", "bots", "daily", "games", "review", "server")
    files = [path for app in apps for path in (ROOT / app).rglob("*.py") if path.stem not in rules.GAMES]
    assert [path for path in files if compares_a_key(path.read_text())] == []


def test_no_template_style_or_script_compares_a_games_key():
    comparison = re.compile(rf"""(==|!=|data-game=)\s*["']?({KEY})\b(?!-)""")
    files = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/css/**/*.css"), *ROOT.glob("static/js/**/*.js")]
    assert [path for path in files if comparison.search(path.read_text())] == []


@pytest.mark.parametrize("game", rules.GAMES)
def test_traits_are_true_of_the_game_and_its_bots(game):
    traits, lineup = rules.GAMES[game].TRAITS, strategies.LINEUPS[game]
    states = [state for state, _, _ in random_game(Random(1), 4, game)]
    assert traits.has_calls == any(state.yet_to_answer for state in states)
    assert traits.has_table_cards == bool(states[0].down)
    assert traits.has_magic == bool(states[0].options.powers)
    assert traits.rank_rotates == (rules.view(states[0], None).demand.kind == "exactly")
    assert traits.has_passing == any(state.passed for state in states)
    assert traits.has_master == bool(lineup.master)


@pytest.mark.parametrize("seats", [2, 3, 4, 10])
def test_coming_ranks_are_the_ranks_that_a_seat_goes_on_to_claim(seats):
    game = list(islice(random_game(Random(2), seats), 20 * seats**2))
    plays = [event for _, _, events in game for event in events if isinstance(event, Played)]
    for state, _, _ in game[:40]:
        for seat in range(seats):
            claims = "".join(play.claim for play in plays[state.plays :] if play.seat == seat)[:13]
            assert rules.view(state, None).coming_ranks(seat).startswith(claims)


def test_an_unknown_event_is_shown_to_nobody():
    class Swapped(Struct):
        card: str

    for seat in (None, 0):
        with pytest.raises(AssertionError):
            rules.seen_by(Swapped("AS"), seat)


@pytest.mark.parametrize("kind", get_args(Event))
def test_every_known_event_can_be_shown(kind):
    event = kind(*[0] * len(kind.__struct_fields__))
    assert isinstance(rules.seen_by(event, None), kind)


@pytest.mark.django_db
def test_another_game_needs_only_its_two_registry_lines(monkeypatch, client):
    fifth = SimpleNamespace(**vars(updown) | {"KEY": "fifth", "NAME": "Fifth", "BLURB": "One more game."})
    fifth.deal = lambda *given: replace(updown.deal(*given), game="fifth")
    monkeypatch.setitem(rules.GAMES, "fifth", fifth)
    monkeypatch.setitem(strategies.LINEUPS, "fifth", strategies.LINEUPS["updown"])

    assert "/new/?game=fifth" in client.get("/").text
    form = NewGameForm({"game": "fifth", "opponents": ["duke", "sal"]})
    assert form.is_valid()
    dealt = rules.deal_at_random("fifth", 3, form.options, Random(1))
    moves = play_game(dealt, ["easy", "normal", "sharp"], "seed").record.moves
    assert moments(dealt, moves, 0, ("Ann", "Ben", "Cat"))
