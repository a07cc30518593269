"""Folders of Markdown, as Obsidian keeps them, in and out."""
