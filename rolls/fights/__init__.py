"""The turn order of a fight or chase."""
