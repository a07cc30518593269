"""Geoza at the table: tests and Myth Points."""
