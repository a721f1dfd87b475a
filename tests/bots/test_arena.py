import json
from io import StringIO

import msgspec
import pytest
from django.core.management import CommandError, call_command

from bots.arena import Arena
from games import rules
from games.rules import Options, State, places
from games.rules.record import Record


def played(players, games, seed="test"):
    arena = Arena("cheat", players.split(","), Options(), seed)
    return arena, list(arena.play(games))


def command(*arguments):
    out = StringIO()
    call_command("arena", *arguments, stdout=out)
    return out.getvalue()


def test_everyone_sits_in_every_seat_and_is_credited_with_their_own_wins():
    arena, games = played("sharp,easy,normal", 12)
    seatings = [[entrant.bot for entrant in game.record.players] for game in games]
    assert seatings[:3] == [["sharp", "easy", "normal"], ["normal", "sharp", "easy"], ["easy", "normal", "sharp"]]
    winners = [seating[game.record.result.places.index(1)] for seating, game in zip(seatings, games, strict=True)]
    assert arena.wins == [winners.count(player) for player in arena.players]


def test_the_seed_decides_the_games():
    first, again, other = ([game.record for game in played("easy,normal,sharp", 2, seed)[1]] for seed in "aab")
    assert first == again
    assert first[0].deal != other[0].deal
    assert first[0].deal != first[1].deal


def test_a_stalemate_is_counted_and_a_shared_first_place_splits_the_win(monkeypatch):
    monkeypatch.setattr(places, "STALEMATE_PLAYS", 4)
    arena, games = played("never-call,never-call,never-call,never-call", 10)
    assert any(game.record.result.places.count(1) > 1 for game in games)
    assert arena.stalemates == 10
    assert sum(arena.win_rates()) == pytest.approx(1)


def test_the_levels_are_far_apart():
    assert played("easy,normal,normal,normal", 50)[0].win_rates()[0] < 0.2
    assert played("sharp,normal,normal,normal", 50)[0].win_rates()[0] > 0.36


def test_a_game_of_normals_keeps_its_pace():
    arena, _ = played("normal,normal,normal,normal", 25)
    assert 38 < arena.plays / arena.games < 50


@pytest.mark.parametrize("trick", ["dump", "always-lie", "always-call"])
@pytest.mark.parametrize("level", ["normal", pytest.param("sharp", marks=pytest.mark.slow)])
def test_a_crude_trick_seldom_wins(trick, level):
    assert played(f"{trick},{level},{level},{level}", 16)[0].win_rates()[0] < 0.15


def test_json_has_a_figure_for_each_listed_player(capsys):
    score = json.loads(command("--game", "cheat", "--players", "easy,sharp,pad", "--games", "3", "--json"))
    assert list(score) == ["games", "win_rate", "stalemates", "decision_p99_ms"]
    assert (score["games"], score["stalemates"]) == (3, 0)
    assert len(score["win_rate"]) == len(score["decision_p99_ms"]) == 3
    assert sum(score["win_rate"]) == pytest.approx(1)
    assert capsys.readouterr().err == ""  # no progress bar, as this is not a terminal


def test_the_table_has_a_row_for_each_listed_player():
    lines = command("--players", "easy,sharp,pad", "--games", "2").splitlines()
    assert [line.split()[0] for line in lines[:4]] == ["Player", "easy", "sharp", "pad"]


def test_records_replay_through_the_rules(tmp_path):
    path = tmp_path / "games.jsonl"
    command("--games", "3", "--option", 'calls="shout"', "--option", "play_on=true", "--records", str(path))
    records = [msgspec.json.decode(line, type=Record) for line in path.read_text().splitlines()]
    assert len(records) == 3
    for record in records:
        assert record.options == {"calls": "shout", "play_on": True, "packs": 1, "hand": "all", "wild_jokers": False}
        state = State(record.game, rules.options_for(record.game, record.options), record.deal.hands, taken=((),) * 4)
        for move in record.moves:
            state, _ = rules.apply(state, move)
        assert rules.result(state) == record.result


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--game snap", "no game 'snap'"),
        ("--players easy,normal,wizard", "no player 'wizard'"),
        ("--game palace --players easy,always-burn", "Palace has no player 'always-burn'"),
        ("--game cheathead --players easy,pad", "Cheathead has no player 'pad'"),
        ("--players easy", "2 to 10 players"),
        ("--players " + ",".join(["easy"] * 11), "2 to 10 players"),
        ("--option packs=1 --players " + ",".join(["easy"] * 7), "One pack is too few"),
        ("--option hand=30", "would need 120 cards"),
        ("--option hand=2", "hand"),
        ('--game palace --option in_order=["5"]', "Only a rank with a power"),
        ("--game bluff --players easy,master", "Bluff has no player 'master'"),
        ("--games 0", "1 or more"),
        ("--games many", "1 or more"),
        ("--option play_on", "NAME=JSON"),
        ("--option calls=shout", "NAME=JSON"),
        ("--option jokers=true", "jokers"),
        ("--option play_on=3", "play_on"),
    ],
)
def test_a_bad_argument_gets_one_line_and_leaves_the_records_alone(arguments, complaint, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text("kept")
    with pytest.raises(CommandError, match=complaint) as refusal:
        command(*arguments.split(), "--records", str(path))
    assert "\n" not in str(refusal.value)
    assert path.read_text() == "kept"


def test_an_unwritable_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match="Cannot write the records"):
        command("--records", str(tmp_path / "missing" / "games.jsonl"))
