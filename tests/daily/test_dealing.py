import os
import struct
import threading
import time
import zoneinfo
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from benchmarks.servers import Site, eventually
from daily import days, dealing, screening
from daily.models import Deal, Roll
from games.rules.cards import DECK
from tests.deals import make_deal

pytestmark = pytest.mark.django_db


@pytest.fixture
def unscreened(monkeypatch):
    def fields(*args):
        return {"cards": screening.shuffled(4), "seed": "s", "opponents": [], "par": 9, "predicted_win_rate": 0.5}

    monkeypatch.setattr(dealing, "_screened", fields)


def test_after_a_missed_midnight_the_first_visit_finds_a_screened_deal(client):
    old = make_deal(days.today() - 20 * days.DAY)
    assert f"Daily Deal #{old.number + 20}" in client.get("/daily/").text
    deal = Deal.objects.get(day=days.today())
    assert 0.25 <= deal.predicted_win_rate <= 0.70
    assert [level for _, level in deal.opponents] == ["normal", "normal", "sharp"]
    assert sorted(card for hand in deal.cards.hands for card in hand) == sorted(DECK)
    again = screening.simulate(deal.cards, dealing.USUAL_LEVELS, deal.seed)
    assert (again.win_rate, again.par) == (deal.predicted_win_rate, deal.par)


@pytest.mark.slow
@pytest.mark.server
def test_a_site_has_todays_screened_deal_by_the_time_it_answers(transactional_db):
    site = Site().start()
    try:
        assert 0.25 <= Deal.objects.get(day=days.today()).predicted_win_rate <= 0.70
    finally:
        site.kill()


def test_start_up_does_not_wait_for_ever_for_todays_deal(monkeypatch):
    stuck, made = threading.Event(), []
    monkeypatch.setattr(dealing, "LONGEST_WAIT_S", 0)
    monkeypatch.setattr(dealing, "deal_for", lambda day: made.append(stuck.wait(10)))
    with dealing.making_todays():
        pass
    assert not made
    stuck.set()


def test_the_cards_do_not_follow_from_the_date():
    dealt = []
    for _ in range(2):
        deal = dealing.deal_for(date(2030, 1, 1))
        dealt.append((deal.cards, deal.seed))
        deal.delete()
    assert all(first != second for first, second in zip(*dealt, strict=True))


def test_the_roll_keeps_a_week_ready_and_is_safe_to_run_twice(unscreened):
    dealing.roll()
    first = list(Deal.objects.values_list("number", "day", "cards"))
    dealing.roll()
    assert list(Deal.objects.values_list("number", "day", "cards")) == first
    assert [deal[:2] for deal in reversed(first)] == [
        (1 + ahead, days.today() + ahead * days.DAY) for ahead in range(8)
    ]


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/London", date(2027, 3, 28), 23),
        ("Europe/London", date(2027, 10, 31), 25),
        ("Pacific/Auckland", date(2027, 4, 4), 25),
        ("Pacific/Auckland", date(2027, 9, 26), 23),
        ("America/Santiago", date(2027, 9, 5), 23),  # midnight itself is skipped
    ],
)
def test_no_day_repeats_or_is_skipped_when_the_clocks_change(settings, time_machine, unscreened, zone, day, hours):
    settings.TIME_ZONE = zone
    numbers, start = [], datetime(day.year, day.month, day.day, 0, 30, tzinfo=UTC) - 2 * days.DAY
    for hour in range(5 * 24):
        time_machine.move_to(start + timedelta(hours=hour))
        numbers.append(dealing.deal_for(days.today()).number)
    assert {later - earlier for earlier, later in pairwise(numbers)} == {0, 1}
    assert numbers.count(Deal.objects.get(day=day).number) == hours
    for changing in (day - days.DAY, day):
        assert days.close_of(changing) - days.start_of(changing + days.DAY) == timedelta(hours=1)


@pytest.mark.slow
@pytest.mark.server
def test_real_beat_rolls_a_deal_at_midnight(transactional_db, tmp_path):
    # A time zone file whose midnight is a few seconds away.
    midnight = int(time.time()) + 25
    offset = -(midnight % 86400)
    (tmp_path / "Europe").mkdir()
    header = b"TZif" + bytes(16) + struct.pack(">6l", 0, 0, 0, 0, 1, 4)
    (tmp_path / "Europe/London").write_bytes(header + struct.pack(">lBB", offset, 0, 0) + b"ODD\0")
    tomorrow = datetime.fromtimestamp(midnight + offset, UTC).date()
    for ahead in range(-1, 7):
        make_deal(tomorrow + ahead * days.DAY)
    site = Site(PYTHONTZPATH=os.pathsep.join([str(tmp_path), *zoneinfo.TZPATH])).start()
    try:
        eventually(Roll.objects.exists)
        assert Deal.objects.count() == 8, "the roll at start-up has nothing to do"
        eventually(Deal.objects.filter(day=tomorrow + 7 * days.DAY).exists, 120)
        assert timezone.now().timestamp() >= midnight
    finally:
        site.kill()
