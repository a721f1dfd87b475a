"""Sending a challenge, taking it, and what happens to it afterwards."""

import re
from datetime import timedelta
from html import unescape
from io import BytesIO
from itertools import product

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace
from PIL import Image

from accounts import personal_data, signing_in
from bots import fingerprint
from challenges import picture, playing, results
from challenges.belongings import Challenges
from challenges.models import Challenge, Entry
from circles import membership
from circles.models import Circle
from games.models import Player, Table
from games.table import after_game, dealing
from games.text.portraits import PORTRAITS
from tests.challenges.challenging import SHORT, answer, change, page, play_out, sent, short_game, take
from tests.positions import let_go, play, position
from tests.tables import act, finish, rig, send, shown, table_at
from venues import road


def home(client):
    return unescape(client.get("/").text)


def test_a_second_tap_gives_the_same_link_and_only_its_player_can_send_a_game(challenge, client):
    table = challenge.senders.table
    assert "Challenge a friend" in shown(client, table)
    assert sent(client, table) == challenge
    assert f'aria-label="Challenge link" value="http://testserver/challenge/{challenge.key}/"' in page(
        client, challenge
    )
    assert Client().post(f"{table.get_absolute_url()}challenge/").status_code == 403


def test_a_game_in_play_a_familys_and_an_open_daily_cannot_be_sent(client, family):
    unfinished, daily = short_game(client), play_out(client, short_game(client))
    Table.objects.filter(id=daily.id).update(secret_until=timezone.now() + timedelta(hours=1))
    for who, table in ((client, unfinished), (client, daily), (family.ann, finish(family.table))):
        assert "Challenge a friend" not in shown(who, table)
        assert who.post(f"{table.get_absolute_url()}challenge/").status_code == 409
    assert not Challenge.objects.exists()


def test_opening_the_link_deals_nothing_and_says_what_to_beat(challenge):
    before, text = (Table.objects.count(), Player.objects.count()), page(Client(), challenge)
    assert (Table.objects.count(), Player.objects.count()) == before
    for fact in ("Sam challenges you at Cheat", challenge.senders.result, "Duke", "/how-to-play/cheat/", "noindex"):
        assert fact in text
    assert re.findall(r'<button class="button[^>]*>(.*?)<', text) == ["Play this deal"]
    assert challenge.key not in Client().get("/sitemap.xml").text


def test_nothing_gives_the_deal_away_to_someone_who_has_not_finished_it(challenge, client):
    def everything(visitor):
        paths = ["", "results/", f"results/?with={sam.id}", f"game/{sam.id}/", f"after/{sam.table_id}/", "picture.jpg"]
        paths = [challenge.get_absolute_url() + path for path in paths]
        paths += [sam.table.get_absolute_url() + path for path in ("", "review/", "record.json", "log/", "poll/")]
        pages = [visitor.get(path, follow=True).content for path in paths]
        pages += [visitor.post(f"{challenge.get_absolute_url()}{path}/").content for path in ("practise", "back")]
        return [re.sub(rb'(csrfmiddlewaretoken" value=|"X-CSRFToken": )"\w+"', b"", one) for one in pages]

    sam, begun = challenge.senders, Client()
    player = take(begun, challenge).seated[0].player
    before = everything(Client()), everything(begun), b"".join(personal_data.as_json(player))
    other_cards = replace(SHORT, hands=(SHORT.hands[0], tuple(card[0] + "H" for card in SHORT.hands[1])))
    Challenge.objects.update(cards=other_cards, seed="another")
    Table.objects.update(deal=other_cards, seed="another")
    Table.objects.filter(phase="playing").update(state=other_cards)
    sam.table.moves.all().delete()
    assert (everything(Client()), everything(begun), b"".join(personal_data.as_json(player))) == before
    assert Table.objects.count() == 2


