import json
from contextlib import ExitStack

import pytest
from django.db import transaction
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmarks.servers import Site, eventually
from games.models import Table
from tests.deals import week_of_deals
from tests.positions import position
from tests.sockets import open_socket, read_until
from tests.tables import fresh, open_solo, rig, send

MALFORMED = ["", "{", "[]", "null", '{"step": 0}', '{"step": 0, "move": "play", "cards": [[1]]}', "[" * 4000, b"\xff"]


def test_a_move_goes_in_and_the_real_worker_replies(site, client, solo):
    with open_socket(site, solo, client) as socket:
        read_until(socket, "Your turn: play Aces")
        socket.send(json.dumps({"step": 0, "move": "play", "cards": solo.state.hands[0][:1], "claim": "A"}))
        assert 'id="menu_switches"' not in read_until(socket, "You claimed one Ace")
        read_until(socket, "Let it go")


def test_a_page_whose_move_must_wait_is_told_to_hold_on(site, client, solo):
    with open_socket(site, solo, client) as socket:
        read_until(socket, "Your turn: play Aces")
        with transaction.atomic():  # which holds the database's lock
            socket.send(json.dumps({"step": 0, "move": "play", "cards": solo.state.hands[0][:1], "claim": "A"}))
            assert [socket.recv(timeout=20), socket.recv(timeout=20)] == ["pong 4", "pong 4"]
        read_until(socket, "You claimed one Ace")


def test_malformed_and_oversized_frames_change_nothing(site, client, solo):
    with open_socket(site, solo, client) as socket:
        socket.recv(timeout=20)
        for frame in MALFORMED:
            socket.send(frame)
            assert "could not be read" in socket.recv(timeout=20)
    padded = json.dumps({"step": 0, "move": "play", "cards": solo.state.hands[0][:1], "claim": "A"}) + " " * 4096
    for message in (padded, [padded[:3000], padded[3000:]]):
        with open_socket(site, solo, client) as socket:
            socket.recv(timeout=20)
            socket.send(message)
            with pytest.raises(ConnectionClosed):
                socket.recv(timeout=20)
    assert fresh(solo).state == solo.state


def test_strangers_other_origins_and_other_paths_are_turned_away(site, client, solo):
    origins = ["http://elsewhere.test", "http://127.0.0.1:1", "null", "http://["]
    for who, options in [(Client(), {}), (client, {"path": "other/"}), *((client, {"origin": o}) for o in origins)]:
        with pytest.raises(InvalidStatus, match=r"40[03]"), open_socket(site, solo, who, **options):
            pass


def test_a_change_whose_message_and_task_were_lost_still_arrives_and_is_answered(site, client, solo):
    # This process has its own broker, so the server hears nothing of what it does.
    with open_socket(site, solo, client) as socket:
        socket.recv(timeout=20)
        rig(solo, position("AS KS", "2C 5C", "3C", "4C"))
        read_until(socket, "King of spades")
        send(client, solo, "play", "AS")
        read_until(socket, "Duke claimed")


@pytest.mark.server
def test_one_table_that_cannot_be_read_does_not_stop_another_catching_up(transactional_db):
    week_of_deals()
    site, phones = Site().start(), [Client() for _ in range(6)]
    *broken, sound = tables = [open_solo(phone) for phone in phones]
    try:
        with ExitStack() as stack:
            sockets = [stack.enter_context(open_socket(site, *pair)) for pair in zip(tables, phones, strict=True)]
            assert all(socket.recv(timeout=20) for socket in sockets)
            Table.objects.filter(id__in=[table.id for table in broken]).update(state={"not": "a state"}, version=99)
            rig(sound, position("AS KS", "2C 5C", "3C", "4C"))
            read_until(sockets[-1], "King of spades")
            eventually(lambda: site.output().count("could not be brought up to date") >= len(broken))
    finally:
        site.kill()
