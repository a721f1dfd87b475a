"""When the computer moves. Pauses depend only on what everyone can see, so timing gives nothing away."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games import rules
from games.models import Table
from games.rules import magic
from games.rules.events import Burnt, Called, Cleared, Event, Jumped, Laid, Played, Reversed, Skipped, TookPile
from games.rules.state import others_from_left

# Seconds, at normal speed.
BEFORE_PLAY = 0.8
BEFORE_ANSWER = 0.3  # while a person is thinking too
SUSPENSE = 0.9  # when only bots have to answer
TO_SHOUT = 3.2  # left for people to shout first
AFTER_OPEN_PLAY = 1.2
AFTER_MOMENT = 1.9
AFTER_REVEAL = 3.4
FOR_A_FUSS = 0.8  # more, for each of these sizes that a called pile reaches
BIG_PILES = (10, 20)

UNCOVERED = 2.0  # at any speed

# Under pub rules, the time to move out of turn. It is longer where that is likely, from what everyone can see.
TO_INTERJECT, TO_INTERJECT_IF_LIKELY = 2.0, 3.2
FOR_A_SCREEN_READER = 1.5  # times as long again, at the slow speed
REACTS_AFTER = {"sharp": 0.65, "normal": 0.78, "easy": 0.9}  # as a share of that time
QUICKEST_PERSON = 0.9  # seconds, at any speed
TO_THE_END = "finish"  # the speed at which bots play out a solo game that its player is out of
SPEEDS = {"slow": 1.8, "normal": 1.0, "fast": 0.5, TO_THE_END: 0}

# How long a person may keep the others waiting before the host may step in, and before anyone may.
PATIENCE = timedelta(seconds=15)
LONG_PATIENCE = timedelta(seconds=45)

OUTAGE = timedelta(seconds=3)  # a timed table that is not reached for this long gives its time afresh
# More, where people share a device: to pass it on and look at the cards, and to call under first shout.
HANDOVER = timedelta(seconds=10)
TO_SHOUT_SHARED = 5.0
UNCOVERED_SHARED = 2.0
TIMERS = (0, 15, 30, 60)

# A task can wake a moment early, and two machines' clocks can differ.
LEEWAY = timedelta(seconds=0.1)


def fuss(call: Called) -> int:
    return sum(call.pile_size >= size for size in BIG_PILES)


def after_call(call: Called) -> float:
    return AFTER_REVEAL + FOR_A_FUSS * fuss(call)


def tempo(speed: str) -> float:
    """What a showdown's times are multiplied by, so that it is over before a bot plays. It is never slowed."""
    return float(min(1, SPEEDS[speed] * settings.TABLE_PACE))


def due_at(table: Table) -> datetime | None:
    deadlines = list(_deadlines(table).values())
    if reactions := _reactions(table):
        # Each is tried once, whether or not that bot can move, so that not even a version number gives it away.
        is_new = table.state is not table.as_read["state"]
        deadlines += (when for when in reactions.values() if is_new or when > timezone.now() + LEEWAY)
    return min(deadlines, default=None)


def reactions_due(table: Table) -> list[int]:
    """The bots whose moment to move out of turn has come, the quickest first."""
    now, reactions = timezone.now() + LEEWAY, _reactions(table)
    return [
        seat
        for seat in sorted(reactions, key=reactions.__getitem__)
        if table.due_at and table.due_at <= reactions[seat] <= now
    ]


def _reactions(table: Table) -> dict[int, datetime]:
    state = table.state
    if table.phase != Table.Phase.PLAYING or table.paused or not (window := _to_interject(table)):
        return {}
    in_order = (state.pile[-1].seat, *others_from_left(state, state.pile[-1].seat))
    levels = {seat: table.seated[seat].level for seat in in_order if table.seated[seat].level and seat not in state.out}
    soonest = table.asked_at + timedelta(seconds=QUICKEST_PERSON * settings.TABLE_PACE)
    times = {
        seat: _after(table, window * REACTS_AFTER.get(level, REACTS_AFTER["normal"])) for seat, level in levels.items()
    }
    return {} if table.speed == TO_THE_END else {seat: max(soonest, when) for seat, when in times.items()}


def _to_interject(table: Table) -> float:
    state = table.state
    if not ((state.options.jump_in or state.options.add_drawn) and state.pile):
        return 0
    may_add = state.options.add_drawn and state.stock and not table.seated[state.pile[-1].seat].level
    may_jump = state.options.jump_in and magic.run_on_top(state.options, state.pile) > 1
    window = TO_INTERJECT_IF_LIKELY if may_add or may_jump else TO_INTERJECT
    shared = any(seat.shared for seat in table.seated)  # they have to lift the curtain first
    return window * (FOR_A_SCREEN_READER if table.speed == "slow" else 1) + (UNCOVERED_SHARED if shared else 0)