def test_the_preview_shows_the_face_and_the_score(challenge):
    response = Client().get(f"{challenge.get_absolute_url()}picture.jpg")
    assert f'/challenge/{challenge.key}/picture.jpg">' in page(Client(), challenge)
    assert Image.open(BytesIO(response.content)).size == (1200, 630)
    drawn = {picture.draw(*facts) for facts in product(("frog", "pig"), (7, 1007, 10_007, 8), (False, True))}
    assert len(drawn) == 16
    assert all(picture.draw(portrait, 7, False) for portrait in PORTRAITS)


def test_the_first_try_counts_resumes_and_has_tips_but_no_hints(challenge):
    bob = Client()
    table = take(bob, challenge)
    assert (table.deal, table.seed, table.strategies) == (SHORT, challenge.seed, ["", "normal"])
    assert take(bob, challenge) == table
    assert "data-tip=" in shown(bob, table)
    assert "Hints are for" in shown(bob, table, "hint/")
    assert act(bob, table, "helper:on")
    first = answer(challenge, client=bob, player="easy").entry
    again = play_out(bob, table_at(bob.post(f"{challenge.get_absolute_url()}practise/").url))
    assert again.practice
    assert "That was practice" in page(bob, challenge, f"after/{again.id}/")
    assert list(challenge.entries.filter(is_senders=False).values_list("table", "score")) == [(table.id, first.score)]


def test_the_same_cards_by_another_link_give_no_second_first_try(challenge):
    bob, cat = answer(challenge, "Bob"), answer(challenge, "Cat", "easy")
    passed_on = sent(bob, bob.table)
    assert cat.post(f"{passed_on.get_absolute_url()}try/").url == passed_on.results_url
    assert "Bob" in page(cat, passed_on)
    assert passed_on.entries.get(is_senders=False).score == cat.entry.score


@pytest.mark.parametrize("aid", ["hint", "helper", "retry"])
def test_a_game_with_help_says_so_wherever_its_score_is(db, client, aid):
    table = short_game(client)
    if aid == "hint":
        shown(client, table, "hint/")
    if aid == "helper":
        assert [act(client, table, f"helper:{switch}") for switch in ("on", "off")] == ["", ""]
    play_out(client, table)
    if aid == "retry":
        table = play_out(client, table_at(client.post(f"{table.get_absolute_url()}retry/", {"kept": 0}).url))
    challenge = sent(client, table)
    assert "(with help)" in re.search(r'og:description"\s+content="(.*?)"', page(Client(), challenge))[1]
    assert "(with help). Can you beat it" in page(client, challenge)
    assert page(answer(challenge), challenge).count("(with help)") == 2


def test_winning_a_venues_deal_opens_no_venue(db, client):
    table = finish(table_at(client.post("/play/").url), winner=1)
    bob = Client()
    taken = finish(take(bob, sent(client, table)))
    assert taken.strategies == table.strategies
    assert (taken.seated[0].won, road.won(taken.seated[0].player_id)) == (True, 0)


def test_home_says_once_that_someone_has_answered(challenge, client):
    bob = Client()
    play_out(bob, take(bob, challenge))
    while after_game.read_next():
        pass
    assert re.search(r"answered your challenge.*It is a tie\.", home(client), re.S)
    assert "answered your challenge" not in home(client) + home(bob)


def test_sending_one_back_keeps_a_running_score(challenge, client, monkeypatch):
    monkeypatch.setattr(dealing, "shuffled", lambda *game: position("AS", "2C 3C"))
    bob, form = answer(challenge, "Bob"), {"with": challenge.senders.id}
    table, second_tap = (table_at(bob.post(f"{challenge.get_absolute_url()}back/", form).url) for _tap in range(2))
    assert table == second_tap
    assert table.seed != challenge.seed
    back = Challenge.objects.get(key=table.subject)
    assert "sent one back" not in home(client)
    assert "not open" in page(client, back)
    assert sent(bob, play_out(bob, table)) == back
    assert "Your challenge is ready" in page(bob, back)
    assert "<bdi>Bob</bdi> sent one back" in home(client)
    finish(take(client, back), winner=1)
    assert "So far: you <b>0</b>, <bdi>Bob</bdi> <b>1</b>, tied <b>1</b>" in page(client, back)
    assert "So far: you <b>1</b>, <bdi>Sam</bdi> <b>0</b>, tied <b>1</b>" in page(bob, back)
    assert "sent one back" not in home(client)


