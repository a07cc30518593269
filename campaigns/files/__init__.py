"""What backups, campaign files and persona files share. docs/formats.md describes them."""
