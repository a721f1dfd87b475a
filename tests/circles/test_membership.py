import pytest
from django.test import Client

from accounts import personal_data
from circles import from_table, membership
from circles.models import Circle, Membership
from games.models import Player, Room
from tests.circles.circling import change, create, join, names, page
from tests.forms import fill_in, submit
from tests.tables import act, arrive, at_once, shown

pytestmark = pytest.mark.django_db


def test_a_link_preview_joins_nobody_and_shows_no_member(client):
    circle = create(client, name="Annabel")
    preview = Client().get(circle.invite_path).text
    assert ("The Aces" in preview, "Annabel" in preview, circle.id in preview) == (True, False, False)
    assert (Player.objects.count(), names(circle)) == (1, ["Annabel"])
    assert Client().get(circle.invite_path.upper()[:-1] + ").").url == circle.invite_path
    assert "part of it is missing" in Client().get(circle.invite_path[:-5] + "/").text


def test_an_outsider_sees_and_changes_nothing(client):
    circle, outsider = create(client), Client()
    own = create(outsider, "Another", "Eve")
    for visitor in (outsider, Client()):
        for path in ("", "settings/", "review/100/1/"):
            answer = page(visitor, circle, path)
            assert (answer.status_code, "The Aces" in answer.text) == (403, False)
    stamp = page(outsider, own, "settings/").context["player_stamp"]()
    form = {"do": "rename", "circle": "Mine", "player": stamp}
    assert outsider.post(f"{circle.get_absolute_url()}settings/", form).status_code == 403
    assert "no longer in" in change(outsider, own, f"remove:{circle.memberships.get().id}").text
    assert names(circle) == ["Ann"]


def test_a_second_press_makes_no_second_circle_or_member(client):
    circle = create(client)
    assert create(client) == circle
    join(circle, "Robert", join(circle, "Bob"))
    join(circle, " bob ")
    assert names(circle) == ["Ann", "Bob", "bob 2"]


def test_a_bad_name_is_explained_and_what_was_typed_is_kept(client):
    assert "Give the circle a name" in fill_in(client, "/circles/", circle=" \u200b", name="Ann").text
    answer = fill_in(client, "/circles/", circle="<b>Us</b>", name="x" * 21).text
    assert ("up to 20" in answer, 'value="&lt;b&gt;Us&lt;/b&gt;"' in answer) == (True, True)
    assert not Player.objects.exists()


def test_only_the_organiser_renames_removes_and_replaces_and_the_role_passes_on(client):
    circle = create(client)
    bob, cat = join(circle, "Bob"), join(circle, "Cat")
    cats = circle.memberships.get(name="Cat").id
    for action in ("rename", f"remove:{cats}", f"replace:{circle.invite_key}"):
        assert "Only the person who runs" in change(bob, circle, action, circle="Bob’s").text

    assert "You have left" in change(client, circle, "leave").text
    join(circle, "Ann", client)
    assert "Only the person who runs" in change(client, circle, "rename", circle="Ann’s").text
    assert "Bob’s" in change(bob, circle, "rename", circle="Bob’s").text

    change(bob, circle, f"remove:{cats}")
    assert page(cat, circle).status_code == 403
    assert "You were removed" in join(circle, "Cat", cat).answer.text

    change(bob, circle, f"replace:{circle.invite_key}")
    assert join(circle, "Dan").answer.status_code == 404
    replaced = Circle.objects.get()
    assert "already been replaced" in change(bob, circle, f"replace:{circle.invite_key}").text
    join(replaced, "Cat", cat)
    assert names(circle) == ["Bob", "Ann", "Cat"]


def test_the_last_to_leave_closes_the_circle(client):
    change(client, create(client), "leave")
    assert not Circle.objects.exists()


def test_a_page_from_before_signing_in_as_someone_else_does_nothing(client):
    circle = create(client)
    old_page = page(client, circle, "settings/")
    assert submit(join(circle, "Bob"), old_page, do="leave").status_code == 409
    assert names(circle) == ["Ann", "Bob"]


def test_fifty_people_and_twenty_circles_are_the_most(client):
    circle = create(client)
    for number in range(49):
        membership.join(circle.invite_key, Player.objects.create(), f"Player {number}")
    assert "holds up to 50 people" in join(circle, "Late").answer.text
    assert "Invite someone" not in page(client, circle).text
    for number in range(19):
        membership.create(circle.memberships.first().player, f"Circle {number}", "Ann")
    assert "up to 20 circles" in fill_in(client, "/circles/", circle="One more", name="Ann").text
    assert "up to 20 circles" in join(create(Client(), "Theirs"), "Ann", client).answer.text
    assert Circle.objects.count() == 21


@pytest.mark.django_db(transaction=True)
def test_a_race_for_the_last_place_has_one_winner(client, monkeypatch):
    monkeypatch.setattr(membership, "MOST_PEOPLE", 2)
    circle = create(client)
    at_once(*[lambda: join(circle, "Bob")] * 4)
    assert names(circle) == ["Ann", "Bob"]


@pytest.mark.django_db(transaction=True)
def test_a_race_between_making_a_table_a_circle_and_deleting_a_player(lobby):
    room, ann, bob = Room.objects.get(), Player.objects.get(name="Ann"), Player.objects.get(name="Bob")
    at_once(lambda: from_table.gather(room.id, ann.id), lambda: personal_data.delete(bob))
    assert names(Circle.objects.get()) == ["Ann", "Cat"]


def test_the_host_makes_a_table_a_circle_in_one_tap_and_everyone_is_told(lobby):
    tap = f"/circles/from-table/{lobby.table.address}/"
    assert (tap in shown(lobby.ann, lobby.table), tap in shown(lobby.bob, lobby.table)) == (True, False)
    assert [visitor.post(tap).status_code for visitor in (lobby.bob, Client())] == [403, 403]
    url = lobby.ann.post(tap).url
    circle = Circle.objects.get()
    assert (url, names(circle)) == (circle.get_absolute_url(), ["Ann", "Bob", "Cat"])
    assert "Ann has made this table a Daily Deal circle" in shown(lobby.cat, lobby.table)
    assert circle.get_absolute_url() in lobby.cat.get("/").text

    welcome = page(lobby.cat, circle)
    assert "each other’s review" in welcome.text
    assert f'href="{lobby.table.get_absolute_url()}">‹ Back to your table' in welcome.text
    submit(lobby.cat, welcome, "told/")
    assert list(Membership.objects.filter(told=True).values_list("name", flat=True)) == ["Cat"]

    # From the old page, once the game has begun: Dan has come since, and Bob wanted no part in it.
    change(lobby.bob, circle, "leave")
    arrive(lobby.table, "Dan")
    act(lobby.ann, lobby.table, "start")
    assert lobby.ann.post(tap).url == url
    assert names(circle) == ["Ann", "Cat", "Dan"]

    change(lobby.ann, circle, "leave")
    assert "already has a circle" in lobby.ann.post(tap).text
    assert Circle.objects.get() == circle


def test_the_host_is_told_who_could_not_be_added(lobby, monkeypatch):
    monkeypatch.setattr(membership, "MOST_CIRCLES", 1)
    create(lobby.bob, "Work", "Bob")
    answer = lobby.ann.post(f"/circles/from-table/{lobby.table.address}/", follow=True)
    assert "Bob could not be added" in answer.text
    assert names(answer.context["circle"]) == ["Ann", "Cat"]