def test_practising_and_sending_it_again_leaves_the_running_score_alone(challenge):
    bob = Client()
    finish(take(bob, challenge), winner=1)
    page(bob, challenge)
    two = challenge.player_id, challenge.entries.get(is_senders=False).player_id
    sent(bob, play_out(bob, table_at(bob.post(f"{challenge.get_absolute_url()}practise/").url)))
    assert results.running_score(*two) == (1, 0, 0)


def test_someone_whose_name_was_hidden_cannot_put_it_on_the_senders_home(challenge, client):
    rude = answer(challenge, "Rude")
    change(client, challenge, do=f"hide:{rude.entry.id}")
    back = table_at(rude.post(f"{challenge.get_absolute_url()}back/", {"with": challenge.senders.id}).url)
    sent(rude, finish(back))
    while after_game.read_next():
        pass
    assert "Rude" not in home(client)


def test_signing_in_stops_a_try_that_was_rehearsed_by_another_link(challenge):
    bob, begun = answer(challenge), Client()
    source, target = answer(sent(bob, bob.table)).entry.player, take(begun, challenge).seated[0].player
    assert ["another game" in cost for cost in Challenges().merging_costs(source, target)] == [True]
    signing_in.merge(source, target)
    assert "Unfinished, 3 cards left" in page(begun, challenge)


def test_it_can_be_posted_to_ones_own_circle(challenge, client):
    circle = Circle.objects.create(name="Cousins")
    assert "nothing was done" in change(client, challenge, do=f"post:{circle.id}")
    membership.add(circle, challenge.player_id, "Sammy", "frog", told=True)
    assert "Posted to" in change(client, challenge, do=f"post:{circle.id}")
    assert challenge.key in client.get(circle.get_absolute_url()).text
    change(client, challenge, do="withdraw")
    assert challenge.key not in client.get(circle.get_absolute_url()).text


def test_only_the_sender_hides_a_name_or_withdraws_the_link(challenge, client):
    rude, cat = answer(challenge, "<b>Rude"), answer(challenge, "Cat")
    assert "&lt;b&gt;Rude" in cat.get(challenge.results_url).text
    for action in ("withdraw", f"hide:{rude.entry.id}"):
        assert "Only the person who sent" in change(cat, challenge, do=action)
    change(client, challenge, do=f"hide:{rude.entry.id}")
    change(rude, challenge, name="Rude again")
    assert "Rude" not in page(cat, challenge) + page(cat, challenge, f"game/{rude.entry.id}/?at=1")
    change(client, challenge, do="withdraw")
    late = Client()
    for response in (late.get(challenge.get_absolute_url()), late.post(f"{challenge.get_absolute_url()}try/")):
        assert (response.status_code, "Play now" in response.text, "Sam" in response.text) == (404, True, False)
    assert late.get(f"{challenge.get_absolute_url()}picture.jpg").status_code == 404
    assert "How everyone did" in page(cat, challenge, "results/")


def test_an_admin_finds_a_link_hides_its_names_and_withdraws_it(challenge, admin_user):
    admin_client = Client()
    admin_client.post("/admin/login/", {"username": "admin", "password": "password"})
    entries, chosen = "/admin/challenges/entry/", {"_selected_action": challenge.senders.id}
    assert "Sam" in admin_client.get(entries, {"q": f"http://x{challenge.get_absolute_url()}"}).text
    admin_client.post(entries, chosen | {"action": "hide_names"})
    assert "A friend challenges you" in page(Client(), challenge)
    admin_client.post(entries, chosen | {"action": "withdraw"})
    assert "not open" in page(Client(), challenge)


