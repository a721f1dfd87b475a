import re
from pathlib import Path

from django.contrib.staticfiles import finders

from server.static_files import as_served
from tests.tables import shown

# None of these is in Chromium 68.
TOO_NEW = {
    ".css": r"@layer|@container|:has\(|:is\(|&|[;{\s](aspect-ratio|gap|inset|translate|rotate):"
    r"|\b(clamp|min|max)\(|\d(dv|cq)",
    ".js": r"\?\.|\?\?|replaceChildren|replaceAll|\.at\(|\.flat|globalThis|fromEntries",
}


def test_the_tv_shows_no_hand_even_in_the_hosts_browser(family):
    for html in (family.ann.get(f"/tv/{family.code}/").text, shown(family.ann, family.table, "tv/poll/")):
        assert "Ann plays Aces next" in html
        assert "spades" not in html


def test_a_solo_game_has_no_tv(solo, client):
    assert client.get(solo.get_absolute_url() + "tv/poll/").status_code == 404


def test_the_tv_pages_keep_to_what_old_browsers_support(family, client):
    html = client.get("/tv/").text + client.get(f"/tv/{family.code}/").text
    files = set(re.findall(r'/static/([^"]+(\.css|\.js))"', html))
    assert ("bundles/tv-table.js", ".js") in files
    for name, kind in files:
        assert re.findall(TOO_NEW[kind], as_served(Path(finders.find(name)))) == [], name
