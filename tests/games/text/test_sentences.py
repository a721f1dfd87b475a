"""Every sentence at the table is true, whoever reads it: narration, the log, the middle, tips and the TV's ending."""

from collections import Counter
from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from games import rules
from games.rules import events as e
from games.rules import magic
from games.rules.calling import is_true
from games.rules.cards import ACE_HIGH, JOKER, neighbours
from games.rules.options import ANY_TABLE
from games.screens import awards, learning, middle
from games.table import history
from games.text import remarks, words
from games.text.narration import Narrator
from tests.games.text.test_demand import as_read
from tests.positions import after, bluff, let_go, play, position, random_game, random_options
from tests.sentences import NAMES, RANK_NAMED, Reading, games, named


def happened(s, kind, **facts):
    return any(
        isinstance(event, kind) and all(getattr(event, name) == value for name, value in facts.items())
        for event in s.events
    )


def the(s, kind):
    return next(event for event in reversed(s.events) if isinstance(event, kind))


def goes(s, said):
    """The words name the ranks that the rules would accept next."""
    wanted, options = s.view.demand, s.state.options
    if wanted.kind in ("exactly", "near"):
        ranks = {RANK_NAMED[name] for name in said.replace(",", "").split() if name != "or"}
        return ranks == set(wanted.rank if wanted.kind == "exactly" else neighbours(wanted.rank))
    return as_read(said, options) == {rank for rank in ACE_HIGH + JOKER if magic.meets(options, wanted, rank)}


def once_it_stands(s):
    return after(replace(s.state, callers=()), *map(let_go, s.state.yet_to_answer))


def winners(s):
    return [seat for seat, place in enumerate(rules.result(s.state).places) if place == 1]


def held(s):
    return sum(card[0] == s.view.due for card in s.view.hand)


def wild(s):
    return s.state.options.wild_jokers and any(card[0] == JOKER for card in s.view.hand)


def skipped(s):
    return [the(s, e.Skipped).seat, *the(s, e.Skipped).others]


def fits(s):
    return any(is_true(s.state.options, card, claim) for card in s.view.hand for claim in s.view.prompt.claims)


def can(s, kind):
    return kind in s.view.prompt.kinds


def can_be_covered(s):
    others = [seat for seat in range(len(s.state.hands)) if seat != s.view.seat]
    return any({"play", "peek", "pick_up", "pass"} & set(rules.view(s.state, seat).prompt.kinds) for seat in others)


