"""The search box in the header. Each module finds one sort of thing, as one seat may see it."""
