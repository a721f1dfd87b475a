"""One guest's word, and the way back. Ann is the host, and Bob would like to see her cards."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.forms import fill_in
from tests.games.room.test_requests import ask_for_seat, claim_to_be
from tests.tables import act, arrive, finish, go_away, latest, member_named, room_of, seat_named, shown


def moved_on_bobs_word(lobby):
    go_away(lobby.table, "Ann", "Cat")
    new, approval = claim_to_be(lobby.table, "Ann")
    assert act(lobby.bob, lobby.table, approval) == ""
    return new


def age_the_move(table, **ago):
    room_of(table).members.exclude(moved_at=None).update(moved_at=timezone.now() - timedelta(**ago))


@pytest.mark.parametrize("seconds", [11, 600])
def test_one_guest_cannot_hand_over_cards_that_he_plays_against_even_as_a_stand_in(family, seconds):
    go_away(family.table, "Ann", seconds=seconds)
    new, approval = claim_to_be(family.table, "Ann")
    for _twice in range(2):
        assert act(family.bob, family.table, approval) == ""
    assert "One player has said yes." in shown(new, family.table)
    assert "cannot hand over Ann’s cards" in shown(family.cat, family.table)
    assert "Ace of spades" in shown(family.ann, family.table)


def test_a_guests_second_browser_is_no_second_player(family):
    go_away(family.table, "Ann")
    puppet, approval = ask_for_seat(family.table, "Duke", "Dan")
    act(family.bob, family.table, approval)
    new, approval = claim_to_be(family.table, "Ann")
    for phone in (puppet, family.bob, puppet):
        act(phone, family.table, approval)
    assert "of spades" not in shown(new, family.table)
    act(family.cat, family.table, approval)
    assert "Ace of spades" in shown(new, family.table)


def test_a_stand_in_cannot_remove_someone_and_hand_their_cards_on(family):
    go_away(family.table, "Ann", seconds=600)
    assert act(family.bob, family.table, f"remove:{member_named(family.table, 'Cat').id}") == ""
    puppet, approval = ask_for_seat(family.table, "Cat", "Dan")
    act(family.bob, family.table, approval)
    assert "of diamonds" not in shown(puppet, family.table)


def test_with_one_guest_to_vouch_a_dead_phones_owner_is_back_for_the_next_game(family):
    act(family.cat, family.table, "leave")
    go_away(family.table, "Ann")
    new, approval = claim_to_be(family.table, "Ann")
    act(family.bob, family.table, approval)
    finish(family.table)
    assert act(family.bob, family.table, "again") == ""
    assert "Your hand" in shown(new, latest(family.table))
    assert member_named(family.table, "Ann").seats.filter(won=True).count() == 1


def test_the_hosts_role_does_not_move_on_one_guests_word(lobby):
    new, hand_over = moved_on_bobs_word(lobby), f"host:{member_named(lobby.table, 'Bob').id}"
    assert "come back five minutes after" in shown(new, lobby.table)
    assert "Only the host" in act(new, lobby.table, "lock:on")
    age_the_move(lobby.table, minutes=6)
    assert act(new, lobby.table, "lock:on") == ""
    assert "cannot be handed on yet" in act(new, lobby.table, hand_over)
    age_the_move(lobby.table, hours=7)
    assert "Move my seat back here" not in shown(lobby.ann, lobby.table)
    assert act(new, lobby.table, hand_over) == ""


@pytest.mark.parametrize("trick", ["deal", "leave", "delete", "move again"])
def test_nothing_that_the_new_browser_does_shuts_the_old_one_out(lobby, trick):
    new = moved_on_bobs_word(lobby)
    if trick == "delete":
        fill_in(new, "/account/delete/", "")
    elif trick == "move again":
        approval = claim_to_be(lobby.table, "Ann")[1]
        assert [act(phone, lobby.table, approval) for phone in (new, lobby.bob)] == ["", ""]
    else:
        assert act(new, lobby.table, {"deal": "start"}.get(trick, trick)) == ""
    arrive(lobby.table, "", "undo", lobby.ann)
    assert act(lobby.ann, lobby.table, f"host:{member_named(lobby.table, 'Cat').id}") == ""


def test_a_borrowed_phone_cannot_take_the_seat_in_a_later_game(family):
    go_away(family.table, "Bob")
    own_phone, approval = claim_to_be(family.table, "Bob")
    act(family.ann, family.table, approval)
    assert "Move my seat back here" in shown(family.bob, family.table)
    finish(family.table)
    act(family.ann, family.table, "again")
    assert "no longer being kept" in arrive(family.table, "", "undo", family.bob).answer.text
    assert "Your hand" in shown(own_phone, latest(family.table))


def test_after_a_move_on_trust_a_later_games_hand_is_not_taken_from_someone_playing_it(lobby):
    new = moved_on_bobs_word(lobby)
    act(new, lobby.table, "start")
    act(new, finish(lobby.table), "again")
    arrive(lobby.table, "", "undo", lobby.ann)
    assert "It comes back here when this game ends." in shown(lobby.ann, lobby.table)
    assert "Your hand" in shown(new, latest(lobby.table))
    act(new, finish(latest(lobby.table)), "again")
    assert ["Your hand" in shown(phone, latest(lobby.table)) for phone in (lobby.ann, new)] == [True, False]


def test_in_a_lobby_a_second_player_who_is_here_is_asked_too_and_then_the_move_is_settled_by_the_deal(lobby):
    go_away(lobby.table, "Ann")
    new, approval = claim_to_be(lobby.table, "Ann")
    act(lobby.bob, lobby.table, approval)
    assert "Waiting for Cat to say so too." in shown(new, lobby.table)
    act(lobby.cat, lobby.table, approval)
    assert [act(new, lobby.table, action) for action in ("lock:on", "start")] == ["", ""]
    assert "no longer being kept" in arrive(lobby.table, "", "undo", lobby.ann).answer.text


def test_the_old_phone_is_offered_its_seat_wherever_it_wakes_even_after_the_link_is_replaced(family):
    finish(family.table)
    new = moved_on_bobs_word(family)
    act(new, family.table, "again")
    age_the_move(family.table, minutes=6)
    assert act(new, latest(family.table), f"invitation:{room_of(family.table).invite_key}") == ""
    assert "Move my seat back here" in shown(family.ann, family.table)
    assert latest(family.table).id in family.ann.get("/").text


def test_leaving_on_the_new_phone_does_not_leave_the_table_waiting_for_the_dead_one(lobby):
    new = moved_on_bobs_word(lobby)
    act(new, lobby.table, "start")
    act(new, lobby.table, "leave")
    assert seat_named(lobby.table, "Ann").is_covered
    assert act(lobby.bob, lobby.table, "stop") == act(lobby.bob, latest(lobby.table), "start") == ""
    assert "Ann" not in [seat.name for seat in latest(lobby.table).seated]
