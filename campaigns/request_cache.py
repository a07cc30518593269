"""What one request has read already. Each request has its own copy of the campaign, which holds this."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from .models import Campaign

T = TypeVar("T")


def memo_of(campaign: Campaign, name: object) -> dict[Any, Any]:
    memo: dict[Any, Any] = vars(campaign).setdefault("_memos", {}).setdefault(name, {})
    return memo


def once_a_revision(read: Callable[[Campaign], T]) -> Callable[[Campaign], T]:
    @wraps(read)
    def remembering(campaign: Campaign) -> T:
        memo: dict[int, T] = memo_of(campaign, read)
        if campaign.revision not in memo:
            memo[campaign.revision] = read(campaign)
        return memo[campaign.revision]

    return remembering
