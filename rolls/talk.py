"""Notes written at the table."""

from campaigns.acts import Acting, act
from campaigns.models import Audience


@act
def add_note(acting: Acting, text: str, private: bool = False) -> None:
    data = {"who": str(acting.seat), "by_guide": acting.seat.is_guide}
    acting.log("note", text, data, audience=Audience.PRIVATE if private else Audience.TABLE)
