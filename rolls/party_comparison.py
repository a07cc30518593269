"""Who in the party is best at something, and each one's chance."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from campaigns.models import Seat
from personas.models import Persona
from toolkit.refusals import Refusal
from toolkit.text import folded

from .hooks import RollPreview, table_hooks


@dataclass(frozen=True)
class Comparison:
    choices: dict[str, str]
    choice: str
    difficulty: int
    previews: dict[int, RollPreview]
    """By persona id."""

    def is_best(self, persona: Persona) -> bool:
        best = max(preview.chance for preview in self.previews.values())
        return self.previews[persona.pk].chance == best > 0


def choices_among(personas: Iterable[Persona], seat: Seat) -> dict[str, str]:
    choices: dict[str, str] = {}
    for persona in personas:
        choices |= table_hooks(seat.campaign.game).choices(persona)
    # Skills first, then what is rolled with none.
    return dict(sorted(choices.items(), key=lambda pair: (pair[1].endswith(" alone"), folded(pair[1]))))


def compare(party: list[Persona], seat: Seat, choice: str, difficulty: int) -> Comparison:
    playing = [persona for persona in party if persona.status == Persona.Status.READY]
    choices, previews = choices_among(playing, seat), {}
    for persona in playing if choice in choices else ():
        # One sheet's archived skill is nothing that the others can try.
        with suppress(Refusal):
            previews[persona.pk] = table_hooks(seat.campaign.game).preview(persona, seat, choice, difficulty)
    return Comparison(choices, choice, difficulty, previews)
