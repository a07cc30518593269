"""Notes written at the table."""

from campaigns.acts import Acting, act
from campaigns.models import Audience

from .entries import TableNote


@act
def add_note(acting: Acting, text: str, private: bool = False) -> None:
    note = TableNote(who=str(acting.seat), by_guide=acting.seat.is_guide)
    acting.log(note, text, audience=Audience.PRIVATE if private else None)
