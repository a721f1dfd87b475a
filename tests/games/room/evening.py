"""One room, and people who do things in it at random, each through a browser of their own."""

import re
from contextlib import contextmanager
from datetime import timedelta
from html import unescape

from django.db import transaction
from django.test import Client
from django.utils import timezone

from bots.tasks import take_turns
from games import rules
from games.models import Member, Request, Room, Table
from games.room import codes, presence, scene
from games.tasks import sweep
from games.web.cookies import PLAYER_COOKIE, keys_in, session_among
from games.web.players import player_id
from tests.forms import fill_in
from tests.positions import any_move
from tests.tables import send, table_at

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve")
ABSENCES = (20, 70, 6 * 60, 7 * 3600)  # seconds


class Browser(Client):
    """It raises the exception behind any 500."""

    def __init__(self, name):
        super().__init__()
        self.name, self.here, self.page = name, True, ""
        self.seen = []  # the place and value of every button that it has been shown
        self._players = {}

    @property
    def player(self):
        keys = keys_in({name: cookie.value for name, cookie in self.cookies.items()}, PLAYER_COOKIE)
        key = frozenset(keys)
        if key not in self._players:
            self._players[key] = player_id(session_among(keys))
        return self._players[key]


def buttons(page, name="do"):
    return [unescape(value) for value in re.findall(rf'name="{name}"\s+value="([^"]*)"', page)]


def device_of(seat):
    return seat.member.player_id if seat.member else None


def kind_of(button):
    return button.partition(":")[0]


