"""Where a process counts recent uses, for the limits, when there is no Redis."""

import threading
import time

from limits.storage.memory import Entry, MemoryStorage

FORGET_EVERY = 60  # seconds


class ForgetfulStorage(MemoryStorage):
    """The library's own keeps every key for ever, and searches them all after each use."""

    STORAGE_SCHEME = []

    def __init__(self) -> None:
        super().__init__()
        self.lock, self.forgot_at = threading.Lock(), time.time()

    def acquire_entry(self, key: str, limit: int, expiry: int, amount: int = 1) -> bool:
        with self.lock:
            if (now := time.time()) > self.forgot_at + FORGET_EVERY:
                self.forgot_at = now
                self.events = {one: uses for one, uses in self.events.copy().items() if uses and uses[0].expiry > now}
            _oldest, used = self.get_moving_window(key, limit, expiry)
            if used + amount > limit:
                return False
            self.events[key] = [Entry(expiry)] * amount + self.events.get(key, [])[:used]  # the newest first
            return True
