"""Tips, the helper, remarks, reactions and previews."""

import re
from typing import get_args

import pytest
from django.utils.html import strip_tags

from games.text import remarks
from games.text.characters import CHARACTERS
from tests.deals import make_deal, start
from tests.positions import call, let_go, play, position
from tests.tables import act, open_solo, rig, send, shown

pytestmark = pytest.mark.django_db

CAUGHT = (
    position("AS 5S 7H", "2C 6C 9C", "3D 9D TD", "4H JH QH", turn=3),
    play(3, "JH", "A"),
    call(0),
    let_go(1),
    let_go(2),
)


def test_a_game_of_each_kind_has_tips_until_the_player_has_made_a_move_in_one(client):
    def deal(game):
        return open_solo(client, game=game)

    untouched, played = deal("cheat"), deal("cheat")
    assert all("data-tip" in shown(client, table) for table in (untouched, played))
    send(client, played, "play", played.state.hands[0][0])
    assert ["data-tip" in shown(client, deal(game)) for game in ("cheat", "palace")] == [False, True]


def test_moves_made_by_others_or_for_the_player_do_not_use_up_their_tips(family):
    rig(family.table, *CAUGHT[:4]).moves.filter(number=3).update(by_computer=True)
    solos = [(one, open_solo(one)) for one in (family.ann, family.bob, family.cat)]
    assert ["data-tip" in shown(*solo) for solo in solos] == [False, True, True]


def test_the_helper_shows_coming_ranks_and_pick_ups_and_the_others_can_see_it_is_on(family):
    rig(family.table, *CAUGHT)
    assert "Your ranks" not in shown(family.bob, family.table)
    act(family.bob, family.table, "helper:on")
    helper = strip_tags(re.search('<div class="helper">.*?</div>', shown(family.bob, family.table))[0])
    assert re.findall(r"(\w+), you hold (\d)", helper) == [("3", "0"), ("7", "0"), ("J", "0"), ("2", "1"), ("6", "1")]
    assert "Duke J" in helper
    assert "Helper on" in shown(family.cat, family.table)
    assert "Your ranks" not in shown(family.cat, family.table)


def test_the_helper_is_remembered_but_off_in_a_counted_try(client, solo):
    make_deal()
    act(client, solo, "helper:on")
    assert "Your ranks" in shown(client, open_solo(client))
    counted = start(client)
    assert "off in a try that counts" in act(client, counted, "helper:on")
    assert "Your ranks" not in shown(client, counted)


def test_a_character_pulls_a_face_and_has_a_word_when_caught(family):
    html = shown(family.ann, rig(family.table, *CAUGHT))
    assert "duke.svg#upset" in html
    assert any(line in html for line in remarks.LINES["duke"]["was_caught"])


def test_every_character_has_a_line_for_every_occasion():
    assert [set(remarks.LINES[name]) for name in CHARACTERS] == ([set(get_args(remarks.Occasion))] * 5)


def test_reactions_are_preset_reach_the_table_and_are_limited(family):
    assert act(family.bob, family.table, "react:<b>")
    act(family.bob, family.table, "react:ha")
    assert "Ha!" in shown(family.bob, family.table, "tv/poll/")
    assert [act(family.bob, family.table, "react:hmm") for _ in range(12)][-1] == "Give the others a turn to talk."


def test_invite_and_daily_links_have_a_preview_and_the_site_a_manifest(client, lobby):
    make_deal()
    lobby.ann.post(lobby.table.get_absolute_url() + "rules/", {"game": "palace"})
    for path, title in [(f"/join/{lobby.code}/", "Come and play Palace"), ("/daily/", "Daily Deal #100")]:
        html = client.get(path, headers={"Host": "lan.test"}).text
        assert f'og:title" content="{title}' in html
        assert 'og:image" content="http://lan.test/static/img/preview.jpg' in html
        assert "*thead" not in html
    assert [icon["sizes"] for icon in client.get("/manifest.json").json()["icons"]] == ["192x192", "512x512"]


def test_an_iphones_home_screen_icon_opens_the_browser_whose_cookies_it_needs(client):
    manifest = client.get("/manifest.json").json()
    assert (manifest["display"], manifest["display_override"]) == ("browser", ["standalone"])
