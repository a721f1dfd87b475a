"""What must be true of a game for each sentence of the coach, a hint or a bot to be true."""

from bots.strategies.calls import DEADLOCK
from bots.strategies.palace import LONG_GAME
from games import rules
from games.rules import events as e
from games.rules import magic
from games.rules.calling import is_true
from games.rules.cards import RANKS, without
from games.text import words
from tests.positions import after, let_go
from tests.sentences import Reading, named

DONE = {
    "pass": "passed",
    "call": "called",
    "let_go": "let it go",
    "pick_up": "picked up the pile",
    "peek": "peeked at a card",
}


class Scene:
    """One decision, with the whole truth: the state before it, the move, and any call on the play in question."""

    def __init__(self, state, move, later=()):
        self.state, self.move, self.seat = state, move, move.seat
        self.view, self.options = rules.view(state, move.seat), state.options
        self.hand, self.play = state.hands[move.seat], state.pile[-1] if state.pile else None
        if move.kind == "play":
            later = later[next((at + 1 for at, event in enumerate(later) if isinstance(event, e.Played)), 0) :]
        end = next((event for event in later if isinstance(event, e.Called | e.Stood | e.Played)), None)
        self.call = end if isinstance(end, e.Called) else None
        self.rank = move.claim or (move.cards[0][0] if move.cards else None)

    def true(self, cards, rank):
        return [card for card in cards if is_true(self.options, card, rank)]

    def is_claim(self, who, claim):
        return (who, claim) == (self.play.seat, (len(self.play.cards), self.play.claim))

    def is_lie(self, who, claim):
        return self.is_claim(who, claim) and len(self.true(self.play.cards, claim[1])) < claim[0]

    def is_last(self, who):
        return who == self.play.seat and not self.view.cards_left(who)

    def called(self, **facts):
        return self.call and all(getattr(self.call, name) == value for name, value in facts.items())

    def is_move(self, cards, claim=None):
        return named(self.move.cards) == cards and claim in (None, (len(cards), self.rank))

    @property
    def truths(self):
        return {offer.claim: true for offer in self.view.prompt.offers if (true := self.true(offer.cards, offer.claim))}

    @property
    def is_honest(self):
        return len(self.true(self.move.cards, self.rank)) == len(self.move.cards)

    def after_move(self):
        state = after(self.state, self.move)
        return after(state, *map(let_go, state.yet_to_answer))

    def my_ranks(self):
        """In Cheat, the ranks of this seat's coming turns."""
        still_in = [seat for seat in range(len(self.state.hands)) if seat not in self.state.out]
        wait = (still_in.index(self.seat) - still_in.index(self.state.turn)) % len(still_in)
        return [RANKS[(self.state.plays + wait + turn * len(still_in)) % 13] for turn in range(13)]


def wants(s, ranks):
    """Each was claimed in this pile or put there by the seat, is not held, and comes up before the hand is played."""
    seeming = {
        rank for play in s.state.pile for rank in ([c[0] for c in play.cards] if play.seat == s.seat else play.claim)
    }
    held = {card[0] for card in s.hand}
    return set(ranks) <= (seeming - held) & set(s.my_ranks()[: max(map(s.my_ranks().index, held - {"X"}))])


def holds(s, count, rank):
    return rank == s.play.claim and len(s.true(s.hand, rank)) == count


def face_up(s, count, rank):
    return rank == s.play.claim and len(s.true(sum(s.state.up, ()), rank)) == count


def elsewhere(s, count, rank):
    theirs = (*s.hand, *sum(s.state.up, ()), *s.state.hands[s.play.seat], *s.play.cards)
    deck = rules.dealing.deck(s.options)
    return rank == s.play.claim and count <= len(s.true(without(deck, theirs), rank))


def leads_out(s):
    one_play = len(s.hand) <= 4 * s.options.packs and any(
        len(s.true(s.hand, card[0])) == len(s.hand) for card in s.hand
    )
    return one_play and len(s.hand) == s.view.cards_left(s.seat) and not (s.state.stock and s.view.draws)


def lacks(s, rank):
    """In Bluff, where a wild Joker is not one of the rank."""
    return rank == s.play.claim and "pass" in s.view.prompt.kinds and all(card[0] != rank for card in s.hand)


def going(s):
    return {card[0] for cards in s.truths.values() for card in cards}


