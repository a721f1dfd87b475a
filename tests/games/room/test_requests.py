"""Asking for a seat, and the lock. Ann is the host, and Duke is a bot."""

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus

from games.text.match_words import MATCH_WORDS
from tests.sockets import open_socket
from tests.tables import (
    act,
    arrive,
    finish,
    go_away,
    last_request,
    latest,
    member_named,
    room_of,
    seat_named,
    send,
    shown,
)


def claim_to_be(table, name):
    browser = arrive(table, "", f"person:{member_named(table, name).id}")
    return browser, f"approve:{last_request(table).id}"


def ask_for_seat(table, holder, name):
    browser = arrive(table, name, f"seat:{seat_named(table, holder).id}")
    return browser, f"approve:{last_request(table).id}"


def test_an_away_seat_moves_to_a_new_browser_when_the_host_approves_and_everyone_is_told(family):
    go_away(family.table, "Bob")
    new, approval = claim_to_be(family.table, "Bob")
    assert "of clubs" not in shown(new, family.table)
    assert act(family.cat, family.table, approval)
    assert act(family.ann, family.table, approval) == ""
    assert "2 of clubs" in shown(new, family.table)
    old = shown(family.bob, family.table)
    assert ("of clubs" in old, "Your seat has moved to another browser." in old) == (False, True)
    assert "Watching" not in shown(family.ann, family.table)
    for path in ("", "log/"):
        assert "Bob’s seat has moved to another browser." in shown(family.cat, family.table, path)


def test_a_seat_whose_holder_is_here_moves_only_if_they_agree(family):
    new, approval = claim_to_be(family.table, "Bob")
    assert "has to agree first" in act(family.ann, family.table, approval)
    act(family.bob, family.table, approval)
    assert "of clubs" not in shown(new, family.table)
    act(family.ann, family.table, approval)
    assert "2 of clubs" in shown(new, family.table)


def test_a_holder_can_say_no(family):
    new, approval = claim_to_be(family.table, "Bob")
    act(family.bob, family.table, approval.replace("approve", "refuse"))
    go_away(family.table, "Bob")
    assert act(family.ann, family.table, approval)
    assert "The answer was no" in shown(new, family.table)


def test_another_player_approves_for_the_hosts_seat_even_at_a_locked_table(family):
    act(family.ann, family.table, "lock:on")
    go_away(family.table, "Ann")
    new, approval = claim_to_be(family.table, "Ann")
    assert [act(phone, family.table, approval) for phone in (family.bob, family.cat)] == ["", ""]
    assert "Ace of spades" in shown(new, family.table)
    assert act(new, family.table, "lock:off") == ""


def test_rival_requests_each_show_a_word_that_the_host_can_match(family):
    go_away(family.table, "Bob")
    rivals = [claim_to_be(family.table, "Bob") for _ in range(2)]
    words = [[word for word in MATCH_WORDS.values() if str(word) in shown(new, family.table)] for new, _ in rivals]
    assert len({*words[0], *words[1]}) == 2
    assert all(str(word) in shown(family.ann, family.table) for [word] in words)
    act(family.ann, family.table, rivals[1][1])
    assert "already been answered" in act(family.ann, family.table, rivals[0][1])


def test_a_code_and_a_matching_name_show_no_hand(family):
    go_away(family.table, "Bob")
    assert "Your hand" not in shown(arrive(family.table, "Bob", "watch"), family.table)


def test_a_latecomer_watches_then_takes_a_bots_seat(family):
    dan, approval = ask_for_seat(family.table, "Duke", "Dan")
    assert "Waiting for Ann to say yes." in shown(dan, family.table)
    assert "do not have a seat" in send(dan, family.table, "play", "AS").text
    act(family.ann, family.table, approval)
    assert "Jack of hearts" in shown(dan, family.table)
    assert seat_named(family.table, "Dan").level == ""


def test_a_request_approved_after_the_game_is_for_the_next_one_and_wins_nothing(family):
    dan, approval = ask_for_seat(family.table, "Duke", "Dan")
    finish(family.table, winner=3)
    assert "Dan would like a seat in the next game." in shown(family.ann, family.table)
    act(family.ann, family.table, approval)
    assert "Duke wins!" in shown(dan, family.table)
    assert family.table.id not in dan.get("/games/").text
    act(family.ann, family.table, "again")
    assert "Your hand" in shown(dan, latest(family.table))


