"""The journal's pages and dialogs."""
