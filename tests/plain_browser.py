"""Reading a table's pages and playing at it with forms alone, over real HTTP."""

import re
import time
from html import unescape
from http.cookiejar import Cookie
from urllib.error import HTTPError
from urllib.parse import urlsplit

from tests.visitors import Visitor


class Browser(Visitor):
    def __init__(self, site, session=None):
        super().__init__()
        self.site = site
        if session:
            where = ("127.0.0.1", False, False, "/", True)
            self.jar.set_cookie(
                Cookie(0, "cheat_table", session, None, False, *where, False, None, True, None, None, {})
            )

    def open(self, path, **form):
        """Follows redirects, and keeps the page, its status and its path."""
        try:
            self.page = self.post(self.site, path, **form) if form else self.get(self.site.url + path)
            self.status = 200
        except HTTPError as error:
            with error:
                self.page, self.status, self.url = error.read().decode(), error.code, error.url
        assert self.status < 500, path
        self.path = urlsplit(self.url).path
        return self

    def look(self, table, path=""):
        return self.open(f"/table/{table['id']}/{path}")

    @property
    def at_table(self):
        return self.status == 200 and self.path.startswith("/table/")

    @property
    def at_join_page(self):
        return self.status == 200 and self.path.startswith("/join/")

    @property
    def hand(self):
        return sorted(re.findall(r'name="cards"[^>]* value="(\w\w)"', self.page))

    @property
    def is_over(self):
        return 'aria-label="Result"' in self.page

    @property
    def wins(self):
        placings = re.search(r'<ol class="placings.*?</ol>', self.page, re.S)[0]
        return {
            text_of(re.search(r'class="name"[^>]*>(.*?)</b>', row)[1]): int(
                (re.findall(r"(\d+) wins?\b", text_of(row)) or [0])[0]
            )
            for row in re.findall(r"<li\b.*?</li>", placings, re.S)
        }

    def button(self, label):
        buttons = re.findall(r"<button([^>]*)>(.*?)</button>", self.page, re.S)
        return next((attributes for attributes, inside in buttons if text_of(inside) == label), None)

    def press(self, label):
        button = self.button(label)
        assert button is not None, f"no {label} at {self.path}: {text_of(self.page)}"
        field = dict(re.findall(r'\b(name|value)="([^"]*)"', button))
        form = {field["name"]: unescape(field.get("value", ""))} if "name" in field else {"": ""}
        return self.open(self.path + "act/" if self.at_table else self.path, **form)

    def move(self):
        """True if it can be, and never a call. Returns whether there was a move to make."""
        moves = re.findall(r'name="move" value="([\w:]+)"', self.page)
        if not moves:
            return False
        step = re.search(r'name="step" value="(\d+)"', self.page)[1]
        claims = re.findall(r'name="claim"[^>]* value="(\w)"', self.page)
        cards = [
            card
            for card, rest in re.findall(r'name="cards"[^>]* value="(\w\w)"([^>]*)>', self.page)
            if "disabled" not in rest
        ]
        if "let_go" in moves:
            form = {"move": "let_go"}
        elif "choose" in moves:
            form = {"move": "choose", "cards": cards[: int(re.search(r'data-count="(\d+)"', self.page)[1])]}
        elif "play" in moves:
            card = next((card for card in cards if card[0] in claims), cards[0])
            form = {"move": "play", "cards": [other for other in cards if other[0] == card[0]]}
            if claims:
                form["claim"] = card[0] if card[0] in claims else claims[0]
        else:
            form = {"move": moves[0]}
        self.open(self.path + "move/", step=step, **form)
        return True


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def play_out(*browsers):
    give_up = time.monotonic() + 90  # only to stop a hang
    while not browsers[0].open(browsers[0].path).is_over:
        assert time.monotonic() < give_up, text_of(browsers[0].page)
        for browser in browsers:
            if browser is not browsers[0]:
                browser.open(browser.path)
            while browser.move() and time.monotonic() < give_up:
                pass
    return browsers[0]
