"""HTML that this process has drawn before."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from markupsafe import Markup


def remembered(*key: Hashable, caller: Callable[[], str]) -> Markup:
    """The key must hold all that the HTML depends on. In a template: `{% call remembered(...) %}`."""
    slot = _slot(key)
    if not slot:
        slot.append(Markup(caller()))
    return slot[0]


@lru_cache(maxsize=4096)
def _slot(key: tuple[Hashable, ...]) -> list[Markup]:
    return []
