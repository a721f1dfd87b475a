from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from bots import figures
from bots.arena import play_game
from bots.figures import Run
from bots.sitting import Sitting
from bots.strategies import RIVALS
from games import rules
from games.rules.calling import is_lie
from games.rules.events import Called, Played
from tests.bots.test_strategies import table
from tests.positions import random_options


@cache
def seen(rival, others=("decent",), games=15):
    """Each play, with what a person at the table could have noticed about it."""
    plays = []
    seat, players = len(others), [*others, rival]
    for number in range(games):
        dealt = rules.deal_at_random("cheat", len(players), figures.OPTIONS, Random(number))
        game, sitting = play_game(dealt, players, str(number)), Sitting(dealt, seats=())
        since_pickup, shown = None, []
        for move in game.record.moves:
            before = rules.view(sitting.state, move.seat)
            if move.seat == seat and before.claim and before.counts[before.claim.seat]:
                claim = before.claim
                facts = {"rank": claim.claim, "pile": before.pile_size - claim.count, "since_pickup": since_pickup}
                score = sum(1 if call.lie else -1 for call in shown if call.seat == claim.seat)
                plays.append(facts | {"own": False, "called": move.kind == "call", "score": score})
            for event in sitting.make(move):
                if isinstance(event, Played) and event.seat == seat:
                    lie = is_lie(before.options, event.cards, event.claim)
                    facts = {"pile": before.pile_size, "count": event.count, "lie": lie}
                    could_be_true = any(card[0] == event.claim for card in before.hand)
                    caught = any(call.lie and call.seat == seat for call in shown)
                    plays.append(facts | {"own": True, "needless": could_be_true, "caught": caught})
                elif isinstance(event, Played) and since_pickup is not None:
                    since_pickup += 1
                elif isinstance(event, Called):
                    shown.append(event)
                    since_pickup = 0 if event.taker == seat else since_pickup
    return plays


def share(plays, what, where):
    found = [play[what] for play in plays if what in play and where(play)]
    assert len(found) >= 15
    return sum(found) / len(found)


TABLES = pytest.mark.parametrize(("others", "games"), [(("decent",), 15), (("easy", "dump", "normal"), 8)])


@TABLES
def test_duke_never_doubts_royalty(others, games):
    plays = seen("duke", others, games)
    assert share(plays, "called", lambda play: play["rank"] in "JQK") == 0
    assert share(plays, "called", lambda play: play["rank"] not in "JQK") > 0.15


def test_trixie_pads_small_piles():
    plays = seen("trixie")
    assert share(plays, "lie", lambda play: play["needless"] and play["pile"] <= 3) > 0.7
    assert share(plays, "lie", lambda play: play["needless"] and play["pile"] > 3) < 0.3


@TABLES
def test_monty_never_calls_on_a_big_pile(others, games):
    plays = seen("monty", others, games)
    assert share(plays, "called", lambda play: play["pile"] >= 6) == 0
    assert share(plays, "called", lambda play: play["pile"] < 6) > 0.15


@TABLES
def test_goldie_lets_three_plays_each_go_after_picking_up(others, games):
    plays = seen("goldie", others, games)

    def admiring(play):
        return play["since_pickup"] is not None and play["since_pickup"] <= 3 * len(others)

    assert share(plays, "called", admiring) == 0
    assert share(plays, "called", lambda play: not admiring(play)) > 0.1


def test_sal_doubts_whoever_was_caught_and_lies_less_once_caught():
    plays = seen("sal", ("easy",), 50)
    doubted = share(plays, "called", lambda play: play["score"] > 0)
    assert doubted > 0.25 + share(plays, "called", lambda play: play["score"] == 0)
    bold = share(plays, "lie", lambda play: play["needless"] and not play["caught"])
    assert bold > 1.5 * share(plays, "lie", lambda play: play["needless"] and play["caught"])


def test_sal_trusts_whoever_was_proved_honest():
    def call_rate(truths):
        game = table("2S 3S", "AH AC AD 4H 5H 6H 7H 8H 9H TH JH QH KH", "4S", exact=0)
        game.memories[1].reputations[0].truths = truths
        game.play("2S")
        return game.call_rate("sal", 1)

    assert call_rate(truths=0) > 0.9
    assert call_rate(truths=1) == 0


@pytest.mark.parametrize("rival", RIVALS)
def test_no_habit_lets_a_last_play_go(rival):
    game = table("2S", "3S", exact=0, plays=10)
    game.memories[1].reputations[0].truths = game.memories[1].reputations[1].lies = 1
    game.play("2S")
    assert game.call_rate(rival, 1) == 1


@pytest.mark.parametrize(("ahead", "calls"), [(True, 0), (False, 1)])
def test_at_the_limit_a_rival_calls_only_if_it_would_lose_on_cards(ahead, calls):
    game = table("2S 3S 4S", "5S 6S 7S", exact=int(ahead), plays=103)
    game.state = replace(game.state, hands=tuple(tuple(c for c in hand if c[0] != "K") for hand in game.state.hands))
    game.play("2S")
    assert game.call_rate("trixie", 1) == calls


@pytest.mark.parametrize("seats", [2, 3, 4, 6, 10])
def test_rivals_and_counters_finish_under_any_house_rules(seats):
    rng = Random(seats)
    options = rules.options_for("cheat", random_options(rng, "cheat", seats))
    players = [f"counter-{RIVALS[seats % 5]}", *RIVALS[seats % 5 :], *RIVALS, *RIVALS][:seats]
    assert play_game(rules.deal_at_random("cheat", seats, options, rng), players, "s").plays < 500


@pytest.mark.slow
def test_the_first_duel_is_much_easier_than_the_last_and_rivals_bluff_with_several_cards():
    runs = {rival: Run(["decent", rival], 60, "s") for rival in ("duke", "monty", "sal")}
    assert runs["duke"].wins > runs["sal"].wins + 0.2
    assert all(0.1 < run.big_lies(rival) < 0.4 for rival, run in runs.items())


@pytest.mark.slow
@pytest.mark.parametrize("rival", RIVALS[:4])
def test_knowing_the_habit_pays(rival):
    sharp, counter = (Run([player, rival], 50, "s").wins for player in ("sharp", f"counter-{rival}"))
    assert counter > sharp + 0.05


@pytest.mark.parametrize(("level", "seats"), [("easy", 6), ("normal", 5), ("normal", 6), ("normal", 10)])
def test_equals_at_a_bigger_table_leave_room_to_bluff(level, seats):
    run = Run([level] * seats, 8, "s")
    assert 0.25 < run.called() <= 0.55
    assert run.lies_through() >= 0.4


def test_the_figures_are_printed_as_a_table(capsys):
    figures.main(["duels", "--games", "1"])
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()[4:9]] == list(RIVALS)
    with pytest.raises(SystemExit):
        figures.main(["duel"])
    assert "Choose from venues" in capsys.readouterr().err
