"""What holds in every game, at every size of table, under the usual rules and under random ones."""

from functools import cache
from itertools import chain
from random import Random

import msgspec
import pytest

from games import rules
from games.rules import Refused, record
from games.rules.cards import DECK, JOKERS, RANKS
from games.table import history
from tests.positions import TABLES, any_move, random_game, random_options

EVERYDAY_SEATS = (2, 3, 7)  # a duel, the fewest who can play on, and the fewest who need two packs

pytestmark = pytest.mark.parametrize(
    ("game", "seats"),
    [pytest.param(game, seats, marks=() if seats in EVERYDAY_SEATS else pytest.mark.slow) for game, seats in TABLES],
)

KINDS = ("play", "call", "let_go", "choose", "pick_up", "flip", "peek", "pass", "chance")


@cache
def played(game, seats):
    rng = Random(f"{game} {seats}")
    house_rules = [{}, *(random_options(rng, game, seats) for _ in range(3 if seats < 7 else 1))]
    house_rules += [rules.GAMES[game].WAYS["pub"].chosen] if game == "palace" else []
    return [list(random_game(rng, seats, game, **options)) for options in house_rules]


def some_states(game, seats):
    """The start and the end of each game, and a sample of its middle."""
    rng = Random(seats)
    for steps in played(game, seats):
        yield from (state for state, _, _ in (*steps[:3], *rng.choices(steps, k=30), *steps[-5:]))


def test_the_history_of_a_game_follows_every_card(game, seats):
    for steps in played(game, seats):
        last, turn = steps[-1][0], history.turns(steps[0][0], (events for _, _, events in steps[1:]))[-1]
        for seat, holding in enumerate(turn.holdings):
            on_table = (last.up[seat], last.down[seat]) if last.down else ((), ())
            assert (holding.hand, holding.up, holding.down) == (last.hands[seat], *on_table)
        left = () if turn.pile_ending else turn.pile
        assert [play.cards for play in left] == [play.cards for play in last.pile]


def test_cards_are_conserved(game, seats):
    for steps in played(game, seats):
        options = steps[0][0].options
        pack = DECK + JOKERS if options.wild_jokers or "X" in dict(options.powers) else DECK
        deck = sorted(pack * options.packs)
        for state, _, _ in steps:
            pile = (play.cards for play in state.pile)
            assert sorted(chain(*state.hands, *state.up, *state.down, *pile, state.stock, state.burnt)) == deck


def test_every_game_ends_within_its_limit_with_a_winner(game, seats):
    for steps in played(game, seats):
        last = steps[-1][0]
        plays = sum(move.kind in ("play", "flip", "jump", "add", "chance") for _, move, _ in steps[1:])
        result = rules.result(last)
        limit = 104 if seats == 2 and game in ("cheat", "updown") else 1000
        assert plays == limit or (plays < limit and result.cards_left[result.places.index(1)] == 0)
        assert [result.places[seat] for seat in last.out] == list(range(1, len(last.out) + 1))
        assert rules.awaited(last) == ()


def test_every_prompt_yields_a_legal_move_and_every_awaited_seat_has_one(game, seats):
    rng = Random(seats)
    for state in some_states(game, seats):
        assert state.over or rules.awaited(state)
        for seat in range(seats):
            view = rules.view(state, seat)
            assert view.prompt.kinds or seat not in view.awaited
            if view.prompt.kinds or view.prompt.out_of_turn:
                assert seat not in state.out
                assert rules.apply(state, any_move(view, rng, 0.5))[0] != state


def test_a_move_that_is_not_prompted_is_refused(game, seats):
    rng = Random(seats)
    for state in some_states(game, seats):
        view = rules.view(state, rng.randrange(seats))
        kind = rng.choice([kind for kind in KINDS if kind not in view.prompt.kinds])
        claim = rng.choice(RANKS) if kind == "play" and game != "palace" else None
        with pytest.raises(Refused):
            rules.apply(state, rules.Move(view.seat, kind, view.hand[: kind in ("play", "choose")], claim, position=0))


def test_a_state_comes_back_whole_from_json(game, seats):
    for state in some_states(game, seats):
        assert msgspec.json.decode(msgspec.json.encode(state), type=rules.State) == state


def test_the_record_alone_replays_the_game(game, seats):
    for steps in played(game, seats):
        players, moves = [record.Entrant("Ann", None)] * seats, [move for _, move, _ in steps[1:]]
        text = msgspec.json.encode(record.write(steps[0][0], players, moves, steps[-1][0]))
        read = msgspec.json.decode(text, type=record.Record)
        on_table = game in ("palace", "cheathead")
        state = rules.State(
            read.game,
            rules.options_for(read.game, read.options),
            hands=read.deal.hands,
            taken=((),) * seats,
            stock=read.deal.stock,
            up=((),) * seats if on_table else (),
            down=read.deal.down if on_table else (),
            yet_to_choose=tuple(range(seats)) if on_table else (),
        )
        for move in read.moves:
            state, _ = rules.apply(state, move)
        assert (state, rules.result(state)) == (steps[-1][0], read.result)
