import asyncio
import time
from contextlib import suppress
from typing import Any

from channels.layers import InMemoryChannelLayer


class HomeLayer(InMemoryChannelLayer):
    """The channel layer of the one-process site. `games.announce` calls it only on daphne's loop."""

    _cleaned_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # The stock layer makes a task and a deep copy for every member.
        for channel in self.groups.get(group, ()):
            queue = self.channels.get(channel) or self.channels.setdefault(channel, asyncio.Queue(self.capacity))
            with suppress(asyncio.QueueFull):
                queue.put_nowait((time.time() + self.expiry, message))

    def _clean_expired(self) -> None:
        # The stock layer scans every channel on every call.
        if time.monotonic() - self._cleaned_at > 30:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
