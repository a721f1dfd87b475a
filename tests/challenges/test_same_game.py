"""The same moves give the same game, and a score follows from its events."""

from random import Random

import pytest
from django.test import Client
from msgspec.structs import replace

from bots import fingerprint
from bots.sitting import Sitting, seated
from challenges import playing
from daily import scores
from games import rules
from games.rules import places
from games.table import dealing, history
from games.text.characters import CHARACTERS, levels_for
from tests.challenges.challenging import play_out, sent, take
from tests.positions import let_go, random_game, random_options
from tests.tables import let_bots_move, send, table_at


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize("game", rules.GAMES)
def test_the_same_moves_give_the_same_record(db, client, game, seed, monkeypatch):
    monkeypatch.setattr(places, "STALEMATE_PLAYS", 30)  # so that every game is short
    monkeypatch.setattr(places, "PLAYS_FOR_TWO", 30)
    rng = Random(f"{game} {seed}")
    cast = rng.sample(list(CHARACTERS), rng.randint(1, 4))
    options = rules.options_for(game, random_options(rng, game, 1 + len(cast)))
    opponents = {character: rng.choice(list(levels_for(game))) for character in cast}
    player = table_at(client.post("/play/").url).seated[0].player
    dealt = rules.deal_at_random(game, 1 + len(cast), options, rng)
    first = play_out(client, dealing.open_dealt(player, dealt, opponents, seed=f"seed {seed}"), "random")
    challenge, friend = sent(client, first), Client()
    second = take(friend, challenge)
    for row in first.moves.filter(by_computer=False):
        move, state = row.move, let_bots_move(second).state
        at = state.down[0].index(move.card) if move.kind in ("flip", "peek") else None
        assert send(friend, second, move.kind, " ".join(move.cards), claim=move.claim, position=at).text == ""
    assert history.record_of(let_bots_move(second)) == history.record_of(first)
    playing.score_ended(challenge.entries.all())
    assert len(set(challenge.entries.values_list("score", "bots"))) == 1
    assert challenge.senders.bots == fingerprint.CURRENT


@pytest.mark.parametrize("game", [key for key, game in rules.GAMES.items() if game.TRAITS.has_calls])
def test_under_first_shout_covering_a_play_is_the_same_as_letting_it_go_first(game):
    def events(is_quick):
        sitting, seen = Sitting(dealt, players=players), []
        while (awaited := rules.awaited(sitting.state)) and sitting.state.plays < 40:
            seat = next((one for one in awaited if one), 0)  # the bots answer first
            following = rules.view(sitting.state, sitting.state.turn)
            if not seat and sitting.state.yet_to_answer:
                if not (is_quick and following.seat and following.prompt.kinds):
                    seen += sitting.make(let_go(0))
                    continue
                seat = following.seat  # the person said nothing, so the next bot plays
            seen += sitting.make(seated(players, "seed")(rules.view(sitting.state, seat), sitting.memories[seat]))
        return seen

    for seed, level in enumerate(("easy", "normal", "sharp", "venue-3")):
        players = ["normal", level, level, level]
        dealt = rules.deal_at_random(game, 4, rules.options_for(game, {"calls": "shout"}), Random(seed))
        quick, slow = events(is_quick=True), events(is_quick=False)
        assert quick[:60] == slow[:60]


@pytest.mark.parametrize("game", rules.GAMES)
def test_scores_put_the_players_in_the_order_of_the_result(game):
    for seed, play_on in enumerate((False, True, True)):
        steps = list(random_game(Random(seed), 4, game, play_on=play_on))
        dealt, result = steps[0][0], rules.result(steps[-1][0])
        events = [event for _state, _move, caused in steps for event in caused]
        outcomes = [scores.outcome(dealt.options, places.cards_left(dealt, seat), events, seat) for seat in range(4)]
        assert tuple(outcome.cards_left for outcome in outcomes) == result.cards_left
        by_score = [replace(outcome, finished=True).score for outcome in outcomes]
        assert tuple(1 + sum(other < score for other in by_score) for score in by_score) == result.places


def test_a_later_place_in_words():
    assert [scores.in_words(score) for score in (14, 2001)] == ["Out in 14 plays", "Out 3rd, in 1 play"]
