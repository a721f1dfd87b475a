"""Positions written as text: position("AS 7H", "2C", "TD") is three hands of Cheat, seat 0 to play aces.

`updown`, `bluff`, `palace` and `cheathead` write a seat as "hand / face up / face down", and a pile from the bottom up,
where "4H=K" is a 4 that was claimed as a King.
"""

from functools import partial

from msgspec.structs import replace

from games import rules
from games.rules import pub
from games.rules.cards import JOKER, RANKS, holds, in_order
from games.rules.options import POWERS
from games.rules.state import Play


def cards(text):
    return tuple(text.split())


def position(*hands, pile="", plays=0, turn=0, **options):
    state = rules.deal("cheat", (), len(hands), rules.options_for("cheat", options))
    beneath = (Play(len(hands) - 1, cards(pile), "K"),) if pile else ()
    return replace(state, hands=tuple(in_order(cards(hand)) for hand in hands), pile=beneath, plays=plays, turn=turn)


def laid_out(game, *seats, pile="", stock="", turn=0, direction=1, plays=0, out=(), **options):
    hands, up, down = zip(*(map(cards, f"{seat}//".split("/")[:3]) for seat in seats), strict=True)
    last, has_table_cards = len(seats) - 1, rules.GAMES[game].TRAITS.has_table_cards
    return rules.State(
        game,
        rules.as_dealt(game, len(seats), rules.options_for(game, options)),
        hands=tuple(map(in_order, hands)),
        taken=((),) * len(seats),
        up=tuple(map(in_order, up)) if has_table_cards else (),
        down=down if has_table_cards else (),
        pile=tuple(Play(last, (card[:2],), card[3:] or card[0], game == "palace") for card in cards(pile)),
        stock=cards(stock),
        turn=turn,
        direction=direction,
        plays=plays,
        out=out,
    )


updown = partial(laid_out, "updown")
bluff = partial(laid_out, "bluff")
palace = partial(laid_out, "palace")
cheathead = partial(laid_out, "cheathead")


def play(seat, text, claim=None):
    return rules.Move(seat, "play", cards(text), claim)


def choose(seat, text):
    return rules.Move(seat, "choose", cards(text))


def pass_(seat):
    return rules.Move(seat, "pass")


def pick_up(seat):
    return rules.Move(seat, "pick_up")


def flip(seat, position=0):
    return rules.Move(seat, "flip", position=position)


def peek(seat, position=0):
    return rules.Move(seat, "peek", position=position)


def jump(seat, text):
    return rules.Move(seat, "jump", cards(text))


def add(seat, text):
    return rules.Move(seat, "add", cards(text))


def chance(seat):
    return rules.Move(seat, "chance")


def call(seat):
    return rules.Move(seat, "call")


def let_go(seat):
    return rules.Move(seat, "let_go")


def after(state, *moves):
    for move in moves:
        state, _ = rules.apply(state, move)
    return state


def stands(state, move):
    """After this play, which everyone lets go."""
    state = after(state, move)
    return after(state, *map(let_go, state.yet_to_answer))


def kinds(state, seat):
    return set(rules.view(state, seat).prompt.kinds)


def allowed(state):
    """The ranks that the player whose turn it is may play or claim, from 2 up to Ace and Joker."""
    claims = rules.view(state, state.turn).prompt.claims
    return "".join(sorted(claims, key="23456789TJQKAX".index))


def any_move(view, rng, call_rate=0.15):
    """A legal move, made from the prompt alone."""
    prompt = view.prompt
    if prompt.out_of_turn and (not prompt.kinds or rng.random() < 0.5):
        offer = rng.choice(prompt.out_of_turn)
        return rules.Move(
            view.seat, offer.kind, tuple(rng.sample(offer.cards, rng.randint(offer.least, len(offer.cards))))
        )
    turns = [kind for kind in prompt.kinds if kind not in ("call", "let_go")]
    if "call" in prompt.kinds and (not turns or rng.random() < 0.5):
        return rules.Move(view.seat, "call" if rng.random() < call_rate else "let_go")
    kind = turns[0] if rng.random() < (0.4 if "pass" in turns else 0.95) else turns[-1]  # giving way comes last
    if kind == "choose":
        return rules.Move(view.seat, kind, tuple(rng.sample(prompt.choose_from, prompt.choose)))
    if kind != "play":
        return rules.Move(
            view.seat, kind, position=rng.randrange(prompt.face_down) if kind in ("flip", "peek") else None
        )
    offer = rng.choice(prompt.offers)
    picked = tuple(rng.sample(offer.cards, rng.randint(1, offer.most)))
    if offer.first and not holds(offer.first, picked):
        picked = offer.cards[: max(len(picked), len(offer.first))]
    return rules.Move(view.seat, kind, picked, offer.claim if prompt.claimed else None)


def random_options(rng, game, seats):
    """House rules that a table of this size can play."""
    while True:
        powers = {rank: rng.choice(POWERS) for rank in rng.sample(RANKS, rng.choice((0, 2, 5, 8)))}
        if rng.random() < 0.6:
            powers[JOKER] = rng.choice([power for power in POWERS if power not in ("low", "low_beneath")])
        drawn = {"calls": rng.choice(("sealed", "shout")), "down": rng.randint(1, 5), "powers": powers}
        drawn |= {"packs": rng.choice((None, None, 1, 2)), "hand": rng.choice((None, "all", 3, 5, 12))}
        drawn["in_order"] = [rank for rank in powers if rank != JOKER and rng.random() < 0.3]
        options = {name: drawn.get(name, rng.random() < 0.5) for name in rules.GAMES[game].OPTIONS}
        if seats in rules.seat_counts(game, rules.options_for(game, options)):
            return options


def random_game(rng, seats, game="cheat", **options):
    """Each state of a game played at random, with the move and events that led to it."""
    chosen = rules.options_for(game, options)
    state = rules.deal_at_random(game, seats, chosen, rng)
    yield state, None, ()
    while not state.over:
        may_cover = state.yet_to_answer and state.options.calls == "shout" and kinds(state, state.turn)
        interjecting = (seat for seat in range(seats) if game == "palace" and pub.offers(state, seat))
        able = sorted({*rules.awaited(state), *interjecting, *([state.turn] if may_cover else [])})
        move = rules.as_recorded(state, any_move(rules.view(state, rng.choice(able)), rng, 0.3 / seats))
        state, events = rules.apply(state, move)
        yield state, move, events


TABLES = [(game, seats) for game, module in rules.GAMES.items() for seats in module.SEATS]
