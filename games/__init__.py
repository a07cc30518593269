"""A folder for each game. No other package asks which game it serves."""
