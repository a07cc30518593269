"""A campaign as a file, which another site can import. docs/formats.md describes it."""
