"""Limits on how often something may be done. They live in this process's memory, so asking costs no query."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from ipaddress import IPv6Address, ip_address, ip_network

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest

KEYS_KEPT = 10_000


class Throttle:
    """A token bucket for each key: `burst` at once, and then `per_second`."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def allows(self, key: Hashable) -> bool:
        """Takes a token, if there is one."""
        with self._lock:
            now = time.monotonic()
            tokens, counted_at = self._buckets.pop(key, (self.burst, now))
            tokens = min(self.burst, tokens + (now - counted_at) * self.per_second)
            self._buckets[key] = (tokens - 1 if tokens >= 1 else tokens, now)
            if len(self._buckets) > KEYS_KEPT:
                self._buckets.popitem(last=False)
        return tokens >= 1


# None is counted by address alone, because a whole table shares one.
REQUESTS = Throttle(5000, per_second=50)
"""By person, over all their devices. A socket's heartbeat counts too."""
NEW_ACCOUNTS = Throttle(30, per_second=30 / 3600)
"""By invite and address."""
PASSWORD_CHANGES = Throttle(10, per_second=10 / 900)
"""By person. Each try tests the old password."""


def person_of(session: SessionBase) -> str | None:
    """A mark that all of one person's sessions share. None when signed out."""
    return session.get(HASH_SESSION_KEY)


def client_address(request: HttpRequest) -> str | None:
    """An IPv6 client picks any address in its /64, so the whole block counts as one."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address.packed, 64), strict=False).network_address)
    return str(address)
