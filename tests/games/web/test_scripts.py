"""Scripts are ES modules, which pages name singly or through the bundles in static/bundles."""

import re

from django.conf import settings

from server.bundling import in_running_order

STATIC = settings.BASE_DIR / "static"


def test_every_script_is_used_by_some_page():
    templates = "".join(file.read_text() for file in (settings.BASE_DIR / "templates").rglob("*.html"))

    def named(tag):
        return " ".join(re.findall(rf"{{% {tag} (.*?) %}}", templates)).replace('"', "").split()

    entries = [STATIC / f"js/{name}.js" for name in named("scripts")]
    entries += [STATIC / "bundles" / name for name in named("bundles") if name.endswith(".js")]
    used = {script for entry in entries for script in in_running_order(entry)}
    assert used == set(STATIC.rglob("*.js")) - {STATIC / "js/before-paint.js"}
