"""The whole site in one file, whichever database holds it. See docs/backups.md."""
