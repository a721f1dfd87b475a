"""The computer players in the games other than Cheat, and in every game under any house rules."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bots.arena import Arena, play_game
from bots.strategies import LINEUPS, PLAYERS, choose, decision_rng
from bots.strategies.lie_estimate import lie_chance
from bots.strategies.palace_plays import _once_played
from games import rules
from games.rules import Move, State
from games.rules.calling import is_true
from games.rules.cards import in_order
from games.rules.state import Play
from tests.bots.test_strategies import Table
from tests.positions import bluff, palace, pass_, play, random_options

GAMES = ["updown", "bluff", "palace", "cheathead"]
BLUFFING_GAMES = ["updown", "cheathead"]


def cards(names):
    return in_order(names.split())


def table(game, *hands, top=None, up=None, **position):
    """Seat 0 is to play, on the card `top`."""
    nothing = ((),) * len(hands)
    if game != "updown":
        position |= {"up": tuple(map(cards, up)) if up else nothing, "down": nothing}
    pile = (Play(len(hands) - 1, (top,), top[0], openly=game == "palace"),) if top else ()
    return Table(State(game, rules.options_for(game, {}), tuple(map(cards, hands)), nothing, pile, **position))


def dealt(game, options, seats, rng):
    return rules.deal_at_random(game, seats, options, rng)


def any_table(game, seed):
    """A deal under random house rules, with random players."""
    rng = Random(seed)
    seats = 2 + seed % 9
    options = rules.options_for(game, random_options(rng, game, seats))
    return dealt(game, options, seats, rng), rng.choices(PLAYERS[game], k=seats)


def judged(game, players, seed):
    """Each answer in a game: whether the play was a lie, Sharp's estimate of that, and whether it was called."""
    for move in play_game(game.state, players, seed).record.moves:
        if move.kind in ("call", "let_go"):
            state, play = game.state, game.state.pile[-1]
            lie = not all(is_true(state.options, card, play.claim) for card in play.cards)
            sharp = LINEUPS[state.game].levels["sharp"]
            yield (
                lie,
                lie_chance(rules.view(state, move.seat), game.memories[move.seat], sharp),
                move.kind == "call",
            )
        game.move(move)


@pytest.mark.parametrize("game", rules.GAMES)
def test_whoever_is_asked_has_a_legal_move_whoever_else_has_answered(game):
    for seed in (0, 1, 2, 4, 8):
        state, players = any_table(game, seed)
        game_so_far, rng = Table(state), Random(seed)
        while not (state := game_so_far.state).over and state.plays < 200 // len(players):
            view = rng.choice([view for seat in range(len(players)) if (view := rules.view(state, seat)).prompt.kinds])
            player, memory = players[view.seat], game_so_far.memories[view.seat]
            move = choose(player, view, memory, decision_rng("s", view.seat, state.step))
            assert move == choose(player, replace(view, awaited=()), memory, decision_rng("s", view.seat, state.step))
            assert move.card is None
            if "call" in view.prompt.kinds and player != "random":
                assert move.kind in ("call", "let_go")
            game_so_far.move(move)
            assert memory.counts == list(map(len, game_so_far.state.hands)) or game_so_far.state.yet_to_choose


@pytest.mark.parametrize("game", BLUFFING_GAMES)
def test_normal_calls_lies_far_more_than_truths_and_the_estimate_is_near_the_mark(game):
    deals = (dealt(game, rules.options_for(game, {}), 4, Random(seed)) for seed in range(40))
    answers = [answer for deal in deals for answer in judged(Table(deal), ["normal"] * 4, "s")]
    plays = Counter(lie for lie, _, _ in answers)
    calls = Counter(lie for lie, _, called in answers if called)
    assert calls[True] / plays[True] > 3 * calls[False] / plays[False]
    assert sum(chance for _, chance, _ in answers) / len(answers) == pytest.approx(plays[True] / len(answers), abs=0.1)


@pytest.mark.parametrize("level", ["normal", "sharp"])
def test_the_best_cards_go_face_up(level):
    game = table("palace", "3S 4S 9S TS 2S 7S", "5H", yet_to_choose=(0,))
    assert in_order(game.choice(level, 0).cards) == cards("TS 2S 7S")


@pytest.mark.parametrize("level", ["normal", "sharp"])
def test_magic_is_saved_while_an_ordinary_card_will_do(level):
    game = table("palace", "9S TS 2S", "5H 6H 4H", top="5D", stock=("3C",))
    assert {game.choice(level, 0, seed).cards for seed in range(20)} == {("9S",)}


def test_sharp_sheds_a_set_but_spends_magic_singly():
    assert table("palace", "6S 6H 9S", "5H 4H", top="5D", stock=("3C",)).choice("sharp", 0).cards == cards("6S 6H")
    assert table("palace", "2S 2H 3S", "5H 4H", top="5D", stock=("3C",)).choice("sharp", 0).cards == ("2S",)


