"""Setting tables up, and looking at them afterwards."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from threading import Barrier

from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from bots.tasks import take_turns
from games import rules
from games.models import Room, Table
from games.room import next_game
from games.room.locking import changing_room
from games.table import play
from games.table.locking import changing_table
from games.tasks import sweep
from tests.positions import let_go, position

# What New game offers at first: Cheat, against three Normal bots.
USUAL_GAME = {"opponents": ["duke", "trixie", "monty"], "level": "normal"}


def open_solo(client, **choices):
    return table_at(client.post("/new/", USUAL_GAME | choices).url)


def table_at(url):
    """In a lobby there is no table yet, so it is the room."""
    address = url.split("/table/")[1].split("/")[0]
    return Table.objects.filter(id=address).first() or Room.objects.get(address=address)


def fresh(table):
    return table_at(table.get_absolute_url())


def room_of(table):
    return Room.objects.get(id=table.room_id if isinstance(table, Table) else table.id)


def latest(table):
    """Wherever its room has got to."""
    return fresh(room_of(table))


def rig(table, dealt, *moves):
    """As if this position had been dealt, and these moves made."""
    if isinstance(fresh(table), Room):
        with changing_room(table.id) as room:
            next_game.deal(room)
    with changing_table(fresh(table).id) as locked:
        locked.moves.all().delete()
        locked.deal = locked.state = dealt
        locked.game, locked.options = dealt.game, dealt.options
        for number, move in enumerate(moves, start=1):
            move = rules.as_recorded(locked.state, move)
            locked.state, events = rules.apply(locked.state, move)
            locked.moves.create(number=number, move=move, events=events, by_computer=False)
        locked.move_count, locked.phase = len(moves), "playing"
        if locked.state.over:
            play.finish(locked)
    return fresh(table)


def finish(table, winner=0):
    seats = len(fresh(table).seated)
    hands = ["AS" if seat == winner else f"{'23456789TJ'[seat]}C" for seat in range(seats)]
    answers = [let_go(seat) for seat in range(seats) if seat != winner]
    return rig(table, position(*hands, turn=winner), rules.Move(winner, "play", ("AS",), "A"), *answers)


def send(client, table, move, cards="", htmx=True, **fields):
    state = fresh(table).state
    form = {"step": state.step, "move": move, "cards": cards.split(), "claim": rules.view(state, None).due} | fields
    form = {name: value for name, value in form.items() if value is not None}
    return client.post(f"{table.get_absolute_url()}move/", form, headers={"HX-Request": "true"} if htmx else {})


def take_due_turns(table):
    take_turns(table.id)
    return fresh(table)


def let_bots_move(table):
    while fresh(table).due_at:
        take_turns(table.id)
    return fresh(table)


def act(client, table, action):
    """Presses a button, and returns the refusal if there is one."""
    response = client.post(f"{table.get_absolute_url()}act/", {"do": action}, headers={"HX-Request": "true"})
    assert response.status_code == 200
    return unescape(strip_tags(response.text))


def shown(client, table, path=""):
    return unescape(client.get(table.get_absolute_url() + path, follow=True).text)


def arrive(table, name, wish=None, client=None):
    """A browser, new unless one is given, follows the invite link."""
    client = client or Client()
    client.answer = client.post(f"/join/{room_of(table).code}/", {"name": name} | ({"wish": wish} if wish else {}))
    return client


def add(client, table, name="", **form):
    """Adds someone on that device, and returns the refusal if there is one."""
    response = client.post(f"{table.get_absolute_url()}people/", {"name": name} | form)
    return "" if response.status_code == 302 else unescape(response.context["problem"])


def seat_named(table, name):
    return fresh(table).seats.get(name=name)


def member_named(table, name):
    return room_of(table).members.get(name=name)


def last_request(table):
    return room_of(table).requests.latest("id")


def go_away(table, *names, seconds=1):
    since = timezone.now() - timedelta(seconds=seconds)
    room_of(table).members.update(plays_since=F("plays_since") - timedelta(seconds=seconds))  # they came before that
    room_of(table).members.filter(name__in=names).update(here_until=since)
    sweep()


def wait(table, seconds):
    """As if whatever is being waited for had been asked that much earlier."""
    earlier, table = timedelta(seconds=seconds), fresh(table)
    if isinstance(table, Table):
        with changing_table(table.id) as locked:
            locked.asked_at -= earlier
    if isinstance(table, Room) or table.room_id:
        with changing_room(room_of(table).id) as room:
            room.waiting_since = room.waiting_since and room.waiting_since - earlier
    sweep()


def at_once(*jobs):
    """Runs each job in a thread of its own, all released together."""
    gate = Barrier(len(jobs))

    def run(job):
        gate.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
