"""Age and the Development Points that it brings."""

_BANDS = ((12, "Child"), (20, "Adolescent"), (30, "Young"), (45, "Adult"), (60, "Old"), (80, "Elderly"))


def development_points(age: int, base: int = 0, per_year: int = 7) -> int:
    if age < 0:
        raise ValueError("An age cannot be negative.")
    return base + per_year * age


def age_band(age: int) -> str:
    """What a human of this age is called."""
    return next((name for last_year, name in _BANDS if age <= last_year), "Venerable")