def test_sharp_plays_over_the_next_players_face_up_card():
    assert table("palace", "4S QS", "", up=("", "JH")).choice("sharp", 0).cards == ("QS",)
    assert table("palace", "4S QS", "", up=("", "AH")).choice("sharp", 0).cards == ("4S",)


def test_sharp_lays_a_pair_face_up_before_a_better_single_card():
    game = table("palace", "6S 6H 3S TS 2S AS", "5H", yet_to_choose=(0,))
    assert in_order(game.choice("sharp", 0).cards) == cards("6S 6H TS")


def test_sharp_keeps_one_of_two_aces_while_the_stock_lasts():
    assert table("palace", "AS AH 3S", "5H 4H 6H", top="QD", stock=("3C",)).choice("sharp", 0).cards == ("AS",)


def test_sharp_goes_out_when_it_can():
    assert table("palace", "TS TH TD", "5H 4H").choice("sharp", 0).cards == cards("TS TH TD")


def test_sharp_reverses_away_from_a_player_it_cannot_stop():
    assert table("palace", "4S KS", "", "5H 6H 9H", up=("", "2H", "")).choice("sharp", 0).cards == ("KS",)


def test_sharp_plays_over_the_cards_it_saw_the_next_player_pick_up():
    def reply(picked_up):
        game = table("palace", "9S QS 2S", "3H", "9H 9D 9C 6H 6D 6C 5H 5D", turn=1, top=picked_up)
        game.move(Move(1, "pick_up"))
        game.state = replace(game.state, turn=0)
        return game.choice("sharp", 0).cards

    assert (reply("JD"), reply("AD")) == (("QS",), ("9S",))


def test_with_nothing_to_play_normal_bluffs_with_its_worst_card_in_cheathead():
    move = table("cheathead", "3S 5S 9S", "4H", top="AD").choice("normal", 0)
    assert (move.kind, move.cards) == ("play", ("3S",))


def test_always_burn_claims_a_ten_with_its_worst_card():
    assert table("cheathead", "3S TS AS", "4H").choice("always-burn", 0) == Move(0, "play", ("3S",), "T")


def test_sharp_calls_on_a_guess_when_the_lead_would_take_it_out():
    def call_rate(hand):
        game = table("updown", "3S 4S JS", hand, "9H 9D", top="7D")
        game.move(Move(0, "play", ("3S",), "7"))
        return game.call_rate("sharp", 1)

    assert (call_rate("KH"), call_rate("KH 2H")) == (1, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "player", "least", "most"),
    [
        *((game, "easy", 0, 0.2) for game in GAMES),
        ("cheathead", "always-burn", 0, 0.1),
        ("updown", "sharp", 0.3, 1),
        ("bluff", "sharp", 0.3, 1),
    ],
)
def test_strength_against_three_normal(game, player, least, most):
    arena = Arena(game, [player, "normal", "normal", "normal"], rules.options_for(game, {}), "test")
    assert not any(played.stalemate for played in arena.play(60))
    assert least <= arena.win_rates()[0] <= most


@pytest.mark.parametrize(("skips_add_up", "follows"), [(False, 2), (True, 3)])
def test_sharp_knows_who_follows_a_pair_of_skips(skips_add_up, follows):
    state = palace("8S 8H 4S", "5H", "6H", "9H", powers={"8": "skip"}, skips_add_up=skips_add_up)
    assert _once_played(rules.view(state, 0), (Play(0, cards("8S 8H"), "8"),)).turn == follows


def test_magic_that_must_be_played_in_order_is_not_laid_face_up_before_an_ace():
    options = {"powers": {"7": "low"}, "in_order": ["7"], "down": 1}
    state = replace(palace("3S 4S 7S AS", "5H", **options), yet_to_choose=(0,))
    assert Table(state).choice("normal", 0).cards == ("AS",)


@pytest.mark.parametrize("level", ["easy", "normal", "sharp"])
def test_in_bluff_a_last_card_is_never_a_bluff(level):
    game = Table(bluff("5S", "7H 2C", pile="7D"))
    assert {game.choice(level, 0, seed) for seed in range(30)} == {pass_(0)}


@pytest.mark.parametrize("level", ["easy", "normal", "sharp"])
def test_in_bluff_a_player_who_was_caught_is_called_more_than_one_who_passes(level):
    def call_rate(**habits):
        game = Table(bluff("7S 2S 3S 4S 5S 6S 8S 9S", "7C 2H 3H", "KD QD", pile="7D"))
        game.memories[1].reputations[0].lies = habits["lies"]
        game.memories[1].history.seats[0].passes = habits["passes"]
        game.move(play(0, "7S", "7"))
        return game.call_rate(level, 1)

    assert call_rate(lies=4, passes=0) > call_rate(lies=0, passes=8) + 0.3
