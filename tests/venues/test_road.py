import re

import pytest
from django.test import Client

from bots.strategies.venues import tells
from games.models import Room, Table
from games.text import gestures
from games.text.venues import VENUES
from tests.accounts.signing import sign_in, sign_up
from tests.forms import fill_in
from tests.positions import call, let_go, position
from tests.tables import act, finish, fresh, latest, let_bots_move, rig, send, shown, table_at
from tests.venues.playing import DEALT, DUKES_DECOY, DUKES_TELL, dukes_lie, lost, read_games, stands, start
from venues.models import Note, Progress

pytestmark = pytest.mark.django_db
TELL_IN_WORDS = gestures.sentence(DUKES_TELL, "Duke")


def cast(table):
    return [(seat.character, seat.level) for seat in table.seated if seat.character]


def notebook(client):
    return " ".join(client.get("/venues/1/notebook/").text.split())


def test_play_now_deals_at_the_furthest_open_venue_and_only_a_win_opens_the_next(client):
    first = start(client)
    assert cast(first) == [(character, "venue-1") for character in ("duke", "trixie", "monty")]
    assert client.post("/venues/2/").status_code == 409
    finish(first, winner=1)
    assert "Now open: Treehouse" in shown(client, finish(start(client)), "venue/")
    finish(start(client), winner=2)
    finish(start(client, "/venues/1/"))
    assert str(start(client).heading) == "Treehouse"
    assert "Venue 2 of 10: Treehouse." in client.get("/").text


def test_after_the_last_venue_play_now_stays_there(client):
    for _venue in VENUES:
        last = finish(start(client))
    assert "all ten venues" in shown(client, last, "venue/")
    assert "Next venue" not in shown(client, last)
    assert start(client).subject == "venue-10"


def test_trying_again_and_new_game_open_nothing(client):
    table = rig(start(client), *lost())
    finish(table_at(client.post(f"{table.get_absolute_url()}retry/", {"kept": 1}).url))
    own = table_at(client.post("/new/", {"opponents": ["sal"], "level": "venue-1", "venue": "venue-7"}).url)
    assert cast(finish(own)) == [("sal", "venue-7")]
    assert not Progress.objects.exists()


def test_play_again_leads_from_practice_back_to_the_road(client):
    table = rig(start(client), *lost())
    practice = finish(table_at(client.post(f"{table.get_absolute_url()}retry/", {"kept": 1}).url))
    assert str(practice.heading) == "Practice · Kitchen Table"
    for last in table, practice:
        sent_on = client.post(f"{last.get_absolute_url()}again/")
        assert (sent_on.status_code, sent_on.url) == (307, "/venues/1/")


def test_an_old_win_does_not_say_that_a_venue_has_just_opened(client):
    first = finish(start(client))
    finish(start(client))
    assert "Now open" not in shown(client, first, "venue/")


def test_a_lobby_seats_the_characters_as_at_a_venue_in_any_game_with_calls(lobby):
    assert act(lobby.ann, lobby.table, "venue:venue-4") == ""
    act(lobby.ann, lobby.table, "level:venue-1")
    assert all(said in shown(lobby.ann, lobby.table) for said in ("Night Train", "A bot with tells"))
    fill_in(lobby.ann, f"{lobby.table.get_absolute_url()}rules/", "^$", game="bluff")
    act(lobby.ann, lobby.table, "start")
    assert cast(latest(lobby.table)) == [("duke", "venue-4")]
    act(lobby.ann, latest(lobby.table), "stop")
    fill_in(lobby.ann, f"{latest(lobby.table).get_absolute_url()}rules/", "^$", game="palace")
    assert Room.objects.get().bot_level == "normal"


def test_a_gesture_is_shown_told_logged_reviewed_and_recorded(client):
    table = rig(start(client), DEALT, dukes_lie(DUKES_TELL))
    assert shown(client, table).count(f"duke.svg#{DUKES_TELL}") == 2
    assert all(TELL_IN_WORDS in shown(client, table, path) for path in ("", "log/"))
    rig(table, *lost())
    assert f"duke.svg#{DUKES_TELL}" in shown(client, table, "review/?at=1")
    record = client.get(f"{table.get_absolute_url()}record.json").json()
    assert [move.get("gesture") for move in record["moves"] if move["move"] == "play"] == [DUKES_TELL, None]
    assert record["players"][1]["bot"] == "venue-1"


