"""Settings, URLs, servers and the `geoza` command."""
