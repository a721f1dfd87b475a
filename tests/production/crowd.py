"""Games that keep going while things break. Each has two people on different daphnes, two bots and a TV."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from benchmarks.screens import Screen
from tests.visitors import Visitor


class Game:
    def __init__(self, sites, seats=4):
        self.sites, self.ann, self.bob = sites, Visitor(), Visitor()
        lobby = self.ann.post(sites[0], "/friends/", name="Ann", seats=seats, level="normal")
        self.id = self.ann.url.split("/")[-2]
        self.bob.post(sites[1], re.search(r"/join/\w{4}/", lobby)[0], name="Bob")
        self.ann.post(sites[1], f"/table/{self.id}/act/", do="start")
        self.screens = [Screen(self.id, session) for session in (self.ann.cookie(), self.bob.cookie(), None)]
        self.claims_shown = set()  # each a step, and what the phone said had been claimed at it

    def play(self, screen, site, crowd):
        """Like the page: it redials, and is asked again if its move did not arrive."""
        while not screen.over and not crowd.dismissed.is_set():
            url = f"ws://127.0.0.1:{site.port}{screen.path}"
            with (
                suppress(OSError, WebSocketException),
                connect(url, additional_headers=screen.headers, proxy=None) as ws,
            ):
                self._follow(screen, ws, crowd)
            time.sleep(0.3)

    def _follow(self, screen, socket, crowd):
        while not screen.over and not crowd.dismissed.is_set():
            try:
                frame = socket.recv(timeout=crowd.thinking if screen.choose() else 2)
            except TimeoutError:
                # One move in flight, then a pause, stays well inside a socket's allowance.
                socket.send(json.dumps(choice) if (choice := screen.choose(honest=True)) else "ping")
                time.sleep(0.1)
                continue
            before = screen.version
            screen.read(frame)
            assert screen.version >= before, "a screen went back in time"
            step, said = re.search(r'name="step" value="(\d+)"', screen.controls), re.search(r"claimed (\w+) ", frame)
            if step and said:
                self.claims_shown.add((int(step[1]), said[1]))

    def step(self):
        steps = [re.search(r'name="step" value="(\d+)"', screen.controls) for screen in self.screens[:2]]
        return min(int(step[1]) if step else 10**6 if self.screens[0].over else -1 for step in steps)

    def record(self):
        return self.ann.get(f"{self.sites[0].url}/table/{self.id}/record.json")


class Crowd:
    def __init__(self, sites):
        self.sites, self.games, self.players = sites, [], []
        self.thinking, self.dismissed, self.pool = 0.7, Event(), ThreadPoolExecutor(500)

    def running(self):
        for player in self.players:
            if player.done():
                player.result()
        return [game for game in self.games if not all(screen.over for screen in game.screens)]

    def top_up(self, count):
        while len(self.running()) < count:
            self.add(Game(self.sites))

    def add(self, game):
        self.games.append(game)
        for screen, site in zip(game.screens, [*self.sites, self.sites[len(self.games) % 2]], strict=True):
            self.players.append(self.pool.submit(game.play, screen, site, self))
        return game
