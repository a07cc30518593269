"""The twelve Stats, and what a new character has to share among them."""

STATS = {
    "Physical": ("Dexterity", "Magical Resistance", "Physicality", "Strength"),
    "Social": ("Appearance", "Charisma", "Connections", "Manipulation"),
    "Mental": ("Intelligence", "Magical Talent", "Perception", "Wisdom"),
}
GROUP_OF = {stat: group for group, stats in STATS.items() for stat in stats}

MOST_DOTS = 5
# Before bonus points.
STAT_CAP = 4

# For whatever is ranked first, second and third.
STAT_DOTS = (12, 10, 7)
DETERMINATION = (7, 5, 3)
