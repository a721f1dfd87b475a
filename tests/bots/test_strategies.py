import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from bots.arena import play_game
from bots.sitting import Sitting
from bots.strategies import PLAYERS, Memory, choose, decision_of, decision_rng
from bots.strategies.cheat import LEVELS
from bots.strategies.lie_estimate import lie_chance
from games import rules
from games.rules import Move, Options, State
from games.rules.cards import DECK, in_order, without


class Table(Sitting):
    """A game moved by hand."""

    move = Sitting.make

    def play(self, cards):
        self.move(Move(self.state.turn, "play", tuple(cards.split()), rules.view(self.state, None).due))

    def turn(self, cards, caller=None):
        self.play(cards)
        for seat in self.state.yet_to_answer:
            self.move(Move(seat, "call" if seat == caller else "let_go"))

    def skip_to(self, rank):
        """Everyone gets rid of a card from the far end of their hand, uncalled."""
        while rules.view(self.state, None).due != rank:
            self.turn(self.state.hands[self.state.turn][-1])

    def chance(self, seat, level="sharp"):
        return lie_chance(rules.view(self.state, seat), self.memories[seat], LEVELS[level])

    def choice(self, player, seat, seed=0):
        return choose(player, rules.view(self.state, seat), self.memories[seat], Random(seed))

    def call_rate(self, player, seat):
        return sum(self.choice(player, seat, seed).kind == "call" for seed in range(100)) / 100


def table(*hands, exact=None, **position):
    """Each seat holds the cards named. The rest of the deck is shared out, except to the seat `exact`."""
    held = [hand.split() for hand in hands]
    takers = [hand for seat, hand in enumerate(held) if seat != exact]
    for card in without(DECK, tuple(" ".join(hands).split())):
        min(takers, key=len).append(card)
    return Table(State("cheat", Options(), tuple(map(in_order, held)), taken=((),) * len(held), **position))


def dealt(seed, seats=4, **options):
    return rules.deal("cheat", rules.shuffle("cheat", seats, Options(), Random(seed)), seats, Options(**options))


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_plays_all_its_true_cards(level):
    assert table("AS AH 5S KS", "", "", "", exact=0).choice(level, 0) == Move(0, "play", ("AS", "AH"), "A")


@pytest.mark.parametrize("level", ["normal", "sharp"])
def test_the_bluff_is_the_card_needed_last(level):
    # After aces, the first of four seats plays 5, 9, K, 4, 8, Q, 3, 7, J, 2, 6, T.
    assert table("5S 6S KS 2S", "", "", "", exact=0).choice(level, 0).cards == ("6S",)


def test_the_coming_ranks_change_when_a_player_is_out():
    # With three still in, it is 4, 7, T, K, 3, 6, 9, Q, 2, 5, 8, J.
    game = table("5S 6S KS 2S", "", "", "", exact=0, out=(2,))
    assert game.choice("normal", 0).cards == ("5S",)


@pytest.mark.parametrize(
    ("trick", "hand", "cards"),
    [
        ("dump", "AS 5S 6S KS 2S", "AS 6S 2S KS"),
        ("dump", "5S 6S", "6S 5S"),
        ("always-lie", "AS 5S 6S", "6S"),
        ("always-lie", "AS AH", "AS AH"),
        ("pad", "AS 5S 6S", "AS 6S"),
        ("pad", "AS AH 6S", "AS AH"),
        ("pad", "5S 6S", "6S"),
        ("never-call", "AS 5S 6S", "AS"),
    ],
)
def test_a_trick_plays_as_its_name_says(trick, hand, cards):
    assert table(hand, "", "", "", exact=0).choice(trick, 0).cards == tuple(cards.split())


def test_a_sure_lie_is_called_by_normal_and_sharp_and_often_missed_by_easy():
    game = table("5S 6S", "AS AH AC", "", "")
    game.play("5S 6S")
    assert game.chance(1) == 1.0
    assert game.chance(2) < 1.0
    assert [game.call_rate(player, 1) for player in ("normal", "sharp", "pad", "never-call")] == [1, 1, 1, 0]
    assert 0.3 < game.call_rate("easy", 1) < 0.7


def test_some_sure_lies_are_let_go_in_a_deadlock():
    game = table("5S 6S", "AS AH AC AD", "", "", plays=13 * 20)
    game.play("5S")
    assert 0.2 < game.call_rate("sharp", 1) < 0.6


def test_a_likely_claim_is_called_only_on_a_whim():
    game = table("AS", "5S 6S 7S 8S 9S TS JS QS KS", "", "", exact=1)
    game.play("AS")
    assert [game.call_rate(player, 1) for player in ("normal", "sharp", "always-call")] == [0, 0, 1]
    assert 0 < game.call_rate("easy", 1) < 0.25


@pytest.mark.parametrize("player", ["normal", "sharp", "dump"])
def test_a_last_play_is_always_called(player):
    game = table("AS", "", "", "", exact=0)
    game.play("AS")
    assert game.call_rate(player, 1) == 1


