import csv
import io

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from daily import days
from daily.models import Attempt, Deal, Roll
from daily.scores import LOST
from tests.deals import QUICK, make_deal, play_out, scored, start
from tests.forms import fill_in
from tests.tables import let_bots_move, send, shown

pytestmark = pytest.mark.django_db

DASHBOARD = "/admin/daily/deal/"
LEVELS = {"duke": "sharp", "trixie": "normal", "monty": "normal"}


def sign_in(client, password="the right password"):
    return client.post("/admin/login/", {"username": "boss", "password": password})


@pytest.fixture
def boss():
    User.objects.create_superuser("boss", password="the right password")
    client = Client()
    sign_in(client)
    return client


def test_it_is_for_staff_only(client):
    deal = make_deal()
    for path in ("", f"{deal.id}/change/?cards", f"{deal.id}/results.csv", f"{deal.id}/redeal/"):
        assert client.get(DASHBOARD + path).url.startswith("/admin/login/")


def test_signing_in_and_out_keeps_the_browsers_games(boss, client, solo):
    client.get("/")
    token = client.cookies["csrftoken"].value
    sign_in(client)
    assert client.cookies["csrftoken"].value == token, "or the forms on open games would go stale"
    assert client.get(DASHBOARD).status_code == 200
    assert "Your hand" in shown(client, solo)
    client.post("/admin/logout/")
    assert client.get(DASHBOARD).status_code == 302
    assert "Your hand" in shown(client, solo)


@pytest.mark.parametrize(
    "path", ["games/savedmove/?table=%00", "games/table/%00/change/", f"daily/attempt/?deal={'9' * 30}"]
)
def test_an_address_that_the_database_could_not_be_asked_is_refused(boss, path):
    assert boss.get(f"/admin/{path}").status_code == 400


def test_failed_sign_ins_are_throttled(boss, client):
    for _ in range(10):
        assert "correct username and password" in sign_in(client, "a guess").text
    assert "Too many failed sign-ins" in sign_in(client).text


def test_today_at_a_glance_and_an_overdue_roll(boss):
    deal = make_deal()
    for score in (9, 12, LOST + 3, None):
        scored(deal, score)
    html = boss.get(DASHBOARD).text
    for expected in ("Started</dt><dd>4", "Finished</dt><dd>3", ">67%<", ">10.5<", "Out in 9 plays", "overdue"):
        assert expected in html
    for ran_at, overdue in [(timezone.now() - 2 * days.DAY, True), (timezone.now(), False)]:
        Roll.objects.update_or_create(id=1, defaults={"ran_at": ran_at})
        assert ("overdue" in boss.get(DASHBOARD).text) == overdue


@pytest.mark.parametrize(("ahead", "at_first"), [(-2, 52), (0, 0), (1, 0)])
def test_the_hands_take_a_click_until_the_deal_has_closed(boss, ahead, at_first):
    page = f"{DASHBOARD}{make_deal(days.today() + ahead * days.DAY).id}/change/"
    assert [boss.get(page + query).text.count("<b>") for query in ("", "?cards")] == [at_first, 52]


def test_an_upcoming_deal_can_be_redealt_with_other_opponents(boss):
    deal = make_deal(days.today() + days.DAY)
    boss.post(f"{DASHBOARD}{deal.id}/redeal/", LEVELS | {"redeal": "1"})
    changed = Deal.objects.get()
    assert (changed.number, [level for _, level in changed.opponents]) == (100, ["sharp", "normal", "normal"])
    assert changed.cards != deal.cards


def test_a_started_deal_can_be_neither_changed_nor_deleted(boss, client):
    deal = make_deal()
    start(client)
    assert "cannot be changed" in boss.post(f"{DASHBOARD}{deal.id}/redeal/", LEVELS, follow=True).text
    assert boss.post(f"{DASHBOARD}{deal.id}/change/", {"par": 1}).status_code == 403
    assert boss.post(f"{DASHBOARD}{deal.id}/delete/", {"post": "yes"}).status_code == 403
    boss.post(DASHBOARD, {"action": "delete_selected", "_selected_action": deal.id, "post": "yes"})
    assert Deal.objects.get().cards == deal.cards