class Evening:
    # How keen people are on each kind of button. Any other has 1.
    KEEN = {"approve": 30, "refuse": 8, "start": 10, "again": 8, "lobby": 8, "restore": 5, "lock": 4, "react": 0.1}
    KEEN |= {
        "cover": 8,
        "let_go": 8,
        "back": 5,
        "leave": 0.8,
        "remove": 2,
        "stop": 2,
        "timer": 0.4,
        "speed": 0.2,
        "level": 0.2,
        "helper": 0.3,
        "take_off": 2,
        "move_back": 8,
    }

    def __init__(self, rng, clock):
        self.rng, self.clock, self.story = rng, clock, []
        self.phones, self.tv = [Browser(name) for name in NAMES], Browser("TV")
        self.approved = set()  # the players who were told yes in the latest step
        self.open_room()

    def open_room(self):
        form = {"name": "Ann", "seats": self.rng.choice((3, 4)), "level": "easy"}
        self.room_id = table_at(self.phones[0].post("/friends/", form).url).id
        for phone in self.phones[1 : self.rng.randint(1, 3)]:
            phone.post(self.door, {"name": phone.name})

    @property
    def room(self):
        return Room.objects.get(id=self.room_id)

    @property
    def door(self):
        room = self.room
        return codes.invite_path(room.code, room.invite_key)

    @property
    def present(self):
        return [phone for phone in self.phones if phone.here]

    def step(self):
        steps = {self.press: 36, self.knock: 22, self.press_stale: 10, self.move: 5, self.play_on: 9, self.go_away: 5}
        steps |= {self.change_game: 4, self.delete_data: 3, self.new_tv: 3, self.linger: 3, self.share: 14}
        self.approved, phone = set(), self.rng.choice(self.phones)
        if not phone.here and (self.rng.random() < 0.5 or not self.present):
            self.come_back(phone)
        else:
            self.rng.choices(list(steps), steps.values())[0](self.rng.choice(self.present))
        self.wait(1)

    def tell(self, browser, what):
        self.story.append(f"{browser.name}: {what}")

    def wait(self, seconds, pinging=None):
        """Open pages keep pinging."""
        self.clock.shift(timedelta(seconds=seconds))
        here = Member.objects.filter(player__in=[phone.player for phone in pinging or self.present])
        if presence.still_here(here.values_list("id", flat=True)):
            # As the sweeps in between would have done. A bare jump of the clock looks like an outage.
            Table.objects.filter(phase=Table.Phase.PLAYING).update(reached_at=timezone.now())
        sweep()

    @contextmanager
    def what_if(self):
        """Whatever happens inside is undone, even the passing of time."""
        before = timezone.now()
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.clock.move_to(before, tick=False)

    def press(self, phone):
        room = self.room
        offered = [(one, button) for one in self.present for button in buttons(one.page)]
        if {kind_of(button) for _, button in offered} <= {"react", "leave"}:
            self.knock(phone)
        else:
            keenness = [self.KEEN.get(kind_of(button), 1) for _, button in offered]
            phone, button = self.rng.choices(offered, keenness)[0]
            for _ in range(self.rng.choice((1, 1, 1, 2))):
                self._send(phone, room.get_absolute_url(), button)

    def press_stale(self, phone):
        """A button that this browser, or another, was shown lately or long ago."""
        if seen := self.rng.choice((phone, self.rng.choice(self.phones))).seen[-self.rng.choice((15, 50, 1000)) :]:
            self._send(phone, *self.rng.choices(seen, [self.KEEN.get(kind_of(button), 1) for _, button in seen])[0])

    def _send(self, phone, place, button):
        room, (kind, _, detail) = self.room, button.partition(":")
        member, saying_yes_to = room.speaker_for(phone.player), None
        if kind in ("move_back", "take_off", "leave", "remove"):  # a seat that was lent may go back
            self.approved |= {one.moved_from_id for one in room.everyone} - {None}
        if member and member.is_player and kind in ("approve", "restore"):
            asking = room.requests.filter(status__in=Request.UNANSWERED) if kind == "approve" else room.members
            saying_yes_to = asking.filter(id=detail).values_list("player", flat=True).first()
        self.tell(phone, f"presses {button}")
        response = phone.post(f"{place}act/", {"do": button}, headers={"HX-Request": "true"})
        assert response.status_code in (200, 403, 404)
        if response.status_code == 200 and not response.text and saying_yes_to:
            self.approved.add(saying_yes_to)

    def knock(self, _phone):
        """Mostly someone without a seat, and mostly with a button that the door has now."""
        room = self.room
        seated = {member.player_id for member in room.players}
        phone = self.rng.choices(self.present, [1 if one.player in seated else 8 for one in self.present])[0]
        page = phone.get(f"{self.door}&ask").text
        wishes = buttons(page, "wish") + [""] * 6 * (">Join<" in page)
        if not wishes or self.rng.random() < 0.25:
            wishes = ["", "watch", "next", "back", "cancel", f"person:{self.rng.choice(room.everyone).id}"]
            wishes += [f"seat:{self.rng.choice(room.table.seated).id}"] if room.table else []
        has_nobody_to_ask = not seated or scene.of(room).is_host(room.speaker_for(phone.player))
        self.tell(phone, f"knocks with {(wish := self.rng.choice(wishes))!r}")
        assert phone.post(self.door, {"name": phone.name, "wish": wish}).status_code in (200, 302, 403)
        if has_nobody_to_ask:
            self.approved.add(phone.player)

    def share(self, phone):
        """Adds someone on their device, or asks for someone who is on another."""
        room, name = self.room, self.rng.choice(("Mia", "Sam", "Tom"))
        form = {"name": name} if self.rng.random() < 0.6 else {"person": self.rng.choice(room.everyone).id}
        self.tell(phone, f"adds {form}")
        speaker = room.speaker_for(phone.player)
        if speaker and (speaker.id == room.host_id or phone.player in {one.moved_from_id for one in room.everyone}):
            self.approved.add(phone.player)
        assert phone.post(f"{room.get_absolute_url()}people/", form).status_code in (200, 302, 403)

    def new_tv(self, _phone):
        self.tv = Browser("TV")
        self.tell(self.tv, "is switched on")
        self.tv.post(self.door.replace("/join/", "/tv/"))

    def move(self, phone):
        """Whoever it is, they try a move that is legal for one of the seats."""
        if table := self.room.table_in_play:
            self.tell(phone, "moves")
            self.send_move(phone, table, self.rng.choice(rules.awaited(table.state)))
            take_turns(table.id)

    def send_move(self, phone, table, seat, offered=None):
        move = any_move(rules.view(table.state, seat), self.rng, call_rate=0.05)
        if offered is None or move.kind in map(kind_of, offered):
            kind = move.kind if move.position is None else f"{move.kind}:{move.position}"
            assert send(phone, table, kind, " ".join(move.cards), claim=move.claim, seats=seat).status_code in (
                200,
                403,
            )

    def play_on(self, phone):
        """Until the game ends, or waits for someone who is away."""
        self.tell(phone, "plays on with everyone")
        before = None
        for _ in range(25):
            if not (table := self.room.table_in_play) or table.move_count == before:
                return
            before, phones = table.move_count, {one.player: one for one in self.present if one.player}
            for seat in (table.seated[number] for number in rules.awaited(table.state)):
                if not seat.level and device_of(seat) in phones:
                    self.send_move(phones[device_of(seat)], table, seat.number)
            take_turns(table.id)

    def change_game(self, phone):
        phone = next((one for one in self.present if "/rules/" in one.page), phone)
        game = self.rng.choice(list(rules.GAMES))
        form = {"game": game, f"{game}_play_on": self.rng.choice((True, False))}
        self.tell(phone, f"chooses {form}")
        assert phone.post(f"{self.room.get_absolute_url()}rules/", form).status_code in (200, 302, 403)

    def go_away(self, phone):
        phone.here = False
        self.tell(phone, "goes away")
        self.linger(phone)

    def linger(self, phone):
        self.tell(phone, f"lets {(seconds := self.rng.choice(ABSENCES))} seconds pass")
        self.wait(15)
        self.wait(seconds - 15)

    def come_back(self, phone):
        phone.here = True
        self.tell(phone, "comes back")
        phone.get(self.room.get_absolute_url())

    def delete_data(self, phone):
        if phone.player:
            self.tell(phone, "deletes their data")
            assert fill_in(phone, "/account/delete/").status_code == 200
            phone.cookies.clear()  # their session has ended
            if not Room.objects.filter(id=self.room_id).exists():
                self.open_room()
