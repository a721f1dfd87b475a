import re

import pytest

from tests.deals import week_of_deals
from tests.tables import open_solo


@pytest.mark.parametrize("site_url", ["", "https://cheat.example"])
def test_robots_names_a_sitemap_at_the_sites_own_address(db, client, settings, site_url):
    settings.SITE_URL, origin = site_url, site_url or "http://lan.test:8000"
    robots, sitemap = (client.get(path, HTTP_HOST="lan.test:8000").text for path in ("/robots.txt", "/sitemap.xml"))
    assert f"Sitemap: {origin}/sitemap.xml" in robots.splitlines()
    assert f"<loc>{origin}/privacy/</loc>" in sitemap


def test_each_public_page_has_its_own_title_and_description(family, client):
    week_of_deals()
    paths = re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    assert {"/", "/daily/", "/rivals/", "/how-to-play/palace/"} < set(paths)
    assert not [path for path in paths if re.match("/(table|tv|admin|account|record|games)/|/(join|circles)/.", path)]
    titles, descriptions = {}, {}
    for path in [*paths, "/tv/"]:
        page = client.get(path)
        assert (page.status_code, "noindex" in page.text) == (200, False), path
        titles[path] = re.search("<title>(.+)</title>", page.text)[1]
        descriptions[path] = re.search(r'name="description"\s+content="(.+\.)">', page.text)[1]
    assert len(set(titles.values())) == len(set(descriptions.values())) == len(titles)
    assert all("I Doubt It, BS" in titles[path] for path in ("/", "/how-to-play/cheat/"))


def test_the_privacy_page_is_linked_and_tells_the_cookies_true_lives(db, client):
    assert 'href="/privacy/"' in client.get("/account/").text
    page = client.get("/privacy/").text
    open_solo(client)
    days = [cookie["max-age"] // 86400 for cookie in client.cookies.values()]
    assert days
    assert all(f"lasts {number} days" in page for number in days)
