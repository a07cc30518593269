"""Importing and exporting a shelf. A shelf that declares `columns` gets both."""
