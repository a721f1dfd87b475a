"""What really happened in a game, read from its stored events. No rule is run again."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from games.models import PackedMoves, SavedMove, Table
from games.rules import Move, Options, State, calling, record
from games.rules.cards import Cards, in_order, without
from games.rules.events import (
    Burnt,
    Called,
    Cleared,
    Drew,
    Event,
    Events,
    Laid,
    Opening,
    Peeked,
    Played,
    Source,
    TookPile,
)
from games.table.packing import Made, unpacked


class Holding(Struct, frozen=True):
    hand: Cards
    up: Cards = ()
    down: Cards = ()

    @property
    def count(self) -> int:
        return len(self.hand) + len(self.up) + len(self.down)


class Turn(Struct):
    """A play, or the deal, with all that came of it."""

    move: int  # the place in the game's moves of the one that began it
    events: list[Event]
    holdings: tuple[Holding, ...]  # afterwards
    pile: tuple[Played, ...] = ()  # at its biggest in this turn, from the bottom up

    @property
    def pile_ending(self) -> Called | TookPile | Burnt | Cleared | None:
        """What became of the pile, unless it is still there."""
        return next((event for event in self.events if isinstance(event, Called | TookPile | Burnt | Cleared)), None)

    @property
    def claim(self) -> Played | None:
        first = self.events[0] if self.events else None
        return first if isinstance(first, Played) and not first.openly else None

    @property
    def call(self) -> Called | None:
        return next((event for event in self.events if isinstance(event, Called)), None)


class Tally(Struct):
    lies: int = 0
    caught: int = 0
    right_calls: int = 0
    wrong_calls: int = 0
    truths: int = 0


class Story:
    """A game's saved moves, read once, and what follows from them."""

    def __init__(self, table: Table) -> None:
        self.table = table

    @cached_property
    def rows(self) -> list[Made]:
        return saved(self.table)

    @cached_property
    def moves(self) -> list[Move]:
        return [row.move for row in self.rows]

    @cached_property
    def turns(self) -> list[Turn]:
        return turns(self.table.deal, (row.events for row in self.rows))

    @cached_property
    def stand_ins(self) -> dict[int, int]:
        """By its place, the seat of each move that a bot, a timer or the host made for a person."""
        made = ((place, row.move.seat) for place, row in enumerate(self.rows) if row.by_computer)
        return {place: seat for place, seat in made if not self.table.seated[seat].character}

    @cached_property
    def tallies(self) -> list[Tally]:
        return tallies(self.table.options, self.turns, self.stand_ins)

    def stood_in_for(self, seat: int) -> set[int]:
        return {place for place, whose in self.stand_ins.items() if whose == seat}


def saved_at(table_ids: Collection[str]) -> dict[str, list[Made]]:
    """The moves of each of these games, in order.

    Packing swaps all of a game's rows for its pack in one transaction. The rows are asked for first, so a game that
    is packed between the two queries is still found whole.
    """
    found: dict[str, list[Made]] = {table_id: [] for table_id in table_ids}
    loose = SavedMove.objects.filter(table_id__in=found).order_by("table_id", "number")
    for row in loose.values_list("table_id", *Made._fields):
        found[row[0]].append(Made._make(row[1:]))
    if rest := [table_id for table_id, moves in found.items() if not moves]:
        packs = PackedMoves.objects.filter(table_id__in=rest).values_list("table_id", "data")
        found |= {table_id: unpacked(data) for table_id, data in packs}
    return found


def saved(table: Table) -> list[Made]:
    return saved_at([table.id])[table.id]


def moves_of(table: Table) -> list[Move]:
    return [made.move for made in saved(table)]


def record_of(table: Table) -> record.Record:
    entrants = (
        record.Entrant(seat.name, seat.strategy.partition(":")[0] if seat.character else None) for seat in table.seated
    )
    return record.write(table.deal, entrants, moves_of(table), table.state)


def events_of(table: Table) -> list[Event]:
    """Every event up to this state of the table, secrets included."""
    return [event for made in saved(table) if made.number <= table.move_count for event in made.events]


def turns(dealt: State, caused: Iterable[Events]) -> list[Turn]:
    holdings = [Holding(hand, (), dealt.down[seat] if dealt.down else ()) for seat, hand in enumerate(dealt.hands)]
    story = [Turn(-1, [], tuple(holdings))]
    for move, events in enumerate(caused):
        for event in events:
            if isinstance(event, Opening):
                pile = () if story[-1].pile_ending else story[-1].pile
                story.append(Turn(move, [], (), (*pile, event) if isinstance(event, Played) else pile))
            _follow(holdings, event)
            story[-1].events.append(event)
            story[-1].holdings = tuple(holdings)
    return story


def false_cards(options: Options, claim: Played) -> int:
    return sum(not calling.is_true(options, card, claim.claim) for card in claim.cards)


def tallies(options: Options, story: list[Turn], stood_in: Mapping[int, int]) -> list[Tally]:
    """A claim or a call that a stand-in made counts for nobody. `stood_in` is as `Story.stand_ins`."""
    by_seat = [Tally() for _ in story[0].holdings]
    ends = [turn.move for turn in story[1:]] + [max(stood_in, default=0) + 1]
    for turn, end in zip(story, ends, strict=True):
        call = turn.call
        if turn.claim and turn.move not in stood_in:
            tally, is_lie = by_seat[turn.claim.seat], bool(false_cards(options, turn.claim))
            tally.lies += is_lie
            tally.truths += not is_lie
            tally.caught += bool(call and call.lie)
        if call and all(stood_in.get(place) != call.caller for place in range(turn.move + 1, end)):
            by_seat[call.caller].right_calls += call.lie
            by_seat[call.caller].wrong_calls += not call.lie
    return by_seat


def _follow(holdings: list[Holding], event: Event) -> None:
    def move(seat: int, source: Source, gone: Cards, to_hand: Cards = (), laid: Cards = ()) -> None:
        left = replace(holdings[seat], **{source: without(getattr(holdings[seat], source), gone)})
        holdings[seat] = Holding(in_order(left.hand + to_hand), left.up + laid, left.down)

    match event:
        case Played() if event.source != "stock":
            move(event.seat, event.source, event.from_source)
            if event.from_up:
                move(event.seat, "up", event.from_up)
        case Drew():
            move(event.seat, "hand", (), to_hand=event.cards)
        case Called():
            move(event.taker, "hand", (), to_hand=event.pile)
        case TookPile():
            move(
                event.seat, "down", (event.flipped,) if event.flipped and not event.chanced else (), to_hand=event.pile
            )
        case Peeked() if event.card:
            move(event.seat, "down", (event.card,), to_hand=(event.card,))
        case Laid():
            for seat, up in enumerate(event.up):
                move(seat, "hand", up, laid=up)