def pile(s, count):
    return count == s.view.pile_size


KNOWN = {
    "(?:You|I) (?:hold|held) {n} of the {rank} and wild Jokers": holds,
    "(?:You|I) (?:can|could) see {n} of the {rank} and wild Jokers face up": face_up,
    "(?:You|I) (?:have|had) seen {n} of the {rank} and wild Jokers go elsewhere": elsewhere,
    "(?:You|I) (?:hold|held) {claim}": lambda s, c: holds(s, *c),
    "(?:You|I) (?:hold|held) {number} of the {rank} and wild Jokers": holds,
    "(?:You|I) (?:can|could) see {claim} face up": lambda s, c: face_up(s, *c),
    "(?:You|I) (?:can|could) see {number} of the {rank} and wild Jokers face up": face_up,
    "(?:You|I) (?:have|had) seen {claim} go elsewhere": lambda s, c: elsewhere(s, *c),
    "(?:You|I) (?:have|had) seen {number} of the {rank} and wild Jokers go elsewhere": elsewhere,
    "So {who}(?:'s|r) {claim} (?:had to|must) be a lie": Scene.is_lie,
}

EXPLAINED = KNOWN | {
    "{who} would have been out if that play had stood, so I had to call": Scene.is_last,
    "It was just a hunch|I put the chance of a lie at (?:less than|about|better than) . in 10": lambda s: (
        s.move.kind == "call"
    ),
    "I had nothing to go on against {who}(?:'s|r) {claim}": Scene.is_claim,
    "{who} claimed {claim} from a hand of {n}": lambda s, who, c, n: s.is_claim(who, c) and n == s.played_from,
    "I took a chance on it": lambda s: s.move.kind == "call",
    "Winning the call would have let me lead my last cards": leads_out,
    "I wanted the pile anyway: it seemed to hold {ranks}, which I would otherwise have had to bluff": wants,
    "With my hand, that was worth the risk of picking up {count}": pile,
}

