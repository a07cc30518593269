"""The games' arithmetic: pure functions on frozen values. Dice are passed in, never rolled here."""
