"""Looking back over the log: search, statistics and recaps."""