HINTED = KNOWN | {
    "Call Cheat": lambda s: s.move.kind == "call",
    "Let it go": lambda s: s.move.kind == "let_go",
    "If this play stands, {who} is out": Scene.is_last,
    "The chance of a lie is {odds}": lambda s, odds: odds == s.odds >= 4,
    "Even if it is true, the pile should hold {ranks}, which you would otherwise have to bluff": wants,
    "The chance of a lie is {odds}, but winning the call lets you lead your last cards": lambda s, odds: (
        odds == s.odds and leads_out(s)
    ),
    "The chance of a lie is {odds}, but a wrong call costs you only {count}": lambda s, odds, n: (
        odds == s.odds >= 2 and pile(s, n) and n <= 3
    ),
    "The chance of a lie is {odds}, but {who} has only {count} left and must be slowed down": lambda s, odds, who, n: (
        odds == s.odds >= 2 and who == s.play.seat and n == s.view.cards_left(who)
    ),
    "The chance of a lie is {odds}, (?:and|but) a wrong call costs you {count}": lambda s, odds, n: (
        odds == s.odds <= 8 and pile(s, n)
    ),
    "The chance of a lie is {odds}, but this game will not end unless some get past": lambda s, odds: (
        odds == s.odds and s.state.plays > DEADLOCK
    ),
    "{who}'s {claim} must be a lie, but this game will not end unless some get past": lambda s, who, c: (
        s.is_lie(who, c) and s.state.plays > DEADLOCK
    ),
    "Play {cards} as {claim}": Scene.is_move,
    "Play {cards}": lambda s, cards: s.is_move(cards) and s.is_honest,
    "Play your {claim}": lambda s, c: [card[0] for card in s.move.cards] == [c[1]] * c[0],
    "Pass": lambda s: s.move.kind == "pass",
    "You have no {rank}, and being caught in a bluff would cost you the pile of {count}": lambda s, rank, n: (
        lacks(s, rank) and not s.truths and pile(s, n)
    ),
    "You have no {rank} and could pass, but this bluff may shed a card": lambda s, rank: (
        lacks(s, rank) and not s.is_honest and len(s.move.cards) == 1
    ),
    "You could tell the truth, but this bluff sheds a card and keeps your true ones": lambda s: (
        s.truths and not s.true(s.move.cards, s.rank)
    ),
    "{rank} are magic: each skips one of the other players, while there are any left to skip": lambda s, rank: (
        rank == s.rank and magic.powers(s.options)[rank] == "skip" and s.options.skips_add_up
    ),
    "Lay {cards} face up": Scene.is_move,
    "Face-up cards are played near the end, when strong cards and pairs help most": lambda s: s.move.kind == "choose",
    "Chance the stock|Nothing of yours goes|The top card may, and if it does not, it costs only one card more": (
        lambda s: s.move.kind == "chance" and not s.truths
    ),
    "Pick up the pile|None of the cards you can play from will go on it": lambda s: (
        s.move.kind == "pick_up" and not s.truths
    ),
    "(?:Flip|Peek at) your last face-down card|It is the only card you have left": lambda s: (
        s.view.cards_left(s.seat) == 1
    ),
    "(?:Flip|Peek at) any face-down card|Nobody has seen them, so one is as good as another": lambda s: (
        s.view.prompt.face_down > 1
    ),
    "It is a gamble, but {cards} can hide behind the truth": lambda s, cards: (
        cards == named(without(s.move.cards, s.true(s.move.cards, s.rank))) and len(cards) < len(s.move.cards)
    ),
    "You have no {rank}, and {rank} are not due from you for another {n} turns": lambda s, due, rank, n: (
        not s.truths and s.my_ranks()[0] == due and s.my_ranks()[n] == rank == s.move.cards[0][0]
    ),
    "You have no {rank}, so you have to bluff": lambda s, due: (
        not s.truths and due == s.rank and "pass" not in s.view.prompt.kinds
    ),
    "Nothing in your hand will go, so you have to bluff": lambda s: (
        not s.truths and "pick_up" not in s.view.prompt.kinds
    ),
    "Nothing in your hand will go, and being caught costs no more than picking up": lambda s: (
        not s.truths and "pick_up" in s.view.prompt.kinds
    ),
    "That is all you have left, so it puts you out": lambda s: s.is_honest and s.seat in s.after_move().out,
    "It is the truth, so anyone who calls takes the pile": lambda s: s.is_honest,
    "A wild Joker is true to any claim": lambda s: s.is_honest and s.options.wild_jokers,
    "That makes four of a kind, which burns the pile": lambda s: not s.after_move().pile,
    "{rank} are magic: {text}": lambda s, rank, does: (
        rank == s.rank and words.POWERS[magic.powers(s.options)[rank]][1] == does
    ),
    "It is the only rank you have that will go": lambda s: going(s) == {s.rank},
    "It gets rid of {count} in one turn": lambda s, n: n == len(s.move.cards),
    "It is your weakest card that will go, which saves the better ones": lambda s: all(
        magic.worth(s.view.options, rank) >= magic.worth(s.view.options, s.rank) for rank in going(s)
    ),
    "This game is going round in circles, so try something different": lambda s: s.state.plays > LONG_GAME,
    "A higher card is harder for the next player to follow": lambda s: any(
        magic.worth(s.view.options, rank) < magic.worth(s.view.options, s.rank) for rank in going(s)
    ),
}

