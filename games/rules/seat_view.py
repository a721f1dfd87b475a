"""The one place that decides who may see what. A watcher or the TV has no seat."""

from functools import cached_property
from typing import assert_never

from msgspec import Struct

from games.rules import handling
from games.rules.cards import RANKS, Cards, Rank, without
from games.rules.events import (
    Burnt,
    Called,
    Cleared,
    Drew,
    Event,
    Events,
    Jumped,
    Laid,
    Opening,
    Passed,
    Peeked,
    Played,
    Reversed,
    Skipped,
    Stalemate,
    Stood,
    TookPile,
    WentOut,
)
from games.rules.moves import Prompt
from games.rules.options import Options
from games.rules.places import Result, play_limit, result
from games.rules.state import Demand, Play, State
from games.rules.traits import Traits

UNSEEN = "??"


class SeatView(Struct, frozen=True, dict=True):
    game: str
    traits: Traits
    options: Options
    seat: int | None
    hand: Cards
    taken: Cards  # picked up or drawn since this seat's last play
    counts: tuple[int, ...]  # cards in each hand
    up: tuple[Cards, ...]  # by seat; empty in games with no cards on the table
    down: tuple[int, ...]  # how many each seat has face down
    picked_up: tuple[Cards, ...]  # by seat, latest last; some may since have gone down unseen
    pile: tuple[Play, ...]  # with UNSEEN for each card that went face down
    pile_size: int
    stock: int  # cards that were not dealt; see `draws`
    burnt: int  # cards that have left the game from the pile
    passed: tuple[int, ...]  # since the latest play
    direction: int
    turn: int  # who plays next, if the latest play stands
    demand: Demand  # what they must play or claim
    plays: int
    step: int
    choosing: bool  # face-up cards, before the first play
    claim: Played | None  # the play that can be called now
    called: bool  # this seat's own sealed answer was Cheat!
    got_away: int  # this seat's own lies that nobody called
    awaited: tuple[int, ...]
    out: tuple[int, ...]
    prompt: Prompt
    recent: Events
    result: Result | None

    @property
    def own_seat(self) -> int:
        """The seat, for code that is only ever given a player's view."""
        assert self.seat is not None, "a watcher has no seat"
        return self.seat

    @property
    def open_claim(self) -> Played:
        """The claim, for code that runs only while there is one to answer."""
        assert self.claim, "there is no claim to judge"
        return self.claim

    @property
    def due(self) -> Rank:
        """The rank that the demand names, if any."""
        return self.demand.rank or ""

    @property
    def draws(self) -> bool:
        """Whether the stock is drawn from, or stays out of the game."""
        return handling.draws(self.traits, self.options)

    @property
    def play_limit(self) -> int:
        """Once this many plays are settled, the fewest cards wins."""
        return play_limit(self.traits, len(self.counts))

    @cached_property
    def latest(self) -> Events:
        """The latest turn and all that has come of it."""
        openings = [index for index, event in enumerate(self.recent) if isinstance(event, Opening)]
        return self.recent[openings[-1] :] if openings else ()

    def cards_left(self, seat: int) -> int:
        on_table = len(self.up[seat]) + self.down[seat] if self.traits.has_table_cards else 0
        return self.counts[seat] + on_table

    def coming_ranks(self, seat: int) -> str:
        """Where the rank rotates: the ranks of a seat's next thirteen turns, which is each rank once."""
        seats = len(self.counts)
        still_in = [other for other in range(seats) if other not in self.out]
        plays_before = sum((other - self.turn) % seats < (seat - self.turn) % seats for other in still_in)
        first = RANKS.index(self.due) + plays_before
        return "".join([RANKS[(first + turn * len(still_in)) % len(RANKS)] for turn in range(len(RANKS))])


def awaited(state: State) -> tuple[int, ...]:
    """The seats that the game is waiting for."""
    return () if state.over else state.yet_to_choose or state.yet_to_answer or (state.turn,)


def seen_by(event: Event, seat: int | None) -> Event:
    """The event without what this seat may not see. Every type must be listed, so a new one cannot leak."""
    match event:
        case Played():
            if event.openly or seat == event.seat:
                return event
            return Played(event.seat, event.count, event.claim, (), False, event.source, event.gesture)
        case Called():
            pile = event.pile if seat == event.taker else ()
            return Called(event.seat, event.caller, event.claim, event.cards, event.lie, event.pile_size, pile)
        case TookPile():
            pile = event.pile if seat == event.seat else event.shown
            return TookPile(event.seat, event.pile_size, pile, event.shown, event.flipped, event.chanced)
        case Drew():
            return Drew(event.seat, event.count, event.cards if seat == event.seat else ())
        case Peeked():
            return Peeked(event.seat, event.card if seat == event.seat else None)
        case Jumped():
            return event  # its cards were played openly
        case Stood() | Laid() | Burnt() | Reversed() | Skipped() | Passed() | Cleared() | WentOut() | Stalemate():
            return event  # these hold no secrets
        case _:
            assert_never(event)


def picked_up_after(state: State, events: Events) -> tuple[Cards, ...]:
    seen = state.picked_up
    for event in events:
        match event:
            case Called():
                shown, player, taker = event.cards, event.seat, event.taker
            case TookPile():
                shown, player, taker = event.shown, -1, event.seat
            case Played(openly=True) if seen:
                shown, player, taker = event.cards, event.seat, -1
            case _:
                continue
        after = [without(cards, shown if seat == player else ()) for seat, cards in enumerate(seen)]
        after = after or [()] * len(state.hands)
        for card in shown:
            # If every copy was thought to be in a hand, one of them has since gone down unseen.
            thought_held = sum(cards.count(card) for cards in after)
            if thought_held + shown.count(card) > state.options.pack_count:
                after = [without(cards, (card,)) for cards in after]
        seen = tuple(cards + (shown if seat == taker else ()) for seat, cards in enumerate(after))
    return seen


def build(state: State, seat: int | None, traits: Traits, prompt: Prompt, demand: Demand) -> SeatView:
    recent = tuple(seen_by(event, seat) for event in state.recent)
    pile = tuple(
        play if play.openly else Play(play.seat, (UNSEEN,) * len(play.cards), play.claim) for play in state.pile
    )
    plays = (event for event in reversed(recent) if isinstance(event, Played))
    return SeatView(
        game=state.game,
        traits=traits,
        options=state.options,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        taken=() if seat is None else state.taken[seat],
        counts=tuple(map(len, state.hands)),
        up=tuple(() if state.yet_to_choose and owner != seat else cards for owner, cards in enumerate(state.up)),
        down=tuple(map(len, state.down)),
        picked_up=state.picked_up,
        pile=pile,
        pile_size=sum(len(play.cards) for play in pile),
        stock=len(state.stock),
        burnt=len(state.burnt),
        passed=state.passed,
        direction=state.direction,
        turn=state.turn,
        demand=demand,
        plays=state.plays,
        step=state.step,
        choosing=bool(state.yet_to_choose),
        claim=next(plays) if state.yet_to_answer else None,
        called=seat in state.callers,
        got_away=state.got_away[seat] if state.got_away and seat is not None else 0,
        awaited=awaited(state),
        out=state.out,
        prompt=prompt,
        recent=recent,
        result=result(state),
    )
