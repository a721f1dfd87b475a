import pytest
from django.test import Client

from games import rules
from games.models import Player, Room, Table
from games.room.scene import Scene
from games.room.snapshot import of_room
from games.table.snapshot import TableSnapshot
from tests.sockets import open_socket
from tests.tables import (
    act,
    arrive,
    finish,
    fresh,
    last_request,
    member_named,
    room_of,
    shown,
    table_at,
)


def seating(table):
    if room_of(table).table:
        return [seat.name for seat in fresh(table).seated]
    return [member.name for member in of_room(room_of(table)).line_up]


def test_people_sit_in_the_order_they_joined_and_bots_fill_the_rest(lobby):
    act(lobby.ann, lobby.table, "size:5")
    act(lobby.ann, lobby.table, "level:sharp")
    act(lobby.ann, lobby.table, "start")
    table = fresh(lobby.table)
    assert seating(table) == ["Ann", "Bob", "Cat", "Duke", "Trixie"]
    assert [seat.level for seat in table.seated] == ["", "", "", "sharp", "sharp"]
    assert len(table.state.hands) == 5


def test_the_invitation_carries_an_address_that_phones_can_reach(lobby, monkeypatch):
    monkeypatch.setattr("games.web.addresses.home_address", lambda: "192.168.1.20")
    for host, reachable in [("localhost:8000", "192.168.1.20:8000"), ("[::1]", "192.168.1.20"), ("a.local", "a.local")]:
        html = lobby.ann.get(lobby.table.get_absolute_url(), headers={"Host": host}).text
        assert f'value="http://{reachable}/join/{lobby.code}/?key=' in html


def test_a_link_preview_takes_no_seat_and_the_tables_own_address_leads_to_the_invitation(lobby, client):
    assert "Your name" in shown(client, lobby.table)
    assert (len(seating(lobby.table)), Player.objects.count()) == (3, 3)


def test_a_name_is_remembered_shown_as_text_and_told_apart(lobby):
    act(lobby.ann, lobby.table, "size:6")
    arrive(lobby.table, "bob")
    arrive(lobby.table, "Duke")
    act(lobby.ann, lobby.table, "start")
    assert seating(lobby.table) == ["Ann", "Bob", "Cat", "bob 2", "Duke", "Trixie"]
    assert 'value="Bob"' in lobby.bob.get("/friends/").text

    client = Client()
    table = table_at(client.post("/friends/", {"name": '"><img src=x>', "seats": 3, "level": "easy"}).url)
    arrive(table, "<img src=x>")
    for action in ("lock:off", "start"):
        act(client, table, action)
        for path in ("/", table.get_absolute_url(), f"/tv/{table.code}/"):
            html = client.get(path).text
            assert ("&lt;img src=x&gt;" in html, "<img src=x>" in html) == (True, False)


def test_a_bad_name_is_explained_and_kept_in_the_form(lobby):
    html = arrive(lobby.table, "x" * 21).answer.text
    assert "up to 20 characters" in html
    assert "x" * 21 in html


def test_a_full_table_says_so_and_the_host_can_make_room(lobby):
    arrive(lobby.table, "Dan")
    assert "This table is full." in arrive(lobby.table, "Eve").answer.text
    arrive(lobby.table, "Eve", "next")
    act(lobby.ann, lobby.table, f"approve:{last_request(lobby.table).id}")
    assert (seating(lobby.table)[-1], fresh(lobby.table).size) == ("Eve", 5)


@pytest.mark.parametrize(("lock", "last"), [("off", "Eve"), ("on", "Dan")])
def test_a_new_seat_at_an_open_table_goes_to_whoever_asked_first(lobby, lock, last):
    arrive(lobby.table, "Dan")
    for name in ("Eve", "Fay"):
        arrive(lobby.table, name, "next")
    act(lobby.ann, lobby.table, f"lock:{lock}")
    act(lobby.ann, lobby.table, "size:5")
    assert (seating(lobby.table)[-1], fresh(lobby.table).size) == (last, 5)


