"""Backups, campaign files and sheet files. docs/formats.md describes them."""
