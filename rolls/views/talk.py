"""Notes written at the table."""

from campaigns.access import seated
from campaigns.responses import act_view
from toolkit.forms import LineField

from .. import talk
from ..dice import roll_mode_of

_TEXT = LineField(label="Note", max_length=500, error_messages={"required": "Write something first."})

add_note = seated(act_view(talk.add_note, text=_TEXT, private=lambda sent: bool(roll_mode_of(sent).secrecy)))
