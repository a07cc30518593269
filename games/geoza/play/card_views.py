"""What a test's card shows a seat, and offers it."""

from collections.abc import Hashable, Mapping
from functools import cached_property

from campaigns.cards import Card
from rolls.card_views import RollCard
from rulebook import geoza
from toolkit.refusals import obstacle

from ..entries import SkillTest, Story
from .myth_points import require_spendable, require_tellable
from .skill_tests import degree_of, spent_on


class SkillTestCard(RollCard[SkillTest], draws=(SkillTest,)):
    def offers(self, whole: Card) -> dict[str, Hashable]:
        tell = self.seat.plays and not obstacle(require_tellable, whole, self.seat)
        return super().offers(whole) | {
            "spend": self.seat.plays and not obstacle(require_spendable, whole, self.seat),
            "tell": tell,
            # After its session, the box no longer stands open on every old card.
            "tell_now": tell and self.entry.session_id == self.campaign.open_session_id,
        }

    @property
    def spent(self) -> int:
        return spent_on(self.card)

    @cached_property
    def degree(self) -> geoza.Degree:
        return degree_of(self.card)

    @property
    def by_margin(self) -> geoza.Degree:
        """Before any 0s and 1s shifted it."""
        return geoza.Degree.of_margin(self.data.margin)

    @property
    def met_the_ladders_end(self) -> bool:
        return self.by_margin + self.data.shift != self.data.degree

    @property
    def myth_offers(self) -> Mapping[int, geoza.Degree]:
        return geoza.myth_offers(self.degree)

    @property
    def story(self) -> str:
        told = self.card.amended_by(Story)
        return told[-1].text if told and self.spent and not self.card.is_void else ""
