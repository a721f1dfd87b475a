import pytest

from bots import stalemates
from games.rules import places


@pytest.mark.slow
@pytest.mark.parametrize(
    "table", [("palace", "plain", "easy", 6), ("palace", "common", "easy", 10), ("cheat", "classic", "easy", 10)]
)
def test_the_slowest_tables_end_well_before_the_limit(table):
    assert max(stalemates.Table(*table, play_on=True).lengths(2, "test")) < 700


def test_the_sweep_fails_when_games_reach_the_limit(monkeypatch, capsys):
    arguments = ["--games", "2", "--game", "bluff", "--level", "normal", "--seats", "4"]
    stalemates.main(arguments)
    assert capsys.readouterr().out == "Tables: 2   Games: 4   At the limit: 0\n"
    for module in (places, stalemates):
        monkeypatch.setattr(module, "STALEMATE_PLAYS", 3)
    with pytest.raises(SystemExit, match="at the limit: 2"):
        stalemates.main(arguments)
