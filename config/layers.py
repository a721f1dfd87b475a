import time

from channels.layers import InMemoryChannelLayer


class HomeLayer(InMemoryChannelLayer):
    """The channel layer of the one-process site. `games.announce` calls it only on daphne's loop."""

    _cleaned_at = 0.0

    def _clean_expired(self) -> None:
        # The stock layer scans every channel on every call.
        if time.monotonic() - self._cleaned_at > 30:
            self._cleaned_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