TOLD = {
    "{who} (?:claimed|says?) {claim}": lambda s, who, c: happened(
        s, e.Played, seat=who, count=c[0], claim=c[1], openly=False
    ),
    "{who} played {claim}": lambda s, who, c: (
        happened(s, e.Played, seat=who, openly=True) and [card[0] for card in the(s, e.Played).cards] == [c[1]] * c[0]
    ),
    "{who} played {cards} as {claim}": lambda s, who, cards, c: (
        happened(s, e.Played, seat=who, count=c[0], claim=c[1], openly=True) and named(the(s, e.Played).cards) == cards
    ),
    "{who} flipped {cards}, and it goes": lambda s, who, cards: (
        happened(s, e.Played, seat=who, source="down") and named(the(s, e.Played).cards) == cards
    ),
    "{who} flipped {cards}, and picked up {count}": lambda s, who, cards, n: (
        happened(s, e.TookPile, seat=who, pile_size=n) and named([the(s, e.TookPile).flipped]) == cards
    ),
    "{who} chanced the stock, and {cards} goes": lambda s, who, cards: (
        happened(s, e.Played, seat=who, source="stock") and named(the(s, e.Played).cards) == cards
    ),
    "{who} chanced the stock, got {cards}, and picked up {count}": lambda s, who, cards, n: (
        happened(s, e.TookPile, seat=who, pile_size=n, chanced=True) and named([the(s, e.TookPile).flipped]) == cards
    ),
    "{who} jumped in with {claim}": lambda s, who, c: happened(
        s, e.Played, seat=who, count=c[0], claim=c[1], out_of_turn="jump"
    ),
    "{who} added {claim}": lambda s, who, c: happened(s, e.Played, seat=who, count=c[0], claim=c[1], out_of_turn="add"),
    "{who} loses? (?:your|the) turn": lambda s, who: happened(s, e.Jumped, robbed=who) and s.state.turn != who,
    "{who} chances?": lambda s, who: happened(s, e.TookPile, seat=who, chanced=True),
    "{who} flips?": lambda s, who: happened(s, e.TookPile, seat=who, chanced=False) and the(s, e.TookPile).flipped,
    "{who} picked up {count}": lambda s, who, n: happened(s, e.TookPile, seat=who, pile_size=n),
    "{who} takes? {count}": lambda s, who, n: (
        happened(s, e.TookPile, seat=who, pile_size=n) or happened(s, e.Called, taker=who, pile_size=n)
    ),
    "Nobody called": lambda s: happened(s, e.Stood),
    "{who} (?:called Cheat|calls?)": lambda s, who: happened(s, e.Called, caller=who),
    "{who} said {claim}": lambda s, who, c: happened(s, e.Played, seat=who, count=c[0], claim=c[1]),
    "(?:Last call: )?{who} lied and takes? {count}": lambda s, who, n: happened(
        s, e.Called, seat=who, lie=True, pile_size=n
    ),
    "(?:Last call: )?{who} told the truth, so {who} takes? {count}": lambda s, who, by, n: happened(
        s, e.Called, seat=who, caller=by, lie=False, pile_size=n
    ),
    "{who} peeked at a face-down card": lambda s, who: happened(s, e.Peeked, seat=who),
    "The cards are dealt": lambda s: not s.events,
    "The face-up cards are chosen": lambda s: happened(s, e.Laid),
    "Four of a kind burns the pile": lambda s: happened(s, e.Burnt, four=True),
    "The pile burns": lambda s: happened(s, e.Burnt, four=False),
    "Play changes direction": lambda s: happened(s, e.Reversed),
    "{who} miss(?:es)? a turn": lambda s, who: skipped(s) == [who],
    "(?:Three|Four|Five|Six|Seven|Eight) players miss a turn": lambda s: (
        len(skipped(s)) > 2 and s.view.seat not in skipped(s)
    ),
    "(?:Three|Four|Five|Six|Seven|Eight) players miss a turn, including you": lambda s: s.view.seat in skipped(s),
    "{names} miss a turn": lambda s, seats: skipped(s) == seats,
    "You miss a turn, along with {names}": lambda s, seats: sorted(skipped(s)) == sorted([s.view.seat, *seats]),
    "{who} passed": lambda s, who: happened(s, e.Passed, seat=who),
    "Everyone has passed, so the pile leaves the game": lambda s: happened(s, e.Cleared),
    "After {n} plays, the fewest cards wins": lambda s, n: s.state.over and s.state.plays == n,
    "{who} (?:is|are) out of cards": lambda s, who: who in s.state.out and not s.view.cards_left(who),
}