@pytest.mark.parametrize("wish", [None, "watch", "next"])
def test_a_latecomer_keeps_their_place_however_they_come_through_the_door_again(family, wish):
    dan = arrive(family.table, "Dan", "next")
    act(family.ann, family.table, f"approve:{last_request(family.table).id}")
    assert dan.get(f"/join/{family.code}/").url == family.table.get_absolute_url()
    arrive(family.table, "Dan", wish, client=dan)
    assert "You will play in the next game." in shown(dan, family.table)


def test_the_seat_of_someone_who_left_can_be_asked_for_or_taken_back(family):
    for phone in (family.bob, family.cat):
        act(phone, family.table, "leave")
    dan, approval = ask_for_seat(family.table, "Bob", "Dan")
    act(family.ann, family.table, approval)
    assert "2 of clubs" in shown(dan, family.table)
    assert "Take my seat back" in shown(family.cat, family.table)
    for phone in (family.bob, family.cat):
        arrive(family.table, "", "back", client=phone)
    assert ["Your hand" in shown(phone, family.table) for phone in (family.bob, family.cat)] == [False, True]


def test_nobody_who_has_held_a_seat_can_ask_for_a_second_one(family):
    act(family.bob, family.table, "leave")
    for wish in (f"seat:{seat_named(family.table, 'Duke').id}", f"person:{member_named(family.table, 'Cat').id}"):
        assert "cannot be asked for" in arrive(family.table, "Bob", wish, client=family.bob).answer.text


def test_a_game_that_everyone_has_left_can_be_taken_over(family):
    act(family.ann, family.table, "lock:on")
    for phone in (family.ann, family.bob, family.cat):
        act(phone, family.table, "leave")
    assert "Everyone has left this game." in shown(Client(), family.table)
    dan = arrive(family.table, "Dan", f"seat:{seat_named(family.table, 'Duke').id}")
    assert "Jack of hearts" in shown(dan, family.table)
    assert act(dan, family.table, "stop") == ""


def test_asking_for_a_seat_at_an_empty_table_says_why_nothing_happens(family):
    go_away(family.table, "Ann", "Bob", "Cat")
    assert "nobody is here" in shown(claim_to_be(family.table, "Ann")[0], family.table)


def test_at_a_locked_lobby_asking_and_being_refused_let_nobody_in(lobby):
    act(lobby.ann, lobby.table, "lock:on")
    go_away(lobby.table, "Bob")
    stranger, approval = claim_to_be(lobby.table, "Bob")
    assert stranger.get(lobby.table.get_absolute_url() + "poll/").status_code == 403
    act(lobby.ann, lobby.table, approval.replace("approve", "refuse"))
    for wish in (None, "watch", "back", "next"):
        arrive(lobby.table, "Eve", wish, client=stranger)
        assert stranger.get(lobby.table.get_absolute_url() + "poll/").status_code == 403
    act(lobby.ann, lobby.table, f"approve:{last_request(lobby.table).id}")
    assert "Waiting for Ann to start." in shown(stranger, lobby.table)


def test_a_lobby_unlocks_when_its_last_player_leaves(lobby):
    act(lobby.ann, lobby.table, "lock:on")
    for phone in (lobby.ann, lobby.bob, lobby.cat):
        act(phone, lobby.table, "leave")
    assert "Start game" in shown(arrive(lobby.table, "Dan"), lobby.table)


def test_a_lock_keeps_out_a_new_tv_until_it_is_approved(family):
    old, new, page = Client(), Client(), f"/tv/{family.code}/"
    old.get(page)
    act(family.ann, family.table, "lock:on")

    def sees(tv):
        return [tv.get(path).status_code == 200 for path in (page, family.table.get_absolute_url() + "tv/poll/")]

    assert (sees(old), sees(new), sees(family.bob)) == ([True] * 2, [False] * 2, [True] * 2)
    waiting = new.post(page, follow=True).text
    assert str(MATCH_WORDS[last_request(family.table).word]) in waiting
    assert "Aces" not in waiting
    act(family.ann, family.table, f"approve:{last_request(family.table).id}")
    assert sees(new) == [True] * 2
    assert new.get(family.table.get_absolute_url() + "poll/").status_code == 403


