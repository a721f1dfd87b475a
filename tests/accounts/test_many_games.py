"""A player with many games holds up nobody, and a request of theirs that is cut short loses nothing."""

from contextlib import contextmanager

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts import personal_data, record, signing_in
from daily import days
from daily.belongings import Tries
from daily.models import Attempt
from games import belongings, tasks
from games.models import Discard, Player, Room, SavedMove, Seat, Table
from games.table import after_game, dealing, discarding
from games.text.characters import USUAL_OPPONENTS
from review.models import Mark
from tests.accounts.signing import sign_in, sign_up
from tests.deals import QUICK, make_deal, play_out, start
from tests.forms import fill_in, submit
from tests.review.test_review import DEALT, GAME
from tests.tables import finish, rig, room_of, shown

pytestmark = pytest.mark.django_db


def player_of(client):
    return Player.objects.get(id=client.get("/account/").wsgi_request.session["player"])


def finished(player, count, **details):
    return [rig(dealing.open_dealt(player, DEALT, USUAL_OPPONENTS, **details), DEALT, *GAME) for _ in range(count)]


def statements(job):
    with CaptureQueriesContext(connection) as made:
        job()
    return [query["sql"] for query in made]


@contextmanager
def crash_in(module, name):
    def crash(*arguments):
        raise ZeroDivisionError

    with pytest.MonkeyPatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(module, name, crash)
        yield


@pytest.mark.parametrize(("limit", "most"), [("MOST_GAMES", 2), ("MOST_MOVES", 2 * len(GAME))])
def test_delete_erases_one_batch_and_a_task_erases_the_rest(client, solo, monkeypatch, limit, most):
    monkeypatch.setattr(discarding, limit, most)
    [kept] = finished(Player.objects.create(), 1)
    games = finished(player_of(client), 5)
    assert "wiping the last of them" in fill_in(client, "/account/delete/").text
    assert Discard.objects.count() in (3, 4)
    for game in games:
        assert client.get(game.get_absolute_url() + "record.json").status_code in (403, 404)
    tasks.erase_games()
    assert (list(Table.objects.all()), SavedMove.objects.count()) == ([kept], len(GAME))


def test_a_delete_that_is_cut_short_is_finished_by_a_retry_and_then_by_itself(family):
    sign_up(family.ann)
    ann = player_of(family.ann)
    finished(ann, 2)
    with crash_in(discarding, "discard"):
        personal_data.delete(ann)
    assert (ann.seats.count(), User.objects.count()) == (2, 1)
    with crash_in(discarding, "erase_some"):
        personal_data.delete(ann)
    assert (ann.seats.count(), User.objects.count()) == (0, 0)
    tasks.erase_games()
    assert personal_data.delete(ann) is False  # a second press
    assert list(Table.objects.all()) == [family.table]
    assert "Ann" not in shown(family.bob, family.table)


def test_a_room_costs_delete_the_same_however_many_games_it_has_had(family, monkeypatch):
    monkeypatch.setattr(discarding, "MOST_GAMES", 1)
    finish(family.table)
    ann, bob, cat = map(player_of, (family.ann, family.bob, family.cat))
    personal_data.delete(ann)
    finished(cat, 4, room=room_of(family.table))
    finished(bob, 4, room=room_of(family.table))
    made = statements(lambda: personal_data.delete(bob))
    assert sum(sql.startswith('UPDATE "games_seat"') for sql in made) < 5
    assert personal_data.delete(cat)
    assert (Room.objects.count(), Table.objects.count()) == (0, 7)
    tasks.erase_games()
    assert not Table.objects.exists()


def clash(players, days_ago):
    for ago in days_ago:
        deal = make_deal(days.today() - ago * days.DAY, cards=QUICK)
        for player in players:
            [table] = finished(player, 1, kind="daily", subject=deal.number)
            Attempt.objects.create(deal=deal, player=player, table=table, counted=True, score=3)


def test_a_merge_takes_the_same_statements_however_many_deals_clash():
    def merging(days_ago):
        source, target = Player.objects.create(), Player.objects.create()
        clash([source, target], days_ago)

        def merge():
            assert len(Tries().merging_costs(source, target)) == len(days_ago)
            signing_in.merge(source, target)

        made = statements(merge)
        assert target.attempts.filter(counted=True).count() == len(days_ago)
        assert target.attempts.filter(counted=False, table__practice=True).count() == len(days_ago)
        return len(made)

    assert merging([2]) == merging([3, 4, 5])


def test_a_merge_that_is_cut_short_loses_nothing_and_a_retry_finishes_it(family):
    laptop = Client()
    sign_up(laptop)
    guest, account = player_of(family.ann), player_of(laptop)
    clash([guest, account], [2])
    page = sign_in(family.ann)
    with crash_in(belongings.Games, "merge"):
        submit(family.ann, page, "confirm")
    assert "Your hand" in shown(laptop, family.table)
    assert [one.attempts.filter(counted=True).count() for one in (guest, account)] == [1, 1]
    submit(family.ann, page, "confirm")
    assert (player_of(family.ann), account.seats.count(), account.attempts.count()) == (account, 3, 2)


def test_hundreds_of_clashes_fit_in_the_form_that_confirms_them(client, solo, monkeypatch):
    sign_up(Client())
    changes = [f"Daily Deal #{number} was opened both here and in your account. " * 4 for number in range(1000)]
    monkeypatch.setattr(Tries, "merging_costs", lambda *_: changes)
    assert submit(client, sign_in(client), "confirm").status_code in (200, 302)
    assert player_of(client).user


def test_the_record_reads_only_a_few_games_and_says_what_is_left_to_count(client, solo, monkeypatch):
    monkeypatch.setattr(record, "MOST_GAMES", 2)
    finished(player_of(client), 5)
    html = client.get("/record/").text
    assert all(said in html for said in ("5 of 5 games won", "2 of 2 bluffs", "of 3 games are still being counted"))
    while after_game.read_next():
        pass
    assert Seat.objects.filter(tally__isnull=False).count() == 5
    assert not any("games_move" in sql for sql in statements(lambda: client.get("/record/")))
    html = client.get("/record/").text
    assert ("5 of 5 bluffs" in html, "still being counted" in html) == (True, False)


def test_the_download_is_encoded_a_game_at_a_time(client, solo, monkeypatch):
    monkeypatch.setattr(belongings, "GAMES_AT_A_TIME", 2)
    finished(player_of(client), 3)
    assert [piece.count(b'"record"') for piece in personal_data.as_json(player_of(client))] == [0, 0, 0, 1, 1, 1, 0, 0]
    assert len(client.get("/account/data.json").json()["games"]) == 4


def test_every_foreign_key_to_a_player_has_an_app_that_looks_after_it():
    pointing = {field.related_model for field in Player._meta.get_fields(include_hidden=True) if field.auto_created}
    assert pointing == {model for kept in belongings.of_every_app() for model in kept.models}


def test_one_reading_of_the_moves_gives_the_tally_the_mark_and_the_daily_score(client):
    make_deal(cards=QUICK)
    play_out(client, start(client))
    assert sum('FROM "games_move"' in sql for sql in statements(after_game.read_next)) == 1
    assert (Seat.objects.get(number=0).tally["truths"], Mark.objects.count(), Attempt.objects.get().score) == (1, 1, 1)
    assert not after_game.read_next()
