"""Sends each turn's task when the turn is due, from a thread of its own.

So a move never waits for the broker, and turns that fall due together share a task, which costs more than a turn does.
An alarm that is lost with its process is made up for by the sweep.
"""

import heapq
import logging
import threading
from collections.abc import Callable, Sequence
from time import monotonic

logger = logging.getLogger(__name__)

TOGETHER = 0.05  # seconds. A turn is sent up to this much early, which `pacing.LEEWAY` allows.


class Alarms:
    def __init__(self, ring: Callable[[Sequence[str]], None]) -> None:
        self.ring = ring
        self.waiting: list[tuple[float, str]] = []
        self.changed = threading.Condition()
        self.thread: threading.Thread | None = None

    def set(self, table_id: str, seconds: float) -> None:
        alarm = monotonic() + seconds, table_id
        with self.changed:
            heapq.heappush(self.waiting, alarm)
            if self.waiting[0] is alarm:
                self.changed.notify()
            if self.thread is None:
                self.thread = threading.Thread(target=self._keep_ringing, name="alarms", daemon=True)
                self.thread.start()

    def _keep_ringing(self) -> None:
        while True:
            due = self._next_due()
            try:
                self.ring(due)
            except Exception as error:
                logger.warning("Table %s: the broker did not answer (%s)", due[0], type(error).__name__)

    def _next_due(self) -> list[str]:
        with self.changed:
            while not self.waiting or self.waiting[0][0] > monotonic():
                self.changed.wait(self.waiting[0][0] - monotonic() if self.waiting else None)
            due, soon = [], monotonic() + TOGETHER
            while self.waiting and self.waiting[0][0] <= soon:
                due.append(heapq.heappop(self.waiting)[1])
            return list(dict.fromkeys(due))
