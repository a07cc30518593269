"""What a campaign remembers: its home, sessions and recaps, the log's search, and the dice's record."""
