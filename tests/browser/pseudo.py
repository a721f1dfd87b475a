"""A made-up language: English with no plain letters and longer words, so that untranslated text stands out."""

import re
import string
from pathlib import Path

import django
import polib

from server import translating

CODE = "qps"  # from the range that is kept for private use
LOOK_ALIKES = str.maketrans(string.ascii_letters, "áƀçđéƒĝĥíĵķļṁñóþɋŕšţúṽŵẋýžÁƁÇĐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
LONGER_BY = 0.3
LEFT_ALONE = re.compile(r"(%\(\w+\)[sd]|%.|\{\w*\}|<[^>]*>|&\w+;)")
DATE_FORMAT = re.compile(r"[jlFMY]( [jlFMY])+")
# Django's own words for dates, numbers and what is wrong with a form, which it has in every real language.
DJANGOS = [
    Path(django.__file__).parent / part / "locale/en/LC_MESSAGES/django.po"
    for part in ("conf", "contrib/auth", "contrib/humanize")
]

# Everything that can be read or heard, whether or not it is showing just now.
TEXTS = """() => {
    const texts = [], walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_TEXT);
    const NOT_WORDS = "script, style, [hidden][translate=no], #crowded, #table-cards, [id$=-pictured]";
    while (walker.nextNode())
        if (!walker.currentNode.parentElement.closest(NOT_WORDS)) texts.push(walker.currentNode.data);
    for (const name of ["aria-label", "aria-valuetext", "title", "alt", "placeholder"])
        for (const element of document.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name));
    return texts.filter(text => /[a-z]{2}/i.test(text));
}"""


def translated(english):
    if DATE_FORMAT.fullmatch(english):
        return english
    pieces = LEFT_ALONE.split(english)
    pieces[::2] = [re.sub("[A-Za-z]+", _longer, piece).translate(LOOK_ALIKES) for piece in pieces[::2]]
    return "".join(pieces)


def _longer(found):
    word = found[0]
    return word + word[len(word) - round(len(word) * LONGER_BY) :]


def write_catalog(folder):
    """Where Django looks for it, if `folder` is in LOCALE_PATHS."""
    catalog = polib.POFile()
    catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": "nplurals=2; plural=(n != 1);"}
    sources = [*DJANGOS, translating.files()[0]]
    for entry in {(one.msgctxt, one.msgid): one for path in sources for one in polib.pofile(path)}.values():
        if entry.msgid_plural:
            entry.msgstr_plural = {0: translated(entry.msgid), 1: translated(entry.msgid_plural)}
        else:
            entry.msgstr = translated(entry.msgid)
        catalog.append(entry)
    (folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    catalog.save_as_mofile(str(folder / CODE / "LC_MESSAGES/django.mo"))


def english_on(page, names):
    """The texts with two plain letters in a row, outside these names, web addresses and table codes."""
    allowed = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    allowed = re.compile(rf"\S*testserver\S*|\b(?:{allowed})\b")
    return sorted({text.strip() for text in page.evaluate(TEXTS) if re.search("[A-Za-z]{2}", allowed.sub(" ", text))})