def test_a_game_under_way_says_so_and_offers_to_watch(family):
    html = arrive(family.table, "Dan").answer.text
    assert "already under way" in html
    assert "Watch" in html


def test_the_host_reorders_and_stays_host(lobby):
    act(lobby.ann, lobby.table, f"up:{member_named(lobby.table, 'Bob').id}")
    assert seating(lobby.table) == ["Bob", "Ann", "Cat"]
    assert "Start game" in shown(lobby.ann, lobby.table)


def test_someone_removed_cannot_walk_back_in(lobby):
    act(lobby.ann, lobby.table, f"remove:{member_named(lobby.table, 'Bob').id}")
    for wish in ("", "watch", "next", f"person:{member_named(lobby.table, 'Cat').id}"):
        assert "removed you" in lobby.bob.post(f"/join/{lobby.code}/", {"name": "Rob", "wish": wish}).text
    assert lobby.bob.post(lobby.table.get_absolute_url() + "act/", {"do": "leave"}).status_code == 403
    assert "removed you" in shown(lobby.bob, lobby.table)
    assert seating(lobby.table) == ["Ann", "Cat"]


def test_a_lock_keeps_newcomers_out_until_it_is_lifted(lobby):
    act(lobby.ann, lobby.table, "lock:on")
    for wish in (None, "watch"):
        assert "locked" in arrive(lobby.table, "Dan", wish).answer.text
    act(lobby.ann, lobby.table, "lock:off")
    assert arrive(lobby.table, "Dan").answer.url == lobby.table.get_absolute_url()


@pytest.mark.parametrize(
    "action", ["size:3", "size:11", "size:x", "level:god", "timer:1", "up:0", "let_go::", "", "\0"]
)
def test_a_bad_action_is_explained_and_changes_nothing(lobby, action):
    arrive(lobby.table, "Dan")
    before = fresh(lobby.table).version
    assert act(lobby.ann, lobby.table, action)
    assert fresh(lobby.table).version == before


def test_the_tv_can_open_the_table_and_the_first_phone_is_host(client, db):
    assert "The first to join is the host" in client.post("/tv/", follow=True).text
    table = Room.objects.get()
    first, second = arrive(table, "Ann"), arrive(table, "Bob")
    assert ["Start game" in shown(phone, table) for phone in (first, second)] == [True, False]


def test_a_site_that_listens_only_on_this_machine_gives_out_no_other_address(site, lobby):
    with open_socket(site, lobby.table, lobby.ann) as socket:
        assert f'value="{site.url}/join/' in socket.recv(timeout=20)


def test_play_with_friends_remembers_the_last_set_up_and_the_browsers_speed(client, solo):
    act(client, solo, "speed:slow")
    chosen = {"name": "Ann", "seats": "5", "level": "sharp", "game": "palace", "palace_powers": "2:reset T:burn"}
    table = table_at(client.post("/friends/", chosen).url)
    form = client.get("/friends/").context["form"]
    assert {name: form[name].value() for name in chosen} == chosen
    act(client, table, "start")
    assert fresh(table).speed == "slow"


def test_no_template_is_handed_a_hand(family, client):
    def holds_cards(value):
        return isinstance(value, Table | Room | Scene | TableSnapshot | rules.State)

    here, door = family.table.get_absolute_url(), f"/join/{family.code}/"
    pages = [client.get(door), client.get(f"/tv/{family.code}/"), family.bob.get(here), family.bob.get("/")]
    finish(family.table)
    pages += [family.bob.get(path) for path in (here + "review/", here + "rules/", here + "log/", "/games/")]
    for page in pages:
        contexts = page.context if isinstance(page.context, list) else [page.context]
        assert [name for each in contexts for name, value in each.flatten().items() if holds_cards(value)] == []


def test_players_have_different_faces_however_many_have_come_and_gone(lobby):
    for number in range(9):
        act(arrive(lobby.table, f"Guest {number}"), lobby.table, "leave")
    act(lobby.ann, lobby.table, "size:10")
    for number in range(7):
        arrive(lobby.table, f"Cousin {number}")
    assert len({member.portrait for member in room_of(lobby.table).players}) == 10