@pytest.mark.parametrize(("action", "gone"), [("hide_names", "Rude"), ("strike", "Out in 7 plays")])
def test_a_name_can_be_hidden_and_a_result_struck(boss, client, action, gone):
    attempt = scored(make_deal(), 7, name="Rude")
    assert gone in client.get("/daily/").text
    boss.post(f"/admin/daily/attempt/?deal={attempt.deal_id}", {"action": action, "_selected_action": attempt.id})
    assert gone not in client.get("/daily/").text


def test_names_stay_text_in_the_export(boss):
    deal = make_deal()
    written = {"=1+1": "'=1+1", "@x": "'@x", "-2": "'-2", "007": "'007", "Mar 1": "'Mar 1", 'Zoë, "Z"': 'Zoë, "Z"'}
    for name in written:
        scored(deal, LOST + 2, name=name)
    rows = list(csv.DictReader(io.StringIO(boss.get(f"{DASHBOARD}{deal.id}/results.csv").content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == list(written.values())
    assert (rows[0]["deal"], rows[0]["went_out"], rows[0]["cards_left"]) == ("100", "0", "2")


def test_support_lists_mask_cards_and_answers_until_the_game_is_over(boss, family):
    def pages():
        paths = ["table/", f"table/{family.table.id}/change/", f"savedmove/?table={family.table.id}"]
        paths += [f"savedmove/{move.id}/change/" for move in family.table.moves.all()]
        return "".join(boss.get(f"/admin/games/{path}").text for path in paths)

    send(family.ann, family.table, "play", "7H")
    send(family.bob, family.table, "call")
    let_bots_move(family.table)
    assert [secret for secret in (">7H", ">AS 5S", ">call", ">let_go", family.table.seed) if secret in pages()] == []
    assert boss.get("/admin/games/move/?move__contains=7H", follow=True).status_code == 400
    type(family.table).objects.update(phase="over")
    assert all(fact in pages() for fact in (">7H", ">AS 5S", ">call"))


def test_support_lists_mask_a_finished_try_at_an_open_deal(boss, client):
    make_deal(cards=QUICK)
    table = play_out(client, start(client))
    assert "3C 4C" not in boss.get(f"/admin/games/table/{table.id}/change/").text


def test_pages_make_the_same_number_of_queries_however_many_have_played(boss, client):
    deal = make_deal(cards=QUICK)
    play_out(client, start(client))
    client.get("/daily/")

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/daily/")
            for path in (DASHBOARD, f"{DASHBOARD}{deal.id}/change/", "/admin/daily/attempt/"):
                assert boss.get(path).status_code == 200
        return len(made)

    few = queries()
    for number in range(40):
        scored(make_deal(deal.day - (number + 1) * days.DAY) if number % 2 else deal, 7 + number)
    assert Attempt.objects.count() == 41
    assert queries() == few


def test_a_hidden_name_stays_hidden_on_a_deal_already_begun_and_after_signing_in(boss, client, time_machine):
    today = make_deal(cards=QUICK).day
    make_deal(today + days.DAY, cards=QUICK)
    time_machine.move_to(days.start_of(today + days.DAY) - days.GRACE)
    sign_in(boss)
    play_out(client, start(client))
    fill_in(client, "/daily/", "name/", name="Rude")
    time_machine.shift(days.GRACE * 2)
    play_out(client, start(client))
    assert "Rude" in Client().get("/daily/").text
    boss.post("/admin/daily/attempt/", {"action": "hide_names", "_selected_action": Attempt.objects.earliest("id").id})
    assert "Rude" not in Client().get("/daily/").text
    User.objects.create_user("ann", password="seven of hearts")
    client.post("/account/sign-in/", {"username": "ann", "password": "seven of hearts"})
    fill_in(client, "/daily/", "name/", name="Ruder")
    assert "Rude" not in Client().get("/daily/").text + Client().get("/daily/100/").text


def test_saving_the_same_opponents_changes_nothing(boss):
    deal = make_deal(days.today() + days.DAY)
    assert "nothing has changed" in boss.post(f"{DASHBOARD}{deal.id}/redeal/", dict(deal.opponents), follow=True).text
    assert Deal.objects.values_list("seed", "par").get() == (deal.seed, deal.par)
