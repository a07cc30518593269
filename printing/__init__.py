"""Every PDF, and the pencil marks that come back from paper."""
