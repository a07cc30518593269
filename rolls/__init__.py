"""Play: the table, rolls, spends, awards and game sessions."""