def test_a_link_as_people_paste_it(challenge):
    for pasted in (f"{challenge.key.upper()}/", f"{challenge.key}/).", challenge.key):
        assert "Play this deal" in Client().get(f"/challenge/{pasted}", follow=True).text
    for damaged in (challenge.key[:-3], f"{'0' * 24}/", ""):
        assert "This challenge is not open" in Client().get(f"/challenge/{damaged}").text


def test_deleting_leaves_the_others_results(challenge):
    bob, cat = answer(challenge, "Bob"), answer(challenge, "Cat")
    personal_data.delete(challenge.player)
    text = page(bob, challenge, "results/")
    assert ("Cat" in text, "Sam" in text, "not open" in page(Client(), challenge)) == (True, False, True)
    for one in (bob, cat):
        personal_data.delete(one.entry.player)
    assert (Challenge.objects.count(), Table.objects.count()) == (0, 0)


def test_signing_in_gives_no_second_try_and_says_what_it_drops(challenge):
    begun = Client()
    table = take(begun, challenge)
    send(begun, table, "play", "AS")
    source, target = answer(challenge).entry.player, table.seated[0].player
    [cost] = Challenges().merging_costs(source, target)
    assert "Your account’s try is the one that counts (Unfinished, 2 cards left)" in cost
    assert "becomes practice" in cost
    signing_in.merge(source, target)
    play_out(begun, table)
    assert "Unfinished, 2 cards left" in page(begun, challenge)
    assert challenge.entries.count() == 2


def test_after_an_upgrade_unlike_games_are_not_ranked_together(challenge, client, monkeypatch):
    before, during = answer(challenge, "Bob"), Client()
    take(during, challenge)
    assert "may differ" not in page(Client(), challenge)
    monkeypatch.setattr(fingerprint, "CURRENT", "upgraded")
    assert "may differ" in page(Client(), challenge)
    cat, _dan = answer(challenge, "Cat"), answer(challenge, "Dan")
    assert "neither wins" in page(cat, challenge)
    places = [re.findall(r'class="place">(.*?)<', page(one, challenge)) for one in (before, cat)]
    assert places == [["1st", "1st", "–", "–"]] * 2
    assert answer(challenge, client=during).entry.bots == ""


def test_a_game_that_todays_bots_would_not_have_played_is_like_no_other(db, client):
    table = play_out(client, short_game(client))
    assert fingerprint.of_game(table) == fingerprint.CURRENT
    lied = rig(table, SHORT, play(0, "AS", "A"), let_go(1), play(1, "4C 6C 8C TC", "2"))
    assert fingerprint.of_game(lied) == ""


def test_a_crowd_costs_no_more_queries_and_has_a_limit(challenge, client, django_assert_max_num_queries, monkeypatch):
    bob = answer(challenge, "Bob")
    with CaptureQueriesContext(connection) as few:
        page(bob, challenge)
    crowd = Player.objects.bulk_create(Player() for _one in range(300))
    facts = {"challenge": challenge, "table": bob.table, "bots": fingerprint.CURRENT, "portrait": "pig", "score": 0}
    Entry.objects.bulk_create(Entry(player=player, **facts) for player in crowd)
    with django_assert_max_num_queries(len(few)):
        assert re.findall(r'class="place">(.*?)<', page(bob, challenge)) == ["1st"] * 12 + ["301st"] * 2
    monkeypatch.setattr(playing, "MOST_ENTRIES", 302)
    assert "all the players" in Client().post(f"{challenge.get_absolute_url()}try/").text


def test_a_friend_with_no_face_has_the_same_one_at_the_table_and_in_the_results(db, client):
    challenge = sent(client, play_out(client, short_game(client)))
    friend = answer(challenge)
    assert friend.table.seated[0].portrait == friend.entry.portrait != challenge.senders.portrait
