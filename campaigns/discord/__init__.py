"""Posting a campaign's open rolls and published recaps to a Discord webhook."""
