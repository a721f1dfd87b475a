"""Whatever people do in a room, in whatever order, four things stay true.

For a longer run, name other seeds: ROOM_SEEDS=100-150 pytest tests/games/room/test_any_order.py
"""

import os
import re
import secrets
from random import Random

import pytest
from django.utils import timezone

from bots.tasks import take_turns
from games import rules
from games.models import Player, Table
from games.room import patience
from games.rules.cards import JOKER
from games.rules.events import Drew, Peeked
from games.table import dealing, history
from games.text import words
from tests.games.room.evening import Browser, Evening, buttons, device_of, kind_of
from tests.tables import act

FIRST_SEED, LAST_SEED = map(int, os.environ.get("ROOM_SEEDS", "3-5").split("-"))
LATER_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(FIRST_SEED + 1, LAST_SEED + 1)]
STEPS = 70
WAYS_ON = ("start", "again", "lobby", "let_go", "cover", "back", "ready", "stop_sharing")


class Referee:
    """Keeps its own account of what has been settled, and of who has been let in or given which seat."""

    def __init__(self, evening):
        self.evening, self.room_id, self.checked = evening, None, None
        self.finished, self.holders, self.tvs = {}, {}, set()

    def check(self):
        evening, room = self.evening, self.evening.room
        if room.id != self.room_id:  # the last one went with the data of its last person
            self.room_id, self.was_locked, self.inside, self.finished = room.id, False, set(), {}
        self.finished_games_never_change(room)
        self.a_lock_admits_no_new_person(room)
        tv_page = self.a_lock_admits_no_new_tv(room)
        now = (room.id, room.version, room.table and room.table.version, len(evening.present))
        if now != self.checked:  # a refusal leaves the rest as it was
            self.checked = now
            self.look_at_every_phone(room)
            self.no_hand_reaches_the_wrong_browser(room, tv_page)
            with evening.what_if():
                self.someone_present_can_move_things_on()

    def look_at_every_phone(self, room):
        place = room.get_absolute_url()
        with self.evening.what_if():  # or looking would bring back those who are away
            for phone in self.evening.phones:
                phone.page = phone.get(place, follow=True).text
                assert ("At the table" in phone.page) == (phone.player in self.inside), phone.name
                if phone.here:
                    phone.seen += [(place, one) for one in buttons(phone.page) if (place, one) not in phone.seen]

    def finished_games_never_change(self, room):
        tables = {table.id: table for table in room.tables.exclude(phase=Table.Phase.PLAYING).prefetch_related("seats")}
        assert self.finished.keys() <= tables.keys(), "a finished game has gone"
        living = set(Player.objects.values_list("id", flat=True))
        for table in tables.values():
            facts = (table.phase, table.deal, table.state, table.created_at, table.active_at)
            facts += (list(table.moves.values_list("id", "by_computer")),)
            facts += ([(seat.place, seat.won, seat.member_id, seat.character, seat.level) for seat in table.seated],)
            people = [(seat.player_id, seat.name) for seat in table.seated]
            settled, first_people = self.finished.setdefault(table.id, (facts, people))
            assert facts == settled, "a finished game has changed"
            for seat, (player, name) in zip(table.seated, first_people, strict=True):
                # Someone who played on another's device may since have taken the game to their own.
                assert seat.player_id == (player if player in living else None) or not player, "Past games have changed"
                if seat.name != name:
                    has_deleted = (player and player not in living) or (seat.member and not seat.member.name)
                    assert (seat.name, bool(has_deleted)) == (f"A player {seat.number + 1}", True)

    def a_lock_admits_no_new_person(self, room):
        inside = {member.player_id for member in room.everyone if member.is_in}
        if self.was_locked:
            assert inside - self.inside <= self.evening.approved, "someone got past the lock"
        self.inside, self.was_locked = inside, room.locked

    def a_lock_admits_no_new_tv(self, room):
        tv = self.evening.tv
        page = tv.get(self.evening.door.replace("/join/", "/tv/")).text
        poll = tv.get(f"{room.get_absolute_url()}tv/poll/")
        if not room.locked or tv.player in self.evening.approved:
            self.tvs.add((room.tv_pass, tv))
        is_shown = {room.address in page, poll.status_code == 200}
        assert is_shown == {(room.tv_pass, tv) in self.tvs}, "a TV got past the lock, or was wrongly kept out"
        return page + poll.text

    def no_hand_reaches_the_wrong_browser(self, room, tv_page):
        if not (table := room.table_in_play):
            return
        holders = self.holders.setdefault(table.id, list(map(device_of, table.seated)))
        for seat in table.seated:
            if device_of(seat) not in (None, holders[seat.number]):
                assert device_of(seat) in self.evening.approved, "a seat changed hands with nobody's approval"
                holders[seat.number] = device_of(seat)
        events = [event for event in history.events_of(table) if not isinstance(event, Drew | Peeked)]
        been_out = set(re.findall(r"'(\w\w)'", repr(events)))
        pages = [(phone.name, phone.player, phone.page) for phone in self.evening.phones] + [("TV", None, tv_page)]
        for name, player, page in pages:
            theirs = [seat for seat in table.seated if player and device_of(seat) == player and seat.member.is_in]
            own = [seat.number for seat in theirs]
            assert sum(not seat.member.added for seat in theirs) <= 1, f"{name} holds two hands"
            assert len(own) < 2 or all(seat.shared for seat in theirs)
            if any(
                seat.shared for seat in theirs
            ):  # behind the curtain, there are only the face-up cards of someone who is to play them
                own = [turn for turn in own if turn == table.state.turn and 'id="whose" data-mark="0"' not in page]
                assert not any(table.state.hands[number] for number in own), f"{name} has no curtain"
            held = [table.state.hands[number] or (table.state.up or [()] * len(holders))[number] for number in own]
            assert set(buttons(re.sub(r' id="c\w\w(-twin)?"', "", page), "cards")) == {
                card for one in held for card in one
            }
            others = [card for number, hand in enumerate(table.state.hands) if number not in own for card in hand]
            hidden = {*others, *table.state.stock, *(card for down in table.state.down for card in down)} - been_out
            hidden -= {card for one in (*held, *table.state.up) for card in one}  # whose twins have the same name
            leaked = [card for card in hidden if card[0] != JOKER and words.card_name(card) in page]
            assert not leaked, f"{name} is shown {leaked}"

    def someone_present_can_move_things_on(self):
        """Any one player can, with no help. Once all the players have left, so can a newcomer."""
        evening, room = self.evening, self.evening.room
        playing = {member.player_id for member in room.players}
        phones = [phone for phone in evening.present if phone.player in playing]
        if not playing:
            phones = [self.newcomer(room)]
        if not phones:
            return
        before, alone = self.progress(), evening.rng.choice(phones)
        pinging = evening.rng.choice((None, [alone]))  # the rest may be here and idle, or may go away
        for _ in range(3):  # they may first have to say that they are ready, or to cover a seat
            evening.wait(patience.FOR_THE_HOST_IN_A_LOBBY.seconds + 1, pinging)
            take_turns(room.address)
            if self.progress() == before:
                self.try_what_is_offered(alone)
                take_turns(room.address)
            if self.progress() != before:
                return
        pytest.fail(f"{alone.name} is here, and cannot move things on")

    def newcomer(self, room):
        phone = Browser("Zoe")
        seats = [wish for wish in buttons(phone.get(self.evening.door).text, "wish") if kind_of(wish) == "seat"]
        phone.post(self.evening.door, {"name": phone.name, "wish": seats[0] if room.table_in_play else ""})
        return phone

    def try_what_is_offered(self, phone):
        room = self.evening.room
        page = phone.get(f"{room.get_absolute_url()}poll/").text
        table = room.table_in_play
        asked = [table.seated[number] for number in rules.awaited(table.state)] if table else []
        seat = next((one.number for one in asked if device_of(one) == phone.player and not one.level), None)
        if f'data-lifts="{seat}"' in page:
            page += phone.get(f"{room.get_absolute_url()}hand/{seat}/").text
        if (moves := buttons(page, "move")) and seat is not None:
            self.evening.send_move(phone, table, seat, moves)
        elif ways := [button for button in buttons(page) if kind_of(button) in WAYS_ON]:
            assert act(phone, room, ways[0]) == "", f"{phone.name} is offered {ways[0]}, which is refused"

    def progress(self):
        room = self.evening.room
        return room.address, room.table and room.table.move_count


@pytest.mark.parametrize("seed", [FIRST_SEED, *LATER_SEEDS])
def test_a_room_holds_together_in_any_order(db, seed, monkeypatch, time_machine):
    rng = Random(seed)

    def short_deal(game, options, seats):
        """So that games end."""
        each = 2 if game == "cheat" else rules.GAMES[game].cards_each(options)
        return rules.deal(game, rules.shuffle(game, seats, options, rng)[: each * seats], seats, options)

    monkeypatch.setattr(dealing, "shuffled", short_deal)
    monkeypatch.setattr(secrets, "token_hex", lambda size: rng.randbytes(size).hex())  # the bots' choices
    time_machine.move_to(timezone.now(), tick=False)
    evening = Evening(rng, time_machine)
    referee = Referee(evening)
    try:
        referee.check()
        for _ in range(STEPS):
            evening.step()
            referee.check()
    finally:
        print(*evening.story, sep="\n")  # shown if it fails