NEXT = {
    "{who} wins?": lambda s, who: winners(s) == [who],
    "Choose {count} to lie face up, for later": lambda s, n: can(s, "choose") and n == s.state.options.down,
    "Call Cheat! or let it go": lambda s: can(s, "call"),
    "You called Cheat": lambda s: s.answers.get(s.view.seat) == "call",
    "You let it go": lambda s: s.answers.get(s.view.seat) == "let_go",
    "Will anyone call": lambda s: s.state.yet_to_answer,
    "Waiting for {n} players": lambda s, n: n == len(rules.awaited(s.state)),
    "Waiting for {names}": lambda s, seats: tuple(seats) == rules.awaited(s.state),
    "Your turn: flip a face-down card": lambda s: can(s, "flip"),
    "Your turn: peek at a face-down card": lambda s: can(s, "peek"),
    "Your turn: nothing of yours goes, so pick up the pile": lambda s: s.view.prompt.kinds == ("pick_up",),
    "Your turn: nothing of yours goes|Pick up, or chance the stock": lambda s: (
        set(s.view.prompt.kinds) == {"pick_up", "chance"}
    ),
    "Your turn: lead with any rank": lambda s: len(s.view.prompt.claims) == 13 and not can(s, "pass"),
    "Your turn: play {rank} or pass": lambda s, rank: s.view.prompt.claims == (rank,) and can(s, "pass"),
    "{who} plays {rank} or passes": lambda s, who, rank: (
        (prompt := rules.view(s.state, who).prompt).claims == (rank,) and "pass" in prompt.kinds
    ),
    "Your turn: (?:play|claim) {text}": lambda s, said: can(s, "play") and goes(s, said),
    "You hold {number}": lambda s, n: held(s) == n,
    "You hold none, so bluff": lambda s: not fits(s) and not can(s, "pass"),
    "You hold none": lambda s: not fits(s),
    "You hold none, but a Joker is wild": lambda s: not held(s) and wild(s),
    "{who} leads": lambda s, who: who == s.state.turn and not s.state.pile,
    "{who} plays {text} next": lambda s, who, said: who == s.state.turn and goes(s, said),
    "{who} is next: {text}": lambda s, who, said: who == s.state.turn and goes(s, said),
    "{who} is next, and nothing goes": lambda s, who: who == s.state.turn and goes(s, "nothing"),
    "Next: {text}": goes,
    "Burns if it stands": lambda s: not once_it_stands(s).pile,
}

TIPS = {
    "You play these after your hand is gone, so strong cards are best|We have picked some": lambda s: can(s, "choose"),
    "Cheat! turns that play over|A liar takes the pile, but if it was true, the caller does": lambda s: can(s, "call"),
    "Be quick: you can call only until the next player plays": lambda s: can_be_covered(s) and s.state.game != "bluff",
    "Be quick: you can call only until the next player plays or passes": can_be_covered,
    "The rank stays the same all round|Play it, bluff, or Pass|You can play again after a pass": lambda s: can(
        s, "pass"
    ),
    "Everyone must claim that rank until the pile goes": lambda s: s.state.game == "bluff" and not s.state.pile,
    "Nobody gets a pile that everyone has passed on, so any lies in it are safe": lambda s: happened(s, e.Cleared),
    "A Joker is wild: it is true to any claim": wild,
    "You hold {claim}, so {who} cannot have {claim}: there are only {number}": lambda s, own, who, said, n: (
        own == (sum(card[0] == said[1] for card in s.view.hand), said[1])
        and happened(s, e.Played, seat=who, count=said[0], claim=said[1])
        and own[0] + said[0] > n == (2 if said[1] == JOKER else 4) * s.state.options.packs
        and not all(is_true(s.state.options, card, said[1]) for card in s.state.pile[-1].cards)
    ),
    "Call Cheat": lambda s: can(s, "call"),
    "You can tap the stock to chance its top card|If it goes, you pick nothing up": lambda s: can(s, "chance"),
    "Your face-up cards of that rank can go with the last of your hand|We have picked them": lambda s: (
        not s.view.stock and set(s.view.up[s.view.seat]) & set(s.view.prompt.cards) and s.view.hand
    ),
    "Watch the pile between turns|If you can finish four of a kind, a button lets you jump in": lambda s: (
        s.state.options.jump_in
    ),
    "If you draw the rank that you just played, a button lets you add it|Be quick": lambda s: (
        s.state.options.add_drawn and s.state.stock
    ),
    "Only face-down cards are left": lambda s: s.view.cards_left(s.view.seat) == s.view.down[s.view.seat],
    "Tap one|It goes if it fits|If not, you take the pile": lambda s: can(s, "flip"),
    "Tap one to peek|If it does not fit, you can bluff with it": lambda s: can(s, "peek") and not goes(s, "nothing"),
    "When nothing goes, the pile joins your hand and the next player starts afresh": lambda s: not s.view.prompt.offers,
    "Cards that you have just picked up wear a blue dot": lambda s: set(the(s, e.Called).pile) <= set(s.view.taken),
    "Your hand is gone, so you play your face-up cards, for all to see": lambda s: (
        not s.view.hand and s.view.up[s.view.seat]
    ),
    "Tap one or more cards of one rank, then Play": lambda s: s.state.game == "palace",
    "Dim cards cannot go on this pile": lambda s: set(s.view.hand) - set(s.view.prompt.cards),
    "Tap your cards, then a rank to claim": lambda s: len(s.view.prompt.claims) > 1,
    "Tap one to {number} cards, then Play": lambda s, n: len(s.view.prompt.claims) == 1 and s.view.prompt.most == n,
    "Tap the cards to put down, then Play": lambda s: len(s.view.prompt.claims) == 1,
    "They go face down(?:, so they need not match)?": lambda s: s.view.hand and s.state.game != "palace",
    "A star marks the rank that is due": held,
    "You hold nothing that fits, so bluff|One card is the easiest to believe": lambda s: can(s, "play") and not fits(s),
    "Cards with a label are magic|Menu says what each does": lambda s: any(
        card[0] in magic.powers(s.state.options) for card in s.view.hand
    ),
    "Cards with a label are magic, and go on almost anything": lambda s: any(
        card[0] in magic.powers(s.state.options) and card[0] in s.view.prompt.claims for card in s.view.hand
    ),
}