def has_waited(table: Table, patience: timedelta) -> bool:
    return table.asked_at + allowed(table, patience) <= timezone.now()


def allowed(table: Table, usual: timedelta) -> timedelta:
    """How long the open decision may take. It is the same for everyone who is asked, and until all have answered."""
    shared, state = [seat.number for seat in table.seated if seat.shared], table.state
    asks_everyone = state.yet_to_answer or state.yet_to_choose
    return usual + HANDOVER if shared and (asks_everyone or state.turn in shared) else usual


def _asks_a_shared_device(table: Table) -> bool:
    return any(table.seated[seat].shared for seat in table.state.yet_to_answer)


def wake_at(table: Table) -> datetime | None:
    if table.room_id is None or table.phase != Table.Phase.PLAYING:
        return None
    if all(table.seated[seat].level for seat in rules.awaited(table.state)):
        return None
    ahead = (patience for patience in (PATIENCE, LONG_PATIENCE) if not has_waited(table, patience))
    return next((table.asked_at + allowed(table, patience) for patience in ahead), None)


def cover_at(table: Table) -> datetime | None:
    """Under first shout, when the next player may cover the play. Never, until the bots have answered it."""
    state = table.state
    if state.options.calls != "shout" or not state.yet_to_answer:
        return None
    if any(table.seated[seat].level for seat in state.yet_to_answer):
        return None
    uncovered = UNCOVERED + (UNCOVERED_SHARED if _asks_a_shared_device(table) else 0)
    return table.asked_at + timedelta(seconds=uncovered * settings.TABLE_PACE)


def may_cover(table: Table) -> bool:
    earliest = cover_at(table)
    return earliest is not None and earliest <= timezone.now() + LEEWAY


def restart(table: Table) -> None:
    table.asked_at = table.reached_at = timezone.now()


def seats_due(table: Table) -> list[int]:
    """The seats that the computer should move for now."""
    now = timezone.now()
    reachable = now - table.reached_at < OUTAGE
    due = (seat for seat, deadline in _deadlines(table).items() if deadline <= now + LEEWAY)
    return [seat for seat in due if table.seated[seat].level or reachable]


def answer_at_once(table: Table) -> list[int]:
    """The bots that answer another bot's play in the same frame, as a person has still to answer in secret too."""
    waiting = table.state.yet_to_answer if table.state.options.calls == "sealed" else ()
    bots = [seat for seat in waiting if table.seated[seat].level]
    return bots if len(bots) < len(waiting) else []


def _deadlines(table: Table) -> dict[int, datetime]:
    # A game that everyone has walked away from is kept for them, not played out.
    if table.phase != Table.Phase.PLAYING or (table.paused and all(seat.level for seat in table.seated)):
        return {}
    deadlines, bots_due = {}, None
    for seat in rules.awaited(table.state):
        if table.seated[seat].level:
            deadlines[seat] = bots_due = bots_due or _after(table, _pause(table, rules.view(table.state, None)))
        elif table.timer and not table.paused:
            deadlines[seat] = table.asked_at + allowed(table, timedelta(seconds=table.timer))
    following = table.state.turn
    earliest = cover_at(table) if table.seated[following].level else None
    if earliest and rules.view(table.state, following).prompt.kinds:
        deadlines[following] = max(earliest, _after(table, _to_shout(table) + BEFORE_PLAY))
    return deadlines


def _to_shout(table: Table) -> float:
    return TO_SHOUT + (TO_SHOUT_SHARED if _asks_a_shared_device(table) else 0)


def _after(table: Table, pause: float) -> datetime:
    return table.asked_at + timedelta(seconds=pause * SPEEDS[table.speed] * settings.TABLE_PACE)


def _pause(table: Table, view: rules.SeatView) -> float:
    if view.claim and view.options.calls == "shout":
        return _to_shout(table) if any(not table.seated[seat].level for seat in view.awaited) else SUSPENSE
    if view.claim:
        people = any(not seat.level for seat in table.seated if seat.number not in (view.claim.seat, *view.out))
        return BEFORE_ANSWER if people else SUSPENSE
    return max(_to_interject(table), max(map(_time_to_take_in, view.latest), default=BEFORE_PLAY))


def _time_to_take_in(event: Event) -> float:
    match event:
        case Called():
            return after_call(event)
        case TookPile(flipped=str()) | Jumped():
            return AFTER_REVEAL
        case Burnt() | Cleared() | Reversed() | Skipped() | TookPile() | Laid() | Played(source="down" | "stock"):
            return AFTER_MOMENT
        case Played(openly=True):
            return AFTER_OPEN_PLAY
        case _:
            return BEFORE_PLAY
