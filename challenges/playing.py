"""Sending a challenge, taking one, and scoring it."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from bots import fingerprint
from challenges.kinds import CHALLENGE
from challenges.models import Challenge, Entry
from daily import scores
from games.models import Player, Seat, Table
from games.models.fields import new_secret
from games.rules import Refused, places
from games.rules.events import Event
from games.table import dealing, history, transactions
from games.text import portraits

MOST_ENTRIES = 10_000


def send(table: Table, player: Player) -> Challenge:
    """From a finished solo game. A second tap gives the same one."""
    if table.room_id or table.phase != Table.Phase.OVER:
        raise Refused(_("Only a finished solo game can be sent as a challenge."))
    if not table.is_open_book:
        raise Refused(_("Others are still playing these cards, so it can be sent when the deal closes."))
    sent = Challenge.objects.filter(withdrawn=False, entries__table=table, entries__is_senders=True)
    if found := sent.first():
        return found
    bots = fingerprint.of_game(table)  # it replays the game, so nothing is locked yet
    with transactions.in_turn():
        _lock(player)
        if found := sent.first():
            return found
        seats = [[seat.character, seat.level] for seat in table.seated]
        challenge = Challenge.objects.create(player=player, cards=table.deal, seed=table.seed, seats=seats)
        score(_enter(challenge, player, table, bots, is_senders=True))
    return challenge


@transactions.in_turn()
def send_back(theirs: Entry, player: Player) -> Entry:
    """A fresh deal of the same game, for this player to set a score in. A second tap leads to the same one."""
    _lock(player)
    if begun := player.entries.filter(is_senders=True, challenge__answers=theirs, challenge__withdrawn=False).first():
        return begun
    last = theirs.challenge
    cards = dealing.shuffled(last.cards.game, last.cards.options, len(last.seats))
    own = last.entries.get(player=player)
    # A stranger on a public link, or someone whose name was hidden, gets a link to send but no place on their Home.
    sent_to = theirs.player_id if (own.is_senders or theirs.is_senders) and not own.hidden else None
    challenge = Challenge.objects.create(
        player=player, sent_to_id=sent_to, answers=theirs, cards=cards, seed=new_secret(), seats=last.seats
    )
    entry = _enter(challenge, player, _deal(challenge, player), fingerprint.CURRENT, is_senders=True)
    entry.name, entry.portrait = own.name, own.portrait
    entry.save()
    return entry


def start_or_resume(challenge: Challenge, player: Player) -> Entry:
    """The try that counts. Someone who has had these cards before, by another way, enters that game."""
    seen = first_game_with(challenge, player.id)
    earlier = seen if seen and seen.room_id is None else None
    bots = fingerprint.of_game(earlier) if earlier else fingerprint.CURRENT
    with transactions.in_turn():
        _lock(player)
        if first := challenge.entry_of(player.id):
            return first
        if challenge.entries.count() >= MOST_ENTRIES:
            raise Refused(_("This challenge has all the players that it can take."))
        table = earlier or _deal(challenge, player)
        return _enter(challenge, player, table, bots, aided=seen is not earlier)


def first_game_with(challenge: Challenge, player: UUID) -> Table | None:
    """With those cards, by whatever way."""
    return Table.objects.filter(seats__player=player, seed=challenge.seed).order_by("created_at").first()


def practise(challenge: Challenge, player: Player) -> Table:
    """Only for someone who has finished their first try."""
    return _deal(challenge, player, practice=True)


def _lock(player: Player) -> None:
    Player.objects.select_for_update(no_key=True).get(id=player.id)  # two taps take turns here


def _deal(challenge: Challenge, player: Player, practice: bool = False) -> Table:
    person, own = dealing.own_seat(player), challenge.entries.filter(player=player).first()
    person.portrait = own.portrait if own else _portrait(challenge, player)

    def seat(number: int, character: str, level: str) -> Seat:
        if character:
            return dealing.bot_seat(character, level, beside=[person])
        return dealing.nameless_bot(number, level) if level else person

    seats = [seat(number, *who) for number, who in enumerate(challenge.seats)]
    details = {"kind": CHALLENGE.key, "subject": challenge.key, "practice": practice, "speed": player.speed}
    return dealing.open_table(challenge.cards, seats, seed=challenge.seed, **details)


def _enter(challenge: Challenge, player: Player, table: Table, bots: str, **details: bool) -> Entry:
    portrait, told = _portrait(challenge, player), details.get("is_senders", False)
    return challenge.entries.create(
        player=player, table=table, bots=bots, name=player.name, portrait=portrait, told=told, **details
    )


def _portrait(challenge: Challenge, player: Player) -> str:
    """Someone who has never chosen a face gets one that tells them from the sender."""
    taken = [] if player.portrait else challenge.entries.filter(is_senders=True).values_list("portrait", flat=True)
    return portraits.next_free(player.portrait, list(taken))


def standing(entry: Entry, events: Iterable[Event] | None = None) -> int:
    """Its score so far."""
    table, seat = entry.table, entry.challenge.seat
    events = history.events_of(table) if events is None else events
    outcome = scores.outcome(table.options, places.cards_left(table.deal, seat), events, seat)
    outcome.finished |= table.phase == Table.Phase.OVER
    return outcome.score


def score(entry: Entry, events: Iterable[Event] | None = None) -> None:
    table = entry.table
    seat = table.seated[entry.challenge.seat]
    had_helper = seat.helper and not table.is_unaided
    Entry.objects.filter(id=entry.id, score=None).update(
        score=standing(entry, events),
        aided=entry.aided or seat.aided or had_helper or table.is_practice,
        bots=entry.bots if entry.bots == fingerprint.CURRENT else "",  # an upgrade came in the middle of it
    )


def score_ended(entries: QuerySet[Entry]) -> None:
    """So that a page need not wait for the job that follows a game."""
    for entry in entries.filter(score=None, table__phase=Table.Phase.OVER):
        score(entry)
