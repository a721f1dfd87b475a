"""What one seat has seen of a game: where cards went, and who was caught lying."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from bots.strategies.habits import ClaimHistory
from games.rules import Options, SeatView
from games.rules.calling import is_true
from games.rules.cards import Card, Cards, Rank, without
from games.rules.dealing import deck
from games.rules.events import Burnt, Called, Cleared, Drew, Event, Laid, Passed, Peeked, Played, Stood, TookPile

# Places, like a seat's number.
PILE = -1
BURNT = -2

# Guesses about a play that stands unseen.
PLAYS_TRUE_CARD = 0.95  # a card of the claimed rank in the player's hand went down with it
FALSE_CARD = 0.3  # any one of its cards was false


class Sighting(Struct):
    """A card that was seen once and is not in this seat's hand. Twins have one each, and either may be either."""

    card: Card
    when: int  # plays made when it was last seen
    places: dict[int, float]  # the chance of each place; it cannot be anywhere that is not listed


class Reputation(Struct):
    """A player's plays that were turned over."""

    lies: int = 0
    truths: int = 0
    big_lies: int = 0  # of several cards, which nobody is ever forced into
    big_truths: int = 0


class Memory:
    """Starts from a seat's view of the deal, then sees every event in order, as that seat saw it."""

    def __init__(self, dealt: SeatView, players: Sequence[str] = ()) -> None:
        self.players = players or ("",) * len(dealt.counts)  # as each seat is labelled for all to see
        self.seat = dealt.seat
        self.plays = dealt.plays
        self.counts = list(dealt.counts)
        self.sightings: list[Sighting] = []
        self.reputations = [Reputation() for _ in dealt.counts]
        self.turns_since_pile = [0 for _ in dealt.counts]
        self.played_from = 0  # the size of the hand that the latest play came from
        self.repeats = [0 for _ in dealt.counts]  # how many times running each seat has repeated its own claim
        self.history = ClaimHistory.at_deal(len(dealt.counts))
        self._claims: dict[int, Rank] = {}
        self._latest: Played | None = None

    def see(self, event: Event) -> None:
        match event:
            case Played():
                self._played(event)
            case Stood():
                self._stood()
            case Called():
                self._called(event)
            case TookPile():
                flipped = (event.flipped,) if event.flipped else ()
                self._seen_in_pile(without(event.shown, flipped), came_from=PILE)
                self._seen_in_pile(flipped, came_from=None)
                self._pile_taken(event.seat, event.pile_size, event.pile)
            case Burnt():
                self._move_pile(BURNT)
            case Passed():
                self.history.note_pass(event.seat)
            case Cleared():
                self._move_pile(BURNT)
                self.history.new_pile()
            case Drew():
                self.counts[event.seat] += event.count
            case Peeked():
                self.counts[event.seat] += 1
            case Laid():
                self.counts = [count - len(up) for count, up in zip(self.counts, event.up, strict=True)]

    def supposing(self, play: Event) -> "Memory":
        """As it would be after another seat's face-down play. Only read it: it shares most of itself with this one."""
        supposed = copy(self)
        supposed.counts, supposed.repeats, supposed._claims = [*self.counts], [*self.repeats], {**self._claims}
        supposed.see(play)
        return supposed

    def recalled(self, recall: int) -> list[Sighting]:
        """The cards seen in the last `recall` plays."""
        since = self.plays - recall
        return [sighting for sighting in self.sightings if sighting.when >= since]

    def _played(self, play: Played) -> None:
        # Other people's cards move only once the play is settled: a call is judged on the hand as it was.
        self._latest = play
        self.plays += 1
        self.played_from = self.counts[play.seat]
        if play.source == "hand":
            self.counts[play.seat] -= play.count - len(play.from_up)
        self.repeats[play.seat] = self.repeats[play.seat] + 1 if self._claims.get(play.seat) == play.claim else 0
        self._claims[play.seat] = play.claim
        self._seen_in_pile(play.from_source, came_from=play.seat if play.source == "hand" else None)
        if play.from_up:
            self._seen_in_pile(play.from_up, came_from=None)

    def _stood(self) -> None:
        """Any card that the player held may now be in the pile."""
        play = self._latest
        assert play
        self.history.settled(play, None)
        self.turns_since_pile[play.seat] += 1
        as_bluff = FALSE_CARD * play.count / self.played_from
        for sighting in self.sightings:
            places = sighting.places
            if play.seat in places:
                gone = places[play.seat] * (PLAYS_TRUE_CARD if sighting.card[0] == play.claim else as_bluff)
                places[play.seat] -= gone
                places[PILE] = places.get(PILE, 0.0) + gone

    def _called(self, call: Called) -> None:
        assert self._latest
        self.history.settled(self._latest, call)
        self._note_reputation(call)
        self.turns_since_pile[call.seat] += 1
        if call.seat != self.seat:
            self._seen_in_pile(call.cards, came_from=call.seat)
        self._pile_taken(call.taker, call.pile_size, call.pile)

    def _seen_in_pile(self, cards: Cards, came_from: int | None) -> None:
        """`came_from` is None for cards off the table, which have no sighting yet."""
        known = self._sightings_of(cards, came_from) if came_from is not None else []
        for sighting in known:
            sighting.when, sighting.places = self.plays, {PILE: 1.0}
        new = without(cards, tuple(sighting.card for sighting in known))
        self.sightings += (Sighting(card, self.plays, {PILE: 1.0}) for card in new)

    def _sightings_of(self, cards: Cards, place: int) -> list[Sighting]:
        """The sightings that may be of these cards, which have turned up in this place.

        If it was really a twin that turned up, a card is forgotten. That loses a proof, but never makes a false one.
        """
        found = []
        for card, count in Counter(cards).items():
            twins = [sighting for sighting in self.sightings if sighting.card == card and place in sighting.places]
            if len(twins) > count:
                twins.sort(key=lambda twin: (len(twin.places) > 1, -twin.places[place]))
                _allow_for_either(*twins)
            found += twins[:count]
        return found

    def _pile_taken(self, taker: int, size: int, pile: Cards) -> None:
        self.counts[taker] += size
        self.turns_since_pile[taker] = 0
        if taker == self.seat:
            self._took_pile(pile)
        else:
            self._move_pile(taker)

    def _move_pile(self, to: int) -> None:
        for sighting in self.sightings:
            places = sighting.places
            if PILE in places:
                places[to] = places.get(to, 0.0) + places.pop(PILE)

    def _took_pile(self, pile: Cards) -> None:
        in_hand = set(map(id, self._sightings_of(pile, PILE)))
        self.sightings = [sighting for sighting in self.sightings if id(sighting) not in in_hand]
        # The rest were not in the pile after all.
        for sighting in self.sightings:
            if sighting.places.pop(PILE, 0.0):
                total = sum(sighting.places.values())
                sighting.places = {place: chance / total for place, chance in sighting.places.items()}

    def _note_reputation(self, call: Called) -> None:
        reputation = self.reputations[call.seat]
        reputation.lies += call.lie
        reputation.truths += not call.lie
        if len(call.cards) > 1:
            reputation.big_lies += call.lie
            reputation.big_truths += not call.lie


def _allow_for_either(found: Sighting, twin: Sighting) -> None:
    """Either of two twins may be the one that turned up, so the other may be wherever either could have been."""
    if len(found.places) > 1:
        both = found.places | twin.places
        twin.places = {place: (found.places.get(place, 0.0) + twin.places.get(place, 0.0)) / 2 for place in both}
        twin.when = min(found.when, twin.when)


def unseen_cards(view: SeatView, seen: Sequence[Sighting]) -> list[Card]:
    """The cards that this seat cannot place at all. Those that were never dealt are among them."""
    unseen = _copies(view.options).copy()
    for card in chain(view.hand, *view.up, [sighting.card for sighting in seen]):
        unseen[card] -= 1
    return [card for card, copies in unseen.items() if copies for _ in range(copies)]


@lru_cache(maxsize=256)
def _copies(options: Options) -> dict[Card, int]:
    return dict(Counter(deck(options)))


def true_sightings(view: SeatView, seen: Sequence[Sighting], claim: Rank) -> list[Sighting]:
    return [sighting for sighting in seen if is_true(view.options, sighting.card, claim)]
