import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest
from msgspec import json

from bots.strategies.master.network import Network, shipped
from bots.training.master import critic, fitting
from bots.training.master.__main__ import main, plays_loss
from games import rules
from games.rules import Move
from tests.bots.test_strategies import table


@pytest.mark.slow
def test_a_seeded_run_repeats_and_writes_weights_like_those_that_ship(tmp_path):
    for folder in "ab":
        command = [sys.executable, "-m", "bots.training.master", "--rounds", "7", "--games", "4"]
        subprocess.run([*command, "--out", tmp_path / folder], cwd=Path(__file__).parents[2], check=True)
    for name in ("calls", "plays"):
        written = (tmp_path / "a" / f"{name}.json").read_bytes()
        assert written == (tmp_path / "b" / f"{name}.json").read_bytes()
        network = json.decode(written, type=Network)
        assert network.features == shipped(name).features
        assert [len(layer.biases) for layer in network.layers] == [len(layer.biases) for layer in shipped(name).layers]


def test_a_short_run_does_not_replace_the_weights_that_ship(capsys):
    with pytest.raises(SystemExit):
        main(["--rounds", "5"])
    assert "--out" in capsys.readouterr().err


def test_fitting_finds_the_best_of_each_turns_plays_and_the_written_network_agrees():
    rng = np.random.default_rng(1)
    sizes = rng.integers(2, 5, 500)
    rows = rng.uniform(-1, 1, (sizes.sum(), 3)).astype(np.float32)
    worth = np.abs(rows[:, 0]) - rows[:, 1]
    examples = fitting.Examples(rows, worth / 50 + np.repeat(rng.random(500), sizes), sizes)

    weights = fitting.fit(fitting.random_weights((3, 16, 1), rng), examples, plays_loss, 400, 64, 0.02, rng)

    scores = fitting.scores(weights, rows)
    assert np.corrcoef(scores, worth)[0, 1] > 0.99
    written = fitting.as_network(weights, list("abc"))
    assert written.score(dict(zip("abc", rows[0].tolist(), strict=True))) == pytest.approx(scores[0], abs=0.02)


def test_the_critics_targets_move_from_its_own_verdicts_to_the_result():
    knows_nothing = [(np.zeros((3, 1)), np.zeros(1))]
    targets = critic.examples(knows_nothing, [critic.Course(np.zeros((3, 2, 3)), np.array([1.0, 0.0]))]).targets
    lead = [0.5 * critic.TD_LAMBDA**plays_after for plays_after in (2, 1, 0)]
    assert targets.tolist() == pytest.approx([chance for ahead in lead for chance in (0.5 + ahead, 0.5 - ahead)])


def test_supposing_a_play_matches_seeing_it_and_leaves_the_memory_alone():
    game = table("AS AH", "2S", "", "")
    game.turn("AS AH", caller=1)
    play = Move(1, "play", ("2S",), "2")
    _, (played,) = rules.apply(game.state, play)
    before = deepcopy(vars(game.memories[2]))

    supposed = game.memories[2].supposing(rules.seen_by(played, 2))

    assert vars(game.memories[2]) == before
    game.make(play)
    assert vars(supposed) == vars(game.memories[2])
