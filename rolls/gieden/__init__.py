"""Playing Gieden: rolls, blows, magic and exertion."""
