import re
from datetime import datetime, time

import pytest
from django.test import Client
from icalendar import Calendar

from daily import days, history, scores, standings
from daily.scores import LOST
from games.rules import Options
from games.rules.events import Called, Played, Stood, WentOut
from tests.deals import HOPELESS, QUICK, make_deal, play_out, scored, start
from tests.forms import fill_in

pytestmark = pytest.mark.django_db


def test_winners_rank_by_plays_then_the_rest_by_cards_left_and_ties_share():
    deal, results = make_deal(), [8, 11, 11, 40, LOST + 1, LOST + 1, LOST + 9]
    for score in (*results, None):
        scored(deal, score)
    scored(deal, 7, struck=True)
    scored(deal, None, counted=False)
    everyone = standings.of_deals([deal.id])[deal.id]
    assert [everyone.rank(score) for score in results] == [1, 2, 2, 4, 5, 5, 7]
    assert [everyone.beaten_percent(score) for score in results] == [100, 66, 66, 50, 16, 16, 0]
    assert (everyone.started, everyone.finished, everyone.win_percent, everyone.median_plays) == (8, 7, 57, 11)
    bars = [bar for side in everyone.chart(deal.par, 11).values() for bar in side]
    assert sum(bar.count for bar in bars) == 7
    assert [bar.label for bar in bars if bar.yours] == ["8–12"]


def test_a_score_and_its_strip_come_from_the_players_own_plays():
    lie, truth = Played(0, 1, "A", ("7H",)), Played(0, 1, "7", ("7H",))
    caught = Called(0, 1, "A", ("7H",), True, 1, ("7H",))
    outcome = scores.outcome(Options(), 2, [lie, caught, Played(1, 1, "2", ("3C",)), lie, Stood(0), truth, WentOut(0)])
    assert (outcome.score, outcome.strip) == (3, "🟩🟨🟥")


def test_the_only_player_so_far_gets_a_result_that_reads_well(client):
    make_deal(cards=QUICK)
    play_out(client, start(client))
    html = client.get("/daily/").text
    for expected in ("10 under par (11)", "Nobody else has finished", "1 day<", "🟩\nhttp://testserver/daily/"):
        assert expected in html
    for comparison in ("of the other players", "1st", "How everyone did", 'class="chart'):
        assert comparison not in html


def test_cards_left_are_not_compared_with_par_which_counts_plays(client):
    make_deal(cards=HOPELESS)
    play_out(client, start(client))
    shared = re.search(r'id="share".*?>(.*?)</textarea>', client.get("/daily/").text, re.DOTALL)[1]
    assert shared == "Cheat Table Daily #100\n2 cards left\n🟩\nhttp://testserver/daily/"


def test_the_reminder_is_a_daily_alarm_by_the_phones_own_clock(client):
    answer = client.get("/daily/reminder.ics?at=7:30")
    [event] = Calendar.from_ical(answer.content).events
    assert answer["Content-Type"].startswith("text/calendar")
    assert (event.start, event["rrule"]["freq"]) == (datetime.combine(days.today(), time(7, 30)), ["DAILY"])
    assert (event["url"], event.subcomponents[0]["action"]) == ("http://testserver/daily/", "DISPLAY")
    assert "such as 18:00" in client.get("/daily/reminder.ics?at=teatime").text


def test_a_result_counts_for_others_at_once_under_a_name_only_if_one_is_given(client):
    deal, ann = make_deal(cards=QUICK), Client()
    ann.post("/friends/", {"name": "Private Ann", "seats": 4, "level": "easy"})
    scored(deal, 9)
    play_out(ann, start(ann))
    html = client.get("/daily/").text
    assert ("Out in 1 play<" in html, "Private Ann" in html) == (True, False)
    assert "up to 20" in fill_in(ann, "/daily/", "name/", name="x" * 21).text
    fill_in(ann, "/daily/", "name/", name=" <Ann> ")
    assert "&lt;Ann&gt;" in client.get("/daily/").text
    assert re.search(r"1st of 2\.</b>\s+You beat 100% of", ann.get("/daily/").text)


def test_a_changed_name_carries_to_a_deal_already_begun(client, time_machine):
    make_deal(cards=QUICK)
    make_deal(days.today() + days.DAY, cards=QUICK)
    play_out(client, start(client))
    time_machine.move_to(days.start_of(days.today() + days.DAY))
    second = start(client)
    fill_in(client, "/daily/100/", "name/", name="Annie")
    play_out(client, second)
    assert "Annie" in Client().get("/daily/").text


@pytest.mark.parametrize(("ago", "length"), [([], 0), ([0, 1, 2, 4], 3), ([1, 2], 2), ([2, 3], 0)])
def test_a_streak_runs_up_to_today_or_yesterday(ago, length):
    assert history.streak({days.today() - number * days.DAY for number in ago}) == length


def test_giving_up_never_outranks_finishing():
    play, call = Played(0, 1, "A", ("7H",)), Called(0, 1, "A", ("7H",), True, 11, ())
    gave_up, played_on = (scores.outcome(Options(), 2, events).score for events in ([play], [play, call, WentOut(1)]))
    assert played_on < gave_up
    assert [scores.in_words(score) for score in (played_on, gave_up)] == ["12 cards left", "Unfinished, 1 card left"]
    deal = make_deal()
    scored(deal, gave_up, finished=False)
    assert list(standings.of_deals([deal.id])[deal.id].chart(deal.par)) == ["Unfinished: cards left"]
