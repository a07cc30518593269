"""Notes written at the table."""

from campaigns.acts import Act, act
from campaigns.models import Audience

from .entries import TableNote


@act
def add_note(act: Act, text: str, private: bool = False) -> None:
    note = TableNote(who=str(act.seat), by_guide=act.seat.is_guide)
    act.log(note, text, audience=Audience.PRIVATE if private else None)