def test_a_locked_tables_tv_socket_needs_a_pass(site, family):
    old = Client()
    old.get(f"/tv/{family.code}/")
    act(family.ann, family.table, "lock:on")
    with open_socket(site, family.table, old, path="tv/socket/") as socket:
        assert "Aces" in socket.recv(timeout=20)
    with pytest.raises(InvalidStatus), open_socket(site, family.table, path="tv/socket/"):
        pass


def test_a_seat_that_was_moved_while_its_holder_was_away_comes_back_with_one_tap_and_stays(family):
    go_away(family.table, "Ann")
    impostor, approval = claim_to_be(family.table, "Ann")
    assert [act(phone, family.table, approval) for phone in (family.bob, family.cat)] == ["", ""]
    act(impostor, family.table, "lock:on")
    assert "Move my seat back here" in shown(family.ann, family.table)
    arrive(family.table, "", "undo", family.ann)
    assert "Ace of spades" in shown(family.ann, family.table)
    assert act(family.ann, family.table, "lock:off") == ""
    assert "no longer being kept" in arrive(family.table, "", "undo", impostor).answer.text
    assert "of spades" not in shown(impostor, family.table)


def test_a_move_that_the_holder_agreed_to_cannot_be_undone(family):
    _new, approval = claim_to_be(family.table, "Bob")
    act(family.bob, family.table, approval)
    act(family.ann, family.table, approval)
    assert "no longer being kept" in arrive(family.table, "", "undo", family.bob).answer.text


def test_a_bots_seat_needs_no_approval_once_every_player_has_gone_home(family):
    go_away(family.table, "Ann", "Bob", "Cat", seconds=7 * 3600)
    dan = arrive(family.table, "Dan", f"seat:{seat_named(family.table, 'Duke').id}")
    assert "4 of hearts" in shown(dan, family.table)


def test_someone_who_could_approve_their_own_request_is_not_left_waiting_for_themselves(family):
    dan = arrive(family.table, "Dan", "next")
    act(family.ann, family.table, f"approve:{last_request(family.table).id}")
    go_away(family.table, "Ann", "Bob", "Cat")
    arrive(family.table, "Dan", f"seat:{seat_named(family.table, 'Duke').id}", dan)
    assert "4 of hearts" in shown(dan, family.table)


def test_approving_gives_away_no_seat_whose_person_has_come_back(family):
    act(family.bob, family.table, "leave")
    dan, approval = ask_for_seat(family.table, "Bob", "Dan")
    arrive(family.table, "Bob", "watch", family.bob)
    assert "Dan would like a seat in the next game." in shown(family.ann, family.table)
    act(family.ann, family.table, approval)
    assert "2 of clubs" not in shown(dan, family.table)


def test_someone_whose_seat_was_taken_sees_no_second_hand_and_their_leaving_is_old_news(family):
    act(family.bob, family.table, "leave")
    _dan, approval = ask_for_seat(family.table, "Bob", "Dan")
    act(family.ann, family.table, approval)
    told = shown(family.cat, family.table)
    assert ("Dan has taken Bob’s seat." in told, "Bob left" in told) == (True, False)
    arrive(family.table, "Bob", f"seat:{seat_named(family.table, 'Duke').id}", family.bob)
    assert "already seen a hand" in family.bob.answer.text


def test_a_watcher_needs_approval_to_sit_down_at_a_locked_lobby(family):
    dan = arrive(family.table, "Dan", "watch")
    act(family.ann, family.table, "lock:on")
    act(family.ann, family.table, "stop")
    assert "The host has locked this table." in arrive(family.table, "Dan", client=dan).answer.text
    assert not member_named(family.table, "Dan").plays


def test_someone_who_was_removed_cannot_watch_a_locked_room_as_its_tv(family):
    tv = f"/tv/{room_of(family.table).code}/"
    assert family.bob.get(tv).status_code == 200
    act(family.ann, family.table, f"remove:{member_named(family.table, 'Bob').id}")
    act(family.ann, family.table, "lock:on")
    assert family.bob.get(tv).status_code == 403
