"""The Print page, the chronicle, and pencil marks that come back from paper."""
