"""Accounts, campaigns, seats, game sessions, the log with its live feed, and background jobs."""
