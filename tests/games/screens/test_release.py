from datetime import UTC, datetime

import pytest

from games.screens.release import RELEASE, fingerprint
from games.templatetags.page import seconds_to_midnight


def test_the_fingerprint_follows_scripts_styles_and_templates(tmp_path):
    seen = {fingerprint(tmp_path)}
    for name in ("static/js/a.js", "static/css/a.css", "templates/games/a.html"):
        file = tmp_path / name
        file.parent.mkdir(parents=True)
        for content in ("before", "after"):
            file.write_text(content)
            seen.add(fingerprint(tmp_path))
    (tmp_path / "static/.DS_Store").write_text("one machine's own")
    seen.add(fingerprint(tmp_path))
    assert len(seen) == 7


@pytest.mark.parametrize("screen", ["", "tv/"])
def test_a_poll_tells_of_an_upgrade_though_nobody_has_moved(family, screen):
    poll = f"{family.table.get_absolute_url()}{screen}poll/"
    seen = family.ann.get(poll).text.split('id="version"')[1].split(">")[1].split("<")[0]
    assert family.ann.get(poll, {"seen": seen, "release": RELEASE}).status_code == 204
    assert f">{RELEASE}</div>" in family.ann.get(poll, {"seen": seen, "release": "earlier"}).text


def test_the_wait_for_midnight_counts_a_change_of_the_clocks(settings, time_machine):
    settings.TIME_ZONE = "Europe/London"
    time_machine.move_to(datetime(2027, 3, 28, 0, 30, tzinfo=UTC), tick=False)
    assert int(seconds_to_midnight()) == 22.5 * 3600
