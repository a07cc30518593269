"""Notes written at the table."""

from campaigns.acts import Turn, act
from campaigns.models import Audience


@act
def add_note(turn: Turn, text: str, private: bool = False) -> None:
    data = {"who": str(turn.seat), "by_guide": turn.seat.is_guide}
    turn.log("note", text, data, audience=Audience.PRIVATE if private else Audience.TABLE)
