import re

import pytest
from django.test import Client

from games.screens.result import on_podium
from tests.deals import make_deal, start
from tests.positions import call, let_go, palace, play, position
from tests.review.test_review import DEALT, GAME, STANDS
from tests.tables import arrive, finish, rig, shown


def teaser(client, table):
    return shown(client, table, "review/teaser/")


def marked(client, table):
    return re.findall(r'data-lie="(\d+)"', shown(client, table, "review/"))


def test_each_reader_is_told_of_someone_elses_lies(family):
    watcher = arrive(family.table, "Wes", "watch")
    rig(family.table, DEALT, *GAME)
    assert teaser(family.ann, family.table) == "Bob lied to you once."
    assert teaser(family.bob, family.table) == "Ann lied to you once."
    assert teaser(watcher, family.table) == "Bob got away with one lie."
    assert marked(family.ann, family.table) == ["2", "5"]


def test_a_stand_ins_lies_are_not_put_in_a_persons_mouth(family):
    rig(family.table, DEALT, *GAME).moves.update(by_computer=True)
    assert teaser(family.ann, family.table) == "Cat picked up 3 cards in one go."


def test_a_game_in_which_no_lie_got_through(client, solo):
    assert teaser(client, finish(solo)) == "Nobody told a single lie."
    assert "Next lie" not in shown(client, solo, "review/")
    caught = [play(0, "5S", "A"), call(1), let_go(2), let_go(3), play(1, "2H", "2"), *STANDS[1]]
    assert teaser(client, rig(solo, position("5S 6S", "2H", "3D", "4D"), *caught)) == "Every lie was caught."
    rig(solo, palace("3S", "4S", "5S", "6S"), play(0, "3S"))
    assert teaser(client, solo) == "See the game again, turn by turn."


def test_an_open_daily_deal_tells_only_of_your_own_lies(client, db, time_machine):
    deal = make_deal()
    table = rig(start(client), DEALT, *GAME)
    assert (teaser(client, table), marked(client, table)) == ("You got away with one lie.", ["5"])
    assert "record.json" not in shown(client, table, "review/")
    time_machine.move_to(deal.closes_at)
    assert (teaser(client, table).endswith("lied to you once."), marked(client, table)) == (True, ["2", "5"])
    assert "record.json" in shown(client, table, "review/")


def test_it_waits_for_the_end_and_is_not_for_strangers(client, solo):
    path = solo.get_absolute_url() + "review/teaser/"
    assert client.get(path).status_code == 403
    finish(solo)
    assert Client().get(path).status_code in (403, 404)


@pytest.mark.parametrize(
    ("places", "standing"), [((1, 2), 2), ((1, 2, 3, 4), 3), ((1, 2, 3, 3, 5), 4), ((1, 2, 2, 2, 2), 1), ((1,) * 5, 0)]
)
def test_a_shared_place_is_on_the_podium_whole_or_not_at_all(places, standing):
    assert sum(on_podium(place, places) for place in places) == standing


def test_it_hints_at_no_answer_while_a_vote_is_to_come(family, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        rig(family.table, DEALT, *GAME)
    assert teaser(family.ann, family.table) == "True or lie? is next. If you look now, you cannot vote."
