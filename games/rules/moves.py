"""What a player does, and the prompt that says what they may do."""

from collections import Counter
from typing import Literal

from msgspec import Struct, field

from games.rules.cards import Card, Cards, Rank, holds, in_order
from games.rules.marking import gettext_noop

Kind = Literal["play", "call", "let_go", "choose", "pick_up", "flip", "peek", "pass", "jump", "add", "chance"]
ANSWERS = ("call", "let_go")
OUT_OF_TURN = ("jump", "add")
WITH_CARDS = ("play", "choose", *OUT_OF_TURN)


class Refused(Exception):
    """Something that cannot be done. The message is written for the player.

    `str()` gives it in English. The wording and the values of its placeholders are kept apart for translation.
    """

    def __init__(self, wording: str, **values: object) -> None:
        super().__init__(wording % values if values else wording)
        self.wording = wording
        self.values = values


class Move(Struct, frozen=True, gc=False, omit_defaults=True):
    seat: int
    kind: Kind = field(name="move")
    cards: Cards = ()
    claim: Rank | None = None
    card: Card | None = None  # the face-down card or the stock's, as the record names it
    position: int | None = None  # the same, as a player names it
    gesture: str = ""  # what a character visibly does as they play


class Offer(Struct, frozen=True, gc=False):
    """One to `most` of `cards` can be played as this rank."""

    claim: Rank
    cards: Cards
    most: int
    first: Cards = ()  # if any: the whole hand. `cards` goes on with face-up ones, which go only with all of it.


class Interjection(Struct, frozen=True, gc=False):
    """A move that nobody waits for: `least` or more of `cards`."""

    kind: Kind
    cards: Cards
    least: int = 1


class Prompt(Struct, frozen=True, gc=False):
    """Every legal move of one seat."""

    kinds: tuple[Kind, ...] = ()
    offers: tuple[Offer, ...] = ()
    claimed: bool = True  # whether a play states its rank; in Palace the cards speak for themselves
    choose_from: Cards = ()  # best first
    choose: int = 0
    face_down: int = 0  # how many positions there are to flip or peek at
    out_of_turn: tuple[Interjection, ...] = ()  # a jump first

    @property
    def cards(self) -> Cards:
        if len(self.offers) == 1:
            return self.offers[0].cards
        offered: Counter[Card] = Counter()
        for cards in {offer.cards for offer in self.offers}:
            offered |= Counter(cards)
        return in_order(offered.elements())

    @property
    def most(self) -> int:
        return max((offer.most for offer in self.offers), default=0)

    @property
    def claims(self) -> tuple[Rank, ...]:
        return tuple(offer.claim for offer in self.offers)


def check(prompt: Prompt, move: Move, held: Cards) -> None:
    if move.kind in OUT_OF_TURN:
        offered = (one for one in prompt.out_of_turn if one.kind == move.kind and not move.claim)
        if not any(holds(one.cards, move.cards) and len(move.cards) >= one.least for one in offered):
            raise Refused(gettext_noop("Those cards cannot go on the pile out of turn."))
        return
    if move.kind not in prompt.kinds:
        if move.kind in ANSWERS:
            raise Refused(gettext_noop("There is nothing for you to answer just now."))
        if set(prompt.kinds) - set(ANSWERS):
            raise Refused(gettext_noop("You cannot do that now."))
        raise Refused(gettext_noop("It is not your turn to play."))
    if move.kind not in ("play", "choose"):
        if move.cards or move.claim:
            raise Refused(gettext_noop("That move takes no cards."))
        return
    if not move.cards:
        raise Refused(gettext_noop("Pick at least one card."))
    if not set(move.cards) <= set(held):
        raise Refused(gettext_noop("You can only play cards that you hold."))
    if not holds(held, move.cards):
        raise Refused(gettext_noop("Each card can be played only once."))
    if move.kind == "play":
        _check_play(prompt, move)
    elif len(move.cards) != prompt.choose or move.claim:
        raise Refused(gettext_noop("Choose exactly %(count)d to lie face up."), count=prompt.choose)


def _check_play(prompt: Prompt, move: Move) -> None:
    if not prompt.claimed and (move.claim or len({card[0] for card in move.cards}) > 1):
        raise Refused(gettext_noop("Play cards of one rank."))
    rank = move.claim if prompt.claimed else move.cards[0][0]
    offer = next((offer for offer in prompt.offers if offer.claim == rank), None)
    if offer is None:
        if prompt.claimed:
            raise Refused(gettext_noop("That rank cannot be claimed now."))
        raise Refused(gettext_noop("That rank cannot go on the pile now."))
    if not holds(offer.cards, move.cards):
        raise Refused(gettext_noop("Those cards cannot be played as that rank now."))
    if offer.first and not (holds(offer.first, move.cards) or holds(move.cards, offer.first)):
        raise Refused(gettext_noop("Face-up cards can go only together with your whole hand."))
    if len(move.cards) > offer.most:
        raise Refused(gettext_noop("You can play at most %(count)d cards at a time."), count=offer.most)