def test_cards_turned_over_prove_a_later_lie_until_they_are_forgotten():
    game = table("JS JH JC JD", "", "", "")
    game.turn("JS JH JC JD", caller=1)
    for _ in range(9):
        game.turn(game.state.hands[game.state.turn][0])
    game.play(game.state.hands[2][0])  # seat 2 claims a jack
    assert game.chance(3, "sharp") == 1.0
    assert game.chance(3, "normal") < 1.0


def test_normal_remembers_a_recent_turn():
    game = table("2S 2H 2C 2D", "5S", "", "")
    game.turn("2S 2H 2C 2D", caller=1)
    game.play("5S")
    assert game.chance(3, "normal") == 1.0
    assert game.chance(3, "easy") < 1.0


def test_known_cards_can_change_hands_once_played_face_down():
    game = table("7S 7H 7C 7D", "", "", "")
    game.turn("7S 7H 7C 7D", caller=1)
    game.skip_to("5")
    game.turn("7S")
    game.turn(next(card for card in game.state.hands[1] if card[0] == "6"), caller=2)
    game.play("7S")
    assert 0.5 < game.chance(3) < 1.0


@pytest.mark.parametrize("options", [{}, {"calls": "shout", "play_on": True}])
def test_a_true_play_is_never_a_sure_lie(options):
    sure = 0
    for seed in range(4):
        players = ["pad", "normal", "always-lie", "easy", "dump", "sharp"][: 3 + seed % 4]
        game = Table(dealt(seed, len(players), **options))
        for move in play_game(game.state, players, str(seed)).record.moves:
            if move.kind != "play" and game.chance(move.seat) == 1.0:
                sure += 1
                play = game.state.pile[-1]
                assert any(card[0] != play.claim for card in play.cards)
            game.move(move)
    assert sure > 15


def test_sharp_calls_the_same_claim_more_from_a_habitual_liar():
    def call_rate(first_three_plays):
        game = table("AS 5S 9S QS QH QC KS", "2S 6S TS KH KC KD", "3S 7S JS", "4S 8S QD")
        for card, others in zip(first_three_plays.split(), ["2S 3S 4S", "6S 7S 8S", "TS JS QD"], strict=True):
            game.turn(card, caller=3)
            for other in others.split():
                game.turn(other)
        game.play("KS")
        return game.call_rate("sharp", 1)

    assert call_rate("QS QH QC") > call_rate("AS 5S 9S") + 0.3


def test_in_real_games_a_liars_reputation_gets_them_called():
    knowing = stranger = 0
    for seed in range(10):
        game = Table(dealt(seed))
        for move in play_game(game.state, ["always-lie", "normal", "sharp", "normal"], str(seed)).record.moves:
            if move.seat == 2 and move.kind != "play" and game.state.pile[-1].seat == 0:
                view, memory = rules.view(game.state, 2), deepcopy(game.memories[2])
                knowing += choose("sharp", view, memory, Random(seed)).kind == "call"
                memory.reputations = Memory(view).reputations
                stranger += choose("sharp", view, memory, Random(seed)).kind == "call"
            game.move(move)
    assert knowing > 1.5 * stranger > 0


@pytest.mark.parametrize("options", [{}, {"calls": "shout", "play_on": True}])
def test_a_memory_rebuilt_from_the_events_gives_the_arenas_moves(options):
    players = ["sharp", "normal", "easy", "pad", "random"]
    game = Table(dealt(7, 5, **options))
    for move in play_game(game.state, players, "secret").record.moves:
        memory = deepcopy(game.memories[move.seat])
        rng = decision_rng("secret", move.seat, decision_of(rules.view(game.state, move.seat)))
        assert choose(players[move.seat], rules.view(game.state, move.seat), memory, rng) == move
        assert vars(memory) == vars(game.memories[move.seat])
        game.move(move)


def test_moves_are_the_same_in_every_process():
    script = (
        "from bots.arena import Arena, Options;"
        "arena = Arena('cheat', ['master', 'sharp', 'normal', 'easy', 'random'], Options(), 's');"
        "print([game.record for game in arena.play(2)])"
    )
    root = Path(__file__).parents[2]
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], cwd=root, env={"PYTHONHASHSEED": salt}) for salt in "12"
    )
    assert first == second


def test_each_decision_has_its_own_dice():
    decisions = [("a", 1, 12), ("b", 1, 12), ("a", 2, 12), ("a", 1, 13), ("a", 11, 2)]
    assert len({decision_rng(*decision).random() for decision in decisions}) == len(decisions)


@pytest.mark.parametrize("player", PLAYERS["cheat"])
@pytest.mark.parametrize(("calls", "play_on"), [("sealed", False), ("shout", True)])
def test_every_player_finishes_a_game_with_each_option(player, calls, play_on):
    game = play_game(dealt(3, 5, calls=calls, play_on=play_on), [player, "easy", "normal", "sharp", "normal"], "s")
    assert game.record.result.cards_left.count(0) == (3 if play_on else 1)