def test_a_tell_and_a_decoy_differ_on_the_page_only_by_their_own_names(client):
    table, pages = start(client), set()
    for gesture in (DUKES_TELL, DUKES_DECOY):
        rig(table, DEALT, dukes_lie(gesture))
        parts = shown(client, table, "poll/").replace(gestures.sentence(gesture, "Duke"), "").replace(f"#{gesture}", "")
        pages.add(re.sub(r'data-mark="\w+">\d*', "", parts))
    assert len(pages) == 1


def test_a_person_cannot_gesture_and_the_characters_do(client):
    table = rig(start(client), position("AS 5S 9S", *(f"3{suit} 4{suit} 6{suit} 7{suit} 8{suit}" for suit in "CDH")))
    Table.objects.update(seed="a seed")
    send(client, table, "play", "AS", gesture="hat")
    let_bots_move(table)
    own, dukes = (row.move for row in fresh(table).moves.all() if row.move.kind == "play")
    assert (own.gesture, dukes.gesture in tells.GESTURES["duke"]) == ("", True)


def test_a_newcomer_is_shown_the_lie_that_their_hand_proves(client):
    table = rig(start(client), DEALT, dukes_lie(DUKES_TELL))
    assert "You hold three 2s, so Duke cannot have two 2s: there are only four." in shown(client, table)


def test_the_notebook_holds_only_what_was_turned_over_until_the_game_ends(client):
    table = rig(start(client), DEALT, *stands(dukes_lie(DUKES_TELL)))
    assert TELL_IN_WORDS not in notebook(client)
    rig(table, DEALT, dukes_lie(DUKES_TELL), call(0), let_go(2), let_go(3))
    assert f"{TELL_IN_WORDS}</b> Seen once. 1 was a lie." in notebook(client)
    rig(start(client), *lost())
    for _before_and_after_the_job in range(2):
        assert f"{TELL_IN_WORDS}</b> Seen 2 times. 2 were lies." in notebook(client)
        read_games()
    assert TELL_IN_WORDS not in notebook(Client())


def test_a_clue_is_offered_after_three_losses_running_and_no_sooner(client):
    after = [shown(client, rig(start(client), *lost()), "venue/") for _loss in range(3)]
    assert [TELL_IN_WORDS in page for page in after] == [False, False, True]
    assert ["Duke’s face gave away a lie that you let go." in page for page in after] == [True, True, False]
    finish(start(client))
    assert "clue" not in shown(client, rig(start(client, "/venues/1/"), *lost()), "venue/")


def test_the_hint_goes_by_the_real_odds_of_the_gesture(client):
    table, dealt = (
        start(client),
        position("9S 9H TS TH", *(f"3{suit} 4{suit} 6{suit} 7{suit} 8{suit}" for suit in "CDH"), turn=1, plays=1),
    )
    hints = [shown(client, rig(table, dealt, dukes_lie(gesture)), "hint/") for gesture in (DUKES_TELL, "")]
    assert ["Call Cheat!" in hint for hint in hints] == [True, False]
    assert "That takes Duke’s face into account." in hints[0]


def test_progress_is_merged_downloaded_and_deleted(client):
    sign_up(Client())
    rig(start(client), *lost())
    finish(start(client))
    read_games()
    sign_in(client)
    kept = client.get("/account/data.json").json()["venues"]
    assert (kept["won"], kept["notebook"][0]["with_a_lie"]) == (1, 1)
    fill_in(client, "/account/delete/")
    assert (Progress.objects.count(), Note.objects.count()) == (0, 0)


def test_the_record_shows_right_calls(client):
    dealt = position("2S 2H", "3C 4C 5C", "3D", "4H 7H", turn=1, plays=1)
    rig(start(client), dealt, dukes_lie(""), call(0), let_go(2), let_go(3), *lost()[5:])
    assert "right in 1 of 1 call: <b>100%</b>" in client.get("/record/").text
