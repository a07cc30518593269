"""What every game's house rules have in common."""

from functools import lru_cache
from typing import Any, ClassVar, TypeVar, cast

from pydantic import Field

from campaigns.models import Campaign
from toolkit.frozen import Frozen


class BaseHouseRules(Frozen):
    """Each field is a setting. Its title and description label the form and the log."""

    needs_approval: bool = Field(
        False,
        title="Approval before play",
        description="If off, a sheet that breaks no rule can play as soon as it is finished.",
    )

    difficulty_limits: ClassVar[tuple[int, int]]

    @property
    def steps(self) -> dict[int, str]:
        """The difficulties that the table offers as buttons, with their names."""
        raise NotImplementedError

    @property
    def changed(self) -> set[str]:
        """The settings that differ from the usual."""
        return {name for name, usual in type(self)() if getattr(self, name) != usual}


R = TypeVar("R", bound=BaseHouseRules)


def read_rules(kind: type[R], campaign: Campaign) -> R:
    return cast(R, _validated(kind, tuple(campaign.house_rules.items())))


@lru_cache(maxsize=512)
def _validated(kind: type[BaseHouseRules], values: tuple[tuple[str, Any], ...]) -> BaseHouseRules:
    return kind.model_validate(dict(values))
