from campaigns.acts import Turn, act


@act
def add_note(turn: Turn, text: str) -> None:
    turn.log("note", text, {"who": str(turn.seat)})
