"""Positions written as text: position("AS 7H", "2C", "TD") is three hands, seat 0 to play aces."""

from msgspec.structs import replace

from games import rules
from games.rules.cards import in_order
from games.rules.state import Play


def cards(text):
    return tuple(text.split())


def position(*hands, pile="", plays=0, turn=0, **options):
    state = rules.deal("cheat", (), len(hands), rules.options_for("cheat", options))
    beneath = (Play(len(hands) - 1, cards(pile), "K"),) if pile else ()
    return replace(state, hands=tuple(in_order(cards(hand)) for hand in hands), pile=beneath, plays=plays, turn=turn)


def play(seat, text, claim):
    return rules.Move(seat, "play", cards(text), claim)


def call(seat):
    return rules.Move(seat, "call")


def let_go(seat):
    return rules.Move(seat, "let_go")


def after(state, *moves):
    for move in moves:
        state, _ = rules.apply(state, move)
    return state


def any_move(view, rng, call_rate=0.15):
    """A legal move, made from the prompt alone."""
    prompt = view.prompt
    if "call" in prompt.kinds and ("play" not in prompt.kinds or rng.random() < 0.5):
        return rules.Move(view.seat, "call" if rng.random() < call_rate else "let_go")
    picked = rng.sample(prompt.cards, rng.randint(1, prompt.most))
    return rules.Move(view.seat, "play", tuple(picked), rng.choice(prompt.claims))


def random_game(rng, seats, **options):
    """Each state of a game played at random, with the move and events that led to it."""
    chosen = rules.options_for("cheat", options)
    state = rules.deal("cheat", rules.shuffle("cheat", chosen, rng), seats, chosen)
    yield state, None, ()
    while not state.over:
        move = any_move(rules.view(state, rng.choice(rules.awaited(state))), rng, 0.3 / seats)
        state, events = rules.apply(state, move)
        yield state, move, events