JUDGED = KNOWN | {
    "{who} claimed {claim}, and from what you could see, the chance of a lie was {odds}": lambda s, who, c, odds: (
        s.is_claim(who, c) and odds == s.odds
    ),
    "{who} was about to go out with {claim}, so you had to call": lambda s, who, c: (
        s.is_claim(who, c) and s.is_last(who)
    ),
    "But the pile seemed to hold {ranks}, which you would otherwise have had to bluff": wants,
    "But winning the call would let you lead your last cards": leads_out,
    "But only {count} could be lost": pile,
    "But {who} was close to going out": lambda s, who: who == s.play.seat and s.view.cards_left(who) <= 4,
    "You caught it, and {who} picked up {count}": lambda s, who, n: s.called(
        caller=s.seat, lie=True, taker=who, pile_size=n
    ),
    "You were right, though it was {who}'s call that counted, and {who} picked up {count}": lambda s, by, who, n: (
        s.move.kind == "call" and s.called(caller=by, lie=True, taker=who, pile_size=n)
    ),
    "It was true, and {who}(?:, whose call counted,)? picked up {count}": lambda s, who, n: s.called(
        lie=False, taker=who, pile_size=n
    ),
    "The odds were against you, though": lambda s: s.odds <= 4,
    "It was still worth a try|It was a fair try": lambda s: s.good and s.call,
    "You let it go": lambda s: s.move.kind == "let_go",
    "{who} called, was wrong, and picked up {count}": lambda s, who, n: s.called(caller=who, lie=False, pile_size=n),
    "(?:A wrong call would have cost you|The pile held) {count}": pile,
    "But so long a game ends only if some get past": lambda s: s.state.plays > DEADLOCK,
    "You left it to {who} to call": lambda s, who: s.move.kind == "let_go" and s.called(caller=who),
    "It was {who}'s last play, and only a call could have stopped it": lambda s, who: s.is_last(who) and not s.call,
    "A call would have handed {who} {count}": lambda s, who, n: (
        s.is_lie(who, (len(s.play.cards), s.play.claim)) and pile(s, n)
    ),
    "You could have claimed {claim} truthfully, but you played {cards} as {claim}": lambda s, true, cards, c: (
        len(s.truths[true[1]]) >= true[0] and s.is_move(cards, c) and not s.is_honest
    ),
    "You had no {rank}, so you played {cards} as {claim}": lambda s, rank, cards, c: (
        not s.true(s.hand, rank) and s.is_move(cards, c)
    ),
    "You had nothing that would go, so you played {cards} as {claim}": lambda s, cards, c: (
        not s.truths and s.is_move(cards, c)
    ),
    "You had no {rank} and could have passed, but you played {cards} as {claim}": lambda s, rank, cards, c: (
        lacks(s, rank) and s.is_move(cards, c)
    ),
    "With {count} already claimed as {rank}, any more were hard to believe": lambda s, n, rank: (
        pile(s, n) and n >= 4 * s.options.packs and {play.claim for play in s.state.pile} == {rank}
    ),
    "You passed, though you held {claim} that could have gone down safely": lambda s, c: (
        s.move.kind == "pass" and c == (sum(card[0] == s.play.claim for card in s.hand), s.play.claim)
    ),
    "You had no {rank}, so you passed and risked nothing": lambda s, rank: s.move.kind == "pass" and lacks(s, rank),
    "Nobody called": lambda s: not s.call,
    "Nobody called, but the truth would have shed as many cards at no risk": lambda s: (
        not s.call and max(map(len, s.truths.values())) >= len(s.move.cards)
    ),
    "{who} called, and you picked up {count}": lambda s, who, n: s.called(caller=who, taker=s.seat, pile_size=n),
    "One card is easier to believe": lambda s: len(s.move.cards) > 1,
    "You played {text}, just as you claimed": lambda s, what: s.is_honest and says_move(s, what),
    "{who} doubted you and picked up {count}": lambda s, who, n: s.called(seat=s.seat, taker=who, pile_size=n),
    "You played {text} and kept {claim} that could have gone down safely too": lambda s, what, c: (
        says_move(s, what)
        and c[0] <= sum(card[0] == c[1] for card in without(s.hand, s.move.cards))
        and len(s.move.cards) + c[0] <= s.view.prompt.most
    ),
    "You played {text}, which shed {count} at no risk": lambda s, what, n: (
        s.is_honest and says_move(s, what) and n == len(s.move.cards)
    ),
    "You picked up {count}, though your {text} would have gone on the pile": lambda s, n, card: (
        pile(s, n) and any(f"the {card}" in named(cards) for cards in s.truths.values())
    ),
    "You picked up {count} without trying a card": pile,
    "Being caught in a bluff would have cost about the same": lambda s: (
        (s.view.prompt.offers or s.view.prompt.face_down) and not words.nothing_goes(s.options, s.view.demand)
    ),
    "You picked up {count}, as (?:none of your face-up cards would go|no rank could go on the pile)": lambda s, n: (
        pile(s, n) and not s.view.prompt.offers
    ),
    "The coach would have done the same": lambda s: s.good,
    "(?:The|Your choice was fair, though the) coach would have (?!bluffed|played){text}": lambda s, did: (
        did == DONE[s.hinted.kind] != DONE.get(s.move.kind)
    ),
    "The coach would have (?:bluffed too, and )?played {text}": lambda s, what: says_move(
        Scene(s.state, s.hinted), what
    ),
}


def says_move(s, what):
    reading = Reading({pattern: true for pattern, true in HINTED.items() if pattern.startswith("Play ")})
    reading.check(f"Play {what}", None, s)
    return True