def on_screen(view, narrator):
    yield narrator.just_happened(view)
    yield narrator.what_next(view)
    facts = dict(middle.draw(view, narrator, dict.fromkeys(range(len(view.counts)), (0, 0))).facts)
    facts |= facts["bubble"].facts if "bubble" in facts else {}
    yield from (facts[name] for name in ("claimed", "takes", "then") if name in facts)
    if "actor" in facts:
        verb = "call" if facts.get("called") else "chance" if facts.get("chanced") else "flip"
        yield f"{facts['actor']} {verb}s" if facts["actor"] else f"You {verb}"
    if "speaker" in facts:
        says = f"{facts['speaker']} says" if facts["speaker"] else "You say"
        yield f"{says} {words.claim(facts['count'], facts['rank'])}"
    if facts.get("wanted"):
        yield f"Next: {facts['wanted']}"
    yield from (tip for _, tip in dict(learning.tips(view, NAMES).facts).get("tips", ()))


def tables(game, sizes):
    """A few games with some skill in them, and the start of a random game at each of these sizes of table."""
    yield from games(game, 2, most_plays=60)
    rng = Random(game)
    if game == "palace":
        yield islice(random_game(rng, 4, game, **rules.GAMES[game].WAYS["pub"].chosen), 250)
    for seats in sizes:
        yield islice(random_game(rng, seats, game, **random_options(rng, game, seats)), 900 // seats)


@pytest.mark.parametrize("sizes", [(2, 7), pytest.param(ANY_TABLE, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", rules.GAMES)
def test_every_sentence_at_the_table_is_true_for_every_reader(game, sizes):
    # What a sealed answer's owner is told comes first, as it begins like the news of a call.
    mine = {"You called Cheat": lambda s: NEXT["You called Cheat"](s) or happened(s, e.Called, caller=s.view.seat)}
    reading = Reading(mine | TOLD | {name: true for name, true in (NEXT | TIPS).items() if name not in mine})
    for steps in tables(game, sizes):
        turn, last_turn, answers = [], [], {}
        for state, move, events in steps:
            for event in events:
                if isinstance(event, e.Opening):
                    last_turn, turn = turn, []
                turn.append(event)
            answers = {} if events or not move else answers | {move.seat: move.kind}
            for reader in (None, *range(len(state.hands))):
                view, narrator = rules.view(state, reader), Narrator(NAMES, reader)
                scene = SimpleNamespace(state=state, view=view, events=turn, answers=answers)
                for text in on_screen(view, narrator):
                    reading.check(text, reader, scene)
                for event in events:
                    logged = narrator.tell(rules.seen_by(event, reader))
                    reading.check(logged, reader, SimpleNamespace(**vars(scene) | {"events": [event]}))
                earlier = dict(middle.earlier(view, narrator).facts).get("words", "").removeprefix("Just before: ")
                reading.check(earlier, reader, SimpleNamespace(**vars(scene) | {"events": last_turn}))
    assert len(reading.met) > 20


def test_more_than_two_who_miss_a_turn_are_counted_and_not_named():
    said = [Narrator(NAMES, reader).tell(e.Skipped(1, others=(2, 3))) for reader in (0, 2)]
    assert said == ["Three players miss a turn.", "Three players miss a turn, including you."]


def test_a_shared_win_is_told_to_those_who_share_it():
    view = SimpleNamespace(result=SimpleNamespace(places=(1, 1, 3)))
    said = [Narrator(NAMES, reader).what_next(view) for reader in (1, 2)]
    assert said == ["You share the win with Ann.", "Ann and Bob share the win."]


@pytest.mark.parametrize(
    ("plays", "said"),
    [(83, ""), (84, "After 20 more plays, the"), (103, "After 1 more play, the")],
)
def test_two_players_are_told_as_the_last_play_nears(plays, said):
    shown = middle.supplies(rules.view(position("AS 2S", "3S 4S", plays=plays), None)).html
    assert (said in shown, "fewest cards wins" in shown) == (True, bool(said))


def test_the_countdown_ends_when_the_game_does():
    state = after(position("KS 2S", "3S 4S 5S", plays=103), play(0, "KS", "K"))
    assert "After this play, the fewest cards wins." in middle.supplies(rules.view(state, None)).html
    assert after(state, let_go(1)).over


def test_cards_that_nobody_will_draw_are_not_called_a_stock():
    shown = middle.supplies(rules.view(bluff("AS", "2S", stock="9H 9D"), None)).html
    assert "Not dealt <b>2</b>" in shown
    assert "Stock" not in shown


def test_nobody_dares_the_table_to_doubt_cards_that_went_face_up():
    cards = ("5S", "5H", "5D")
    assert remarks.occasions((e.Played(0, 3, "5", ()),)) == {0: "big_claim"}
    assert remarks.occasions((e.Played(0, 3, "5", cards, openly=True),)) == {}


AWARDS = {
    "Best liar: Got away with {n}": lambda s, n: n == s.away[s.seat] == max(s.away.values()),
    "Sharpest caller: Right in {n} of {n} calls? that counted": lambda s, right, calls: (
        (right, calls) == (s.right[s.seat], s.calls[s.seat])
    ),
    "Worst poker face: Caught in {n} of {n} lies?": lambda s, caught, lies: (
        caught == s.caught[s.seat] == max(s.caught.values()) and lies == caught + s.away[s.seat]
    ),
    "Honest soul: Never lied": lambda s: not s.caught[s.seat] + s.away[s.seat],
}


@pytest.mark.parametrize("game", ["cheat", "updown", "bluff", "cheathead"])
def test_the_awards_are_what_happened(game):
    reading = Reading(AWARDS)
    for steps in games(game, 8, most_plays=25):
        options, events = steps[0][0].options, [event for _, _, events in steps for event in events]
        calls = [event for event in events if isinstance(event, e.Called)]
        claims = [event for event in events if isinstance(event, e.Played) and not event.openly]
        settled = [event for event in events if isinstance(event, e.Called | e.Stood)]
        stood = [claim for claim, end in zip(claims, settled, strict=True) if isinstance(end, e.Stood)]
        away = [lie for lie in stood if not all(is_true(options, card, lie.claim) for card in lie.cards)]
        counts = {
            "away": Counter(lie.seat for lie in away),
            "caught": Counter(call.seat for call in calls if call.lie),
            "right": Counter(call.caller for call in calls if call.lie),
            "calls": Counter(call.caller for call in calls),
        }
        turns = history.turns(steps[0][0], [events for _, _, events in steps[1:]])
        for title, seats, reason in awards.for_the_game(history.tallies(options, turns, {})):
            for seat in seats:
                reading.check(f"{title}: {reason}", None, SimpleNamespace(seat=seat, **counts))
    assert len(reading.met) >= 3
