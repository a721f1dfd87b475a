"""What a browser's games become when it signs in."""

import time

import pytest
from django.test import Client

from daily import scores
from daily.models import Attempt
from games.models import Player, Table
from tests.accounts.signing import sign_in, sign_up
from tests.deals import HOPELESS, QUICK, make_deal, play_out, start
from tests.forms import submit
from tests.tables import act, fresh, let_bots_move, member_named, open_solo, send, shown

pytestmark = pytest.mark.django_db


def test_signing_up_keeps_this_browsers_games_and_signing_in_merges_anothers(client, solo):
    assert "cannot be recovered" in client.get("/account/sign-up/").text
    sign_up(client)
    other = Client()
    second = open_solo(other)
    sign_in(other, " Ann ")
    for browser in (client, other):
        assert all("Your hand" in shown(browser, table) for table in (solo, second))
    assert Player.objects.count() == 1


@pytest.mark.parametrize("account_played_first", [True, False])
def test_of_two_tries_at_one_deal_the_earlier_counts(client, account_played_first):
    make_deal(cards=QUICK)
    sign_up(client)
    other = Client()
    order = (client, other) if account_played_first else (other, client)
    earlier, later = (play_out(browser, start(browser)) for browser in order)
    client.get("/daily/")
    submit(other, sign_in(other))
    tries = {attempt.table: (attempt.counted, attempt.score) for attempt in Attempt.objects.all()}
    assert tries == {earlier: (True, 1), later: (False, None)}
    assert "Practice" in shown(client, later)


def test_one_account_in_two_seats_keeps_one_and_the_game_goes_on(family):
    sign_up(family.ann)
    asked = sign_in(family.bob)
    assert "both have a seat" in asked.text
    submit(family.bob, asked)
    html = shown(family.bob, family.table)
    assert ("Ace of spades" in html, "2 of clubs" in html) == (True, False)
    assert fresh(family.table).seated[1].level == "normal"


def test_signing_in_is_no_way_back_in_after_being_removed(lobby):
    sign_up(Client())
    act(lobby.ann, lobby.table, f"remove:{member_named(lobby.table, 'Bob').id}")
    sign_in(lobby.bob)
    assert "removed you" in shown(lobby.bob, lobby.table)


def counted():
    return list(Attempt.objects.filter(counted=True).values_list("table", "score"))


def test_an_untouched_try_gives_way_to_a_win_and_the_sign_in_says_so_first(client):
    make_deal(cards=QUICK)
    tablet = Client()
    untouched = start(tablet)
    sign_up(client)
    won = play_out(client, start(client))
    asked = sign_in(tablet)
    assert "Your account’s try is the one that counts (Out in 1 play)." in asked.text
    assert (len(counted()), "Sign out" in tablet.get("/account/").text) == (2, False), "they can still back out"
    submit(tablet, asked)
    play_out(tablet, untouched)
    tablet.get("/daily/")
    assert counted() == [(won.id, 1)]
    assert "1 of 1 games won" in tablet.get("/record/").text


def test_an_earlier_try_that_was_begun_cannot_be_played_on_with_what_the_later_one_showed(client):
    make_deal(cards=HOPELESS)
    tablet = Client()
    begun = start(tablet)
    send(tablet, begun, "play", "AS")
    sign_up(client)
    play_out(client, start(client))
    asked = sign_in(tablet)
    assert "scored as unfinished" in asked.text
    assert "leaves the standings and your record" in asked.text
    submit(tablet, asked)
    assert "Practice" in shown(tablet, begun)
    let_bots_move(begun)
    send(tablet, begun, "call")
    assert "2 cards left" in tablet.get("/daily/").text
    assert counted() == [(begun.id, scores.UNFINISHED + 2)]


def test_a_confirmation_covers_only_what_it_said_and_only_in_that_browser_for_a_while(client, time_machine):
    make_deal(cards=QUICK)
    tablet = Client()
    table = start(tablet)
    sign_up(client)
    start(client)
    asked = sign_in(tablet)
    assert "not signed in" in submit(Client(), asked).text
    play_out(tablet, table)
    again = submit(tablet, asked)
    assert "Out in 1 play" in again.text
    time_machine.move_to(time.time() + 601)
    assert "not signed in" in submit(tablet, again).text


def test_an_untouched_try_does_not_stay_as_a_rehearsal_for_the_one_that_counts(client):
    make_deal()
    sign_up(client)
    tablet = Client()
    first, _ = start(client), start(tablet)
    submit(tablet, sign_in(tablet))
    assert list(Table.objects.all()) == [first]
    assert start(tablet) == first
