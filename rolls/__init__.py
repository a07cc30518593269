"""The table: dice, calls, corrections, awards, fights and talk."""
