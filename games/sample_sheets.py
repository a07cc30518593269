"""Building a sample sheet through the builder's own acts."""

from campaigns.acts import fresh_key
from campaigns.models import Seat
from personas import building, lifecycle, notes_and_portraits
from personas.entries import persona_id_in
from personas.hooks import persona_hooks
from toolkit.refusals import valid
from toolkit.text import digest_of


class Draft:
    def __init__(self, seat: Seat, name: str) -> None:
        self.seat = seat
        self.pk = persona_id_in(lifecycle.begin(seat, fresh_key(), name).entry)

    def edit(self, name: str, **data: object) -> None:
        change = valid(persona_hooks(self.seat.campaign.game).edits[name](data))
        building.edit(self.seat, fresh_key(), self.pk, change)

    def finish(self, gear: str) -> int:
        notes_and_portraits.write_note(self.seat, fresh_key(), self.pk, "gear", gear, digest_of(""))
        lifecycle.finish(self.seat, fresh_key(), self.pk)
        return self.pk
