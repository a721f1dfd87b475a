"""The style sheets and scripts keep to the oldest browsers in docs/playing.md. The TV's are in test_tv.py."""

import re

from django.conf import settings

STATIC = settings.BASE_DIR / "static"

# Each is missing from Safari 15.0, Chrome 88 or Firefox 89, and a page would be broken without it.
TOO_NEW_CSS = (
    r"@(layer|container|property|scope)|:has\(|::backdrop|&|\d([dsl]v|cq|r?lh\b)|color-mix|light-dark|oklch|subgrid"
    r"|overflow-wrap: anywhere|overflow(-[xy])?: clip|[;{\s](container-type|translate|rotate|scale|zoom):"
    r"|@media[^{]*[<>]"
)
TOO_NEW_JS = (
    r"\.(at|findLast|findLastIndex|toSorted|toReversed|hasOwn|groupBy|requestSubmit|showModal|showPopover)\("
    r"|\.submitter|structuredClone|checkVisibility|randomUUID|AbortSignal\.|:has\(|\(\?<[=!]"
)


def found(pattern, files):
    files = list(files)
    assert files
    return {(file.name, match[0]) for file in files for match in re.finditer(pattern, file.read_text())}


def test_the_style_sheets_use_nothing_too_new():
    assert found(TOO_NEW_CSS, STATIC.glob("css/*.css")) == set()


def test_the_scripts_use_nothing_too_new():
    assert found(TOO_NEW_JS, STATIC.glob("js/**/*.js")) == set()


def test_no_page_needs_a_native_dialog_or_popover():
    assert found(r"<dialog|\spopover", (settings.BASE_DIR / "templates").rglob("*.html")) == set()


def test_the_one_script_that_is_not_a_module_is_strict():
    """Otherwise older Safaris lift a function out of its block, where it cannot see the block's constants."""
    assert re.match(r'(//.*\n)*"use strict";', (STATIC / "js/before-paint.js").read_text())
