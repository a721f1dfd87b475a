"""The coach is right about as often as it says, on games that it was not fitted to."""

import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from bots.strategies import LINEUPS, lie_estimate
from games import rules
from review.coach import odds
from review.coach.features import Features, clamped
from review.coach.odds import lie_chance
from review.training.calibration import measure
from review.training.fit import fit
from review.training.tables import GAMES, TABLES, claims
from tests.positions import random_options


def test_the_command_needs_no_settings():
    command = [sys.executable, "-m", "review.training.calibration", "--game", "bluff", "--plays", "20"]
    printed = subprocess.check_output(command, cwd=Path(__file__).parents[2], env={}, text=True)
    assert "| bluff | too few plays |" in printed


@pytest.mark.parametrize(
    ("game", "table"),
    [
        *(pytest.param(game, "mixed", marks=() if game == "cheat" else pytest.mark.slow) for game in GAMES),
        pytest.param("cheat", "rivals", marks=pytest.mark.slow),
        pytest.param("cheat", "venues", marks=pytest.mark.slow),
    ],
)
def test_each_tenth_is_within_ten_points(game, table):
    tenths, sure = measure(game, TABLES[table], "test", 4000)
    assert len(tenths) >= 3
    assert max(tenth.miss for tenth in tenths) <= 0.1
    assert all(sure)


@pytest.mark.parametrize("game", GAMES)
def test_a_sure_lie_is_never_true_under_any_house_rules(game):
    rng, sure = Random(game), []
    for number in range(6):
        options = rules.options_for(game, random_options(rng, game, 2))
        plays = islice(claims(game, ("random", "easy", "sharp"), str(number), options), 100)
        sure += [lie for view, memory, lie in plays if lie_chance(view, memory) == 1.0]
    assert len(sure) > 10
    assert all(sure)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_with_calls_has_weights_for_todays_features(game):
    kinds = odds.KINDS + (odds.RIVALS_KINDS + odds.VENUE_KINDS if rules.GAMES[game].TRAITS.has_rivals else ())
    weights = odds.load(odds.weights_file(game))
    assert {kind: tuple(named) for kind, named in weights.items()} == dict.fromkeys(kinds, Features._fields)


@pytest.mark.parametrize(
    "names",
    [Features._fields[::-1], ("renamed", *Features._fields[1:]), Features._fields[:-1], (*Features._fields, "gone")],
)
def test_weights_for_other_features_are_refused(names, tmp_path):
    path = tmp_path / "cheat.json"
    path.write_text(json.dumps({kind: dict.fromkeys(names, 0.5) for kind in odds.KINDS}))
    with pytest.raises(ValueError, match="fitted to other features"):
        odds.load(path)


def test_a_game_with_no_weights_goes_by_sharps_estimate(monkeypatch, tmp_path):
    monkeypatch.setattr(odds, "weights_file", lambda game: tmp_path / "none.json")
    for view, memory, _ in islice(claims("bluff", ("sharp",), "test"), 50):
        estimate = lie_estimate.lie_chance(view, memory, LINEUPS["bluff"].levels["sharp"])
        assert lie_chance(view, memory) == pytest.approx(1 if estimate == 1 else clamped(estimate))


def test_a_short_fit_tells_lies_from_truths(monkeypatch, tmp_path):
    path = tmp_path / "updown.json"
    path.write_text(json.dumps(fit("updown", 250)))
    monkeypatch.setattr(odds, "weights_file", lambda game: path)
    tenths, _ = measure("updown", TABLES["mixed"], "test", 1500)
    assert tenths[0].lies < 0.1 < 0.35 < tenths[-1].lies
