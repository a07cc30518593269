"""The channel layer of a site with one web process."""

import time

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 10


class LocalLayer(InMemoryChannelLayer):
    """Channels looks through every socket for expired messages each time that any one is sent or received."""

    _swept_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at > SWEEP_SECONDS:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
